"""What an operator can do to a match. Each is an entry in its log, like any move."""

from uuid import UUID

import msgspec
from django.db import transaction

from games.change import absence, endings, salvage
from games.change.change import Change
from games.change.transaction import changing
from games.queries.rows import read_match
from games.table import clocks
from uno13_api.http.problems import Problem


def force_timeout(*, match_id: UUID, turn_version: int) -> None:
    """Make the turn pass, if it is still the one that the operator saw."""
    with changing(match_id) as change:
        _require_running(change)
        if change.match.turn_version != turn_version:
            raise Problem("stale_version", "That turn has been taken in the meantime.")
        absence.time_out(change, by="admin")


def extend_deadline(*, match_id: UUID, seconds: int) -> None:
    with changing(match_id) as change:
        _require_running(change)
        if change.table.turn is None:
            raise Problem("move_not_allowed", "No clock is running in this match.")
        clocks.extend_turn(change.table, seconds, change.now)
        change.record("extend", by="admin", seat=change.table.turn.seat)


def put_bot_in_seat(*, match_id: UUID, seat: int) -> None:
    """The player counts as absent, and can take the seat back."""
    with changing(match_id) as change:
        _require_running(change)
        occupants = change.table.occupants
        if not (0 <= seat < len(occupants) and change.match.dealt.playing[seat]) or occupants[seat].played_by:
            raise Problem("move_not_allowed", "No person is playing in that seat.")
        absence.mark_absent(change, seat, "bot", by="admin")


@transaction.atomic
def cancel_match(*, match_id: UUID) -> None:
    try:
        read_match(match_id)
    except msgspec.DecodeError:
        salvage.mend(match_id)
    with changing(match_id) as change:
        if not change.match.is_open:
            raise Problem("match_not_active")
        endings.give_up(change, "staff", by="admin")


def _require_running(change: Change) -> None:
    if change.match.status != "active":
        raise Problem("match_not_active")
