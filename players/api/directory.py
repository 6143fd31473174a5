"""Finding players, and the operator."""

from typing import Any

from django.conf import settings
from django.http import HttpRequest, HttpResponse
from django.utils.translation import gettext as _
from msgspec import Struct
from rest_framework.exceptions import ValidationError
from rest_framework.request import Request

from players.accounts.replies import PlayerRef
from players.api.auth import PlayerView
from players.api.fields import MAX_TYPED_NAME
from players.api.sign_in import SignUpView
from players.social import directory
from uno13_api.http.fields import Text
from uno13_api.http.paging import Page, PageQuery, paginate
from uno13_api.http.views import PublicView, reply
from uno13_api.openapi.operation import operation


class Contact(Struct):
    """The email address at which players reach whoever runs this server; null if they have set none."""

    email: str | None


class SearchQuery(PageQuery):
    q = Text(max_length=MAX_TYPED_NAME, help_text="How a username, or a word of a display name, begins.")

    def validate_q(self, typed: str) -> str:
        if len(directory.key_of(typed)) < directory.SHORTEST_SEARCH:
            raise ValidationError(_("Type at least %(least)d characters.") % {"least": directory.SHORTEST_SEARCH})
        return typed


class PlayersView(SignUpView):
    """Signing up needs no token, and searching does."""

    results_per_use = 20

    def initialize_request(self, request: HttpRequest, *args: Any, **kwargs: Any) -> Request:
        like = PlayerView if request.method in ("GET", "HEAD") else PublicView
        self.authentication_classes, self.permission_classes = like.authentication_classes, like.permission_classes  # type: ignore[assignment]
        return super().initialize_request(request, *args, **kwargs)

    @operation(
        "searchPlayers",
        summary="Find registered players",
        tag="People",
        query=SearchQuery,
        replies={200: Page[PlayerRef]},
    )
    def get(self, request: Request) -> HttpResponse:
        """Case and accents are ignored."""
        query = self.query(SearchQuery)
        found = directory.search(query["q"])
        rows, next_url = paginate(request, found, ordering=("word", "player_id"), query=query, many_ties=True)
        return reply(Page([PlayerRef.of(row.player) for row in rows], next_url))


class ContactView(PublicView):
    @operation("getContact", summary="Read the operator's contact address", tag="People", replies={200: Contact})
    def get(self, request: Request) -> HttpResponse:
        return reply(Contact(settings.UNO13_CONTACT_EMAIL or None))
