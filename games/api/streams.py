"""Push. `games.streams.asgi` answers for the two streams; their views here describe them, and stand in under WSGI."""

from uuid import UUID

from django.http import HttpResponse
from django.utils.translation import gettext_lazy as _
from msgspec import Struct
from rest_framework.request import Request

from games.queries.messages import MatchMessage
from games.queries.replies import MatchSummary, Update
from games.streams import tickets
from games.streams.requests import MatchStreamQuery, StreamQuery
from players.api.auth import PlayerView
from uno13_api.http.fields import StrictSerializer
from uno13_api.http.problems import Problem
from uno13_api.http.views import ApiView, reply
from uno13_api.openapi.operation import Events, operation

_ELSEWHERE = _("This process serves no streams. Route them to `uno13 web`.")


class StreamTicket(Struct):
    """Good only for streams, any number of times, for `expires_in` seconds or until its token ends."""

    ticket: str
    expires_in: int


class TicketsView(PlayerView):
    @operation("createStreamTicket", summary="Get a ticket for streams", tag="Push", replies={201: StreamTicket})
    def post(self, request: Request) -> HttpResponse:
        """A browser's `EventSource` cannot send a token, so it sends `?ticket=`. On a 401, get a new one."""
        self.read(StrictSerializer)
        ticket = StreamTicket(tickets.issue(self.token), int(tickets.LIFETIME.total_seconds()))
        return reply(ticket, 201, {"Cache-Control": "no-store"})


class MatchStreamView(ApiView):
    @operation(
        "streamMatch",
        summary="Follow a match",
        tag="Push",
        query=MatchStreamQuery,
        headers={"Last-Event-ID": "The `id` of the last event received. It goes before `after`."},
        replies={200: Events("update", Update, {"message": MatchMessage})},
        errors=["not_found", "limit_reached"],
    )
    def get(self, request: Request, match_id: UUID) -> HttpResponse:
        """The first event comes at once. Each event's `id` is the version up to which entries have been sent.

        A long backlog comes in several events, all with the current `match`. The stream stays open after the match
        has ended, since a rematch may follow, and closes when you may no longer see the match.
        """
        raise Problem("unavailable", _ELSEWHERE)


class PlayerStreamView(ApiView):
    @operation(
        "streamMyMatches",
        summary="Follow all your matches",
        tag="Push",
        query=StreamQuery,
        replies={200: Events("match", MatchSummary, {"message": MatchMessage})},
        errors=["limit_reached"],
    )
    def get(self, request: Request) -> HttpResponse:
        """An event comes at once for each of your unfinished matches and invitations, and then whenever one changes."""
        raise Problem("unavailable", _ELSEWHERE)
