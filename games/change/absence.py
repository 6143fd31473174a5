"""Timeouts, and what becomes of a seat whose player stays away."""

from games import engine
from games.change import endings, planning, play
from games.change.change import Change
from games.models import By
from games.table import OnAbsence, clocks
from games.table.events import SeatChanged


def time_out(change: Change, *, by: By) -> None:
    """Make the turn pass."""
    seat, clock = change.match.dealt.turn, change.table.clock
    assert seat is not None
    occupant = change.table.occupants[seat]
    counts = not (occupant.bot or occupant.absent)
    occupant.timeouts += counts
    play.make_move(change, seat, engine.SeatMove("timeout"), by=by)
    if not counts or change.match.status != "active":
        return
    if (occupant.timeouts >= clock.max_timeouts or change.table.awaits(seat)) and not play.waits_for(change, seat):
        mark_absent(change, seat, clock.on_absence, by="system")
    else:
        change.notify("timed_out", occupant.player_id)


def mark_absent(change: Change, seat: int, policy: OnAbsence, *, by: By) -> None:
    occupant = change.table.occupants[seat]
    occupant.absent, occupant.stand_in = True, policy == "bot"
    planning.end_plan(change, seat)
    stopped = []
    if occupant.stand_in:
        play.wake_bots(change)
        if change.match.dealt.turn == seat:
            stopped = clocks.end_turn(change.table, change.now)
    change.record("absent", [SeatChanged(seat, "absent"), *stopped], by=by, seat=seat)
    change.notify("replaced", occupant.player_id)
    if policy == "resign":
        play.make_move(change, seat, engine.SeatMove("resign"), by=by)
    endings.abandon_if_deserted(change)


def reclaim(change: Change, seat: int) -> None:
    if events := play.mark_present(change, seat):
        change.record("reclaim", events, by="player", seat=seat)
