"""Turn clocks, banks and pauses, and from them the moment at which a match next needs the sweep."""

import math
from collections.abc import Iterable
from datetime import datetime, timedelta
from typing import Any, Protocol

from msgspec.structs import replace

from games.engine import State
from games.table.events import BankSpent, DeadlineSet, PauseChanged, PublicEvent, TimeGivenBack
from games.table.stored import Table, Turn
from players.availability import ALWAYS, NEVER, Availability, Pause

LOBBY_LIMIT = timedelta(days=14)
IDLE_LIMIT = timedelta(days=90)
WARN_FROM_SECONDS = 600  # a shorter turn is over before a notice could help
WARN_SHARE = 0.2


class Timed(Protocol):
    """What the clocks need of a match."""

    status: Any
    deadline: Any
    created_at: Any

    @property
    def table(self) -> Table: ...
    @property
    def is_open(self) -> bool: ...
    @property
    def dealt(self) -> State: ...


def begin_turn(table: Table, seat: int, now: datetime) -> None:
    occupant, seconds = table.occupants[seat], table.clock.turn_seconds
    if table.awaits(seat):
        seconds = table.first_turn_seconds
    timed = seconds is not None and occupant.played_by is None
    table.turn = Turn(seat, now, seconds or 0, occupant.availability) if timed else None


def welcome(table: Table, seat: int) -> None:
    """A player who shows up in their short first turn gets the rest of a whole one."""
    if (turn := table.turn) and turn.seat == seat and table.awaits(seat):
        turn.left += (table.clock.turn_seconds or 0) - (table.first_turn_seconds or 0)


def end_turn(table: Table, now: datetime) -> list[PublicEvent]:
    """Stop the clock, and take what the turn ran over from the bank."""
    turn, table.turn = table.turn, None
    if turn is None or not (occupant := table.occupants[turn.seat]).bank:
        return []
    _catch_up(turn, now)
    if turn.left >= 0:
        return []
    occupant.bank = max(0, occupant.bank - math.ceil(-turn.left))
    return [BankSpent(turn.seat, occupant.bank)]


def extend_turn(table: Table, seconds: int, now: datetime) -> None:
    """Move the deadline on; one that has already passed counts from now."""
    if turn := table.turn:
        _catch_up(turn, now)
        turn.left = max(turn.left, -table.occupants[turn.seat].bank) + seconds
        turn.warned = False


def give_back(table: Table, outages: Iterable[tuple[datetime, datetime]], now: datetime) -> TimeGivenBack | None:
    """Add what the clock ran in these stretches, given in order. No moment is given back twice."""
    if (turn := table.turn) is None or turn.stopped:
        return None
    settled_to, seconds = turn.settled_to or turn.since, 0.0
    for began, ended in outages:
        seconds += turn.availability.running_seconds(max(began, settled_to), min(ended, now))
        settled_to = max(settled_to, min(ended, now))
    if seconds < 1:
        return None
    turn.settled_to, turn.left = settled_to, turn.left + math.ceil(seconds)
    return TimeGivenBack(turn.seat, math.ceil(seconds))


def is_spending_bank(table: Table, now: datetime) -> bool:
    turn = table.turn
    if turn is None or not table.occupants[turn.seat].bank:
        return False
    return turn.availability.running_seconds(turn.since, now) > turn.left


def run_ahead(table: Table, seconds: int) -> None:
    """Let time pass in a sandbox match. Outages keep to real time."""
    table.time_offset += seconds
    if turn := table.turn:
        turn.settled_to = (turn.settled_to or turn.since) + timedelta(seconds=seconds)


def stop(table: Table, now: datetime) -> None:
    if turn := table.turn:
        _catch_up(turn, now)
        turn.stopped = True


def restart(table: Table, now: datetime) -> None:
    if (turn := table.turn) and turn.stopped:
        turn.since, turn.settled_to, turn.stopped = now, now, False


def follow_availability(table: Table, seat: int, availability: Availability, now: datetime) -> None:
    """A vacation counts at once. A running turn keeps the zone and quiet hours that it began with."""
    if not table.clock.pauses or table.clock.turn_seconds is None:
        return
    table.occupants[seat].availability = availability
    if (turn := table.turn) and turn.seat == seat:
        _catch_up(turn, now)
        turn.availability = replace(
            turn.availability, vacation_start=availability.vacation_start, vacation_end=availability.vacation_end
        )


def refresh(match: Timed, now: datetime) -> list[PublicEvent]:
    """Bring the deadline and the pauses that viewers see up to date, and say what changed."""
    if match.status != "active":
        return []
    events: list[PublicEvent] = []
    for seat, occupant in enumerate(match.table.occupants):
        paused = _stretch(match, seat, now)[0]
        if paused != occupant.paused:
            occupant.paused = paused
            events.append(PauseChanged(seat, paused))
    deadline = _when_left(match.table, 0)
    if deadline != match.deadline:
        match.deadline = deadline
        events.append(DeadlineSet(deadline))
    return events


def warn_at(table: Table) -> datetime | None:
    """When the seat on turn is to be told that its time is running low."""
    seconds = table.clock.turn_seconds or 0
    if table.turn is None or table.turn.warned or seconds < WARN_FROM_SECONDS:
        return None
    return _when_left(table, seconds * WARN_SHARE)


def expires_at(match: Timed) -> datetime | None:
    """When a match that no clock drives is given up."""
    if match.status == "waiting":
        created_at: datetime = match.created_at
        return created_at + LOBBY_LIMIT
    if match.status == "active" and match.table.turn is None:
        return match.table.active_at + IDLE_LIMIT
    return None


def next_due(match: Timed, now: datetime) -> datetime | None:
    """The earliest work of any kind, in the match's own time."""
    if not match.is_open:
        return None
    table = match.table
    moments = [
        match.deadline,
        warn_at(table),
        table.resting_until or table.automatic_at,
        expires_at(match),
        table.ends_by,
    ]
    if match.status == "active":
        moments += [_stretch(match, seat, now)[1] for seat in range(len(table.occupants))]
    return min(moment for moment in moments if moment)


def _stretch(match: Timed, seat: int, now: datetime) -> tuple[Pause | None, datetime]:
    table = match.table
    availability = (
        table.turn.availability if table.turn and table.turn.seat == seat else table.occupants[seat].availability
    )
    if availability == ALWAYS or not match.dealt.playing[seat]:
        return None, NEVER
    return availability.stretch(now)


def _when_left(table: Table, seconds: float) -> datetime | None:
    if (turn := table.turn) is None or turn.stopped:
        return None
    return turn.availability.after(turn.since, turn.left + table.occupants[turn.seat].bank - seconds)


def _catch_up(turn: Turn, now: datetime) -> None:
    if not turn.stopped:
        turn.left -= turn.availability.running_seconds(turn.since, now)
    turn.settled_to, turn.since = turn.settled_to or turn.since, now
