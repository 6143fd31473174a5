"""Rebuilding a match's row that cannot be decoded, well enough for it to be cancelled and then read."""

from typing import Any, cast
from uuid import UUID

import msgspec

from games import engine
from games.models import Match, Partija, Seat
from games.queries import stored
from games.table import Occupant, Table, resolve_clock
from games.table.events import LuckGiven, SeatTaken


def mend(match_id: UUID) -> None:
    """What still decodes is kept. Orders and clocks are in no log, so nobody should play on from the result."""
    row = Match.objects.filter(pk=match_id)
    match = row.select_for_update(no_key=True).defer(*stored.ENCODED).get()
    columns: dict[str, Any] = {}
    for name in stored.ENCODED:
        try:
            columns[name] = row.values_list(name, flat=True).get()
        except msgspec.DecodeError:
            columns[name] = None
    if columns["state"] is None:
        try:
            columns["state"] = stored.state_at(match_id, match.version)
        except stored.Unreadable:
            # With no cards to show, it is cancelled as if it had never been dealt.
            columns["status"] = "waiting" if match.is_open else match.status
    row.update(**columns | {"table": columns["table"] or _table(match, columns["state"])})


def _table(match: Match, state: engine.State | None) -> Table:
    lucks: dict[UUID | None, str] = {}
    joined_at: dict[UUID | None, int] = {}
    for move in stored.moves().filter(match=match, partija=None).order_by("version"):
        for event in stored.events_of(move) or ():
            if isinstance(event, SeatTaken):
                joined_at[event.player_id], lucks[event.player_id] = move.version, ""
            elif isinstance(event, LuckGiven):
                lucks[event.player_id] = event.luck
    seats = list(Seat.objects.filter(match=match))
    seats.sort(key=lambda seat: (seat.number or 0, joined_at.get(seat.player_id, 0), seat.pk))
    winners = list(Partija.objects.filter(match=match).exclude(winner=None).values_list("winner", flat=True))
    occupants = [
        Occupant(
            seat.player_id,
            cast("Any", seat.bot or None),
            luck=lucks.get(seat.player_id, ""),
            partijas_won=winners.count(seat.number or 0),
        )
        for seat in seats
        if seat.status != "invited"
    ]
    return Table(
        rules=state.rules if state else engine.resolve_rules(cast("engine.Preset", match.preset), {}),
        clock=resolve_clock(),
        occupants=occupants,
        invited=[seat.player_id for seat in seats if seat.status == "invited" and seat.player_id],
        active_at=match.created_at,
    )
