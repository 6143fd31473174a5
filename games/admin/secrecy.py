"""Who may see a match's hands, draws, draw pile, luck, orders, plans and seed. Every page asks here."""

from dataclasses import dataclass
from typing import cast, get_args

from django.core.exceptions import PermissionDenied
from django.http import HttpRequest
from msgspec.structs import replace

from games import engine
from games.models import Match, Move
from games.queries import projection
from games.table import events
from games.table.events import RecordedEvent
from uno13_api.adminkit import audit

PERMISSION = "games.see_secrets"

ShownEvent = RecordedEvent | engine.SeenEvent

_WITHOUT_CARDS = frozenset(get_args(events.PublicEvent)) | events.PERSONAL


@dataclass(frozen=True)
class Sight:
    everything: bool = False
    logged: bool = False  # the match is running, and this look went into the staff log
    may_ask: bool = False

    def event(self, event: RecordedEvent) -> ShownEvent:
        if self.everything:
            return event
        if isinstance(event, events.LuckGiven):
            return replace(event, luck="")
        return event if type(event) in _WITHOUT_CARDS else engine.see(cast("engine.Event", event), None)

    def mover(self, move: Move) -> str:
        return move.by if self.everything else projection.mover(move, None)


SPECTATOR = Sight()


def sight_of(request: HttpRequest, match: Match, *, page: str) -> Sight:
    """An ended match has no secrets. Those of any other are shown only on request, and then the look is logged."""
    if not match.is_open:
        return Sight(everything=True)
    operator = audit.operator(request)
    if request.GET.get("secrets") != "1":
        return Sight(may_ask=operator.has_perm(PERMISSION))
    if not operator.has_perm(PERMISSION):
        raise PermissionDenied
    playing = any(seat.player_id == operator.pk for seat in match.seats.all())
    audit.write(request, match, f"{audit.LOOK} the secrets: {page}{', as one of its players' if playing else ''}.")
    return Sight(everything=True, logged=True)
