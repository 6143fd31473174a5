"""Bringing a guest's seats to an account."""

from django.http import HttpResponse
from msgspec import Struct
from rest_framework.request import Request

from games.actions import handover
from games.queries import viewing
from games.queries.replies import MatchView
from players.api.auth import PlayerView
from uno13_api.http.fields import StrictSerializer, Text
from uno13_api.http.views import reply
from uno13_api.openapi.operation import operation


class HandoverSerializer(StrictSerializer):
    guest_token = Text(max_length=200, help_text="The token that you held before you signed in.")


class SeatsTaken(Struct):
    """The matches in which you have taken the guest's place."""

    matches: list[MatchView]


class SeatsView(PlayerView):
    rates = {"POST": "profile"}

    @operation(
        "takeGuestsSeats",
        summary="Bring along the seats that you took as a guest",
        tag="Players",
        body=HandoverSerializer,
        replies={200: SeatsTaken},
        examples={"After signing in": {"guest_token": "uno13_…"}},
    )
    def post(self, request: Request) -> HttpResponse:
        """The guest's seats and invitations in unfinished matches become yours. Repeating it is harmless."""
        matches = handover.take_seats(player=self.player, **self.read(HandoverSerializer))
        return reply(SeatsTaken(viewing.views_of(matches, self.player.id)))
