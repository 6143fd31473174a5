"""How a match ends: finished by the rules, conceded, abandoned or cancelled."""

from collections.abc import Iterator
from contextlib import contextmanager
from typing import Literal

from games import engine
from games.change import placing, planning, results
from games.change.change import Change
from games.engine.scoring import call_time, concede
from games.models import By, Partija, Seat
from games.table.events import CalledOff, EndReason


@contextmanager
def ending(change: Change, status: Literal["finished", "abandoned", "cancelled"]) -> Iterator[None]:
    """End the match with the entry that the block records. Every ending comes through here."""
    match, table = change.match, change.table
    match.status, match.ended_at, match.deadline = status, change.now, None
    table.turn = table.automatic_at = table.resting_until = None
    for seat, occupant in enumerate(table.occupants):
        occupant.paused = occupant.memory = None
        planning.end_plan(change, seat)
    yield
    _match_has_ended(change)


def give_up(change: Change, reason: EndReason, *, by: By, seat: int | None = None) -> None:
    status: Literal["abandoned", "cancelled"] = "abandoned" if reason in ("deserted", "idle") else "cancelled"
    change.table.end_reason = reason
    with ending(change, status):
        events = (engine.MatchEnded(status, None), CalledOff(reason))
        change.record("abandon" if status == "abandoned" else "cancel", events, by=by, seat=seat)


def abandon_if_deserted(change: Change) -> None:
    if _is_deserted(change):
        give_up(change, "deserted", by="system")


def concede_if_deserted(change: Change) -> None:
    """The last person at the table has resigned, which must not spare them the loss."""
    if _is_deserted(change):
        people = [occupant.bot is None for occupant in change.table.occupants]
        change.match.state, events = concede(change.match.dealt, people)
        with ending(change, "finished"):
            change.record("concede", events, by="system")


def end_on_time(change: Change) -> None:
    change.match.state, events = call_time(change.match.dealt)
    with ending(change, "finished"):
        change.record("time_up", events, by="system")


def _match_has_ended(change: Change) -> None:
    """Whatever follows from an ending, under the match's lock and so exactly once."""
    match = change.match
    for player_id in change.table.seated:
        change.notify("declined" if change.table.end_reason == "declined" else "match_over", player_id)
    # The invitations lapse, but `table.invited` stays, so that their links still show what became of the match.
    Seat.objects.filter(match=match, status="invited").delete()
    Seat.objects.filter(match=match).update(ending=match.status)
    Partija.objects.filter(match=match, status="active").update(status="unfinished", ended_at=change.now)
    if match.state:
        change.entries[-1].events += results.settle(change)
    if match.club_id or match.tournament_id:
        placing.place(change)


def _is_deserted(change: Change) -> bool:
    return change.match.status == "active" and not any(
        playing and occupant.player_id and not occupant.absent
        for occupant, playing in zip(change.table.occupants, change.match.dealt.playing, strict=True)
    )
