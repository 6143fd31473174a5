"""The host's say over who sits at a waiting match."""

from uuid import UUID

from django.http import HttpResponse
from rest_framework.request import Request

from games.actions import roster
from games.api.lobby import LobbyView
from games.queries.replies import MatchView
from uno13_api.http.fields import StrictSerializer, Text
from uno13_api.http.views import reply
from uno13_api.openapi.operation import operation

HOST_ERRORS = ("not_found", "not_host", "match_started", "match_not_active")


class InvitationSerializer(StrictSerializer):
    player = Text(max_length=150, help_text="A username or an id.")


class MatchInvitationsView(LobbyView):
    rates = {"POST": "matches"}

    @operation(
        "invitePlayer",
        summary="Invite a player to a free seat",
        tag="Matches",
        body=InvitationSerializer,
        replies={200: MatchView},
        errors=[*HOST_ERRORS, "match_full", "not_member", "not_accepting"],
        examples={"Anna": {"player": "anna"}},
    )
    def post(self, request: Request, match_id: UUID) -> HttpResponse:
        """For the host, while the match waits. Inviting the same player again changes nothing."""
        name = self.read(InvitationSerializer)["player"]
        return self.show(roster.invite(match_id=match_id, host=self.player, name=name))


class MatchPlayerView(LobbyView):
    @operation(
        "removePlayer",
        summary="Free a seat, or withdraw an invitation",
        tag="Matches",
        replies={204: None},
        errors=[*HOST_ERRORS, "invalid"],
    )
    def delete(self, request: Request, match_id: UUID, player: str) -> HttpResponse:
        """For the host, while the match waits."""
        roster.remove(match_id=match_id, host=self.player, name=player)
        return reply(None, 204)
