"""Timeouts, and what becomes of a seat whose player stays away."""

from games import clocks, engine
from games.locked import endings, play
from games.locked.change import Change
from games.match_events import SeatChanged
from games.models import By
from games.table import OnAbsence


def time_out(change: Change, *, by: By) -> None:
    """Make the turn pass."""
    seat, clock = change.match.dealt.turn, change.table.clock
    assert seat is not None
    place = change.table.places[seat]
    play.make_move(change, seat, engine.Move("timeout"), by=by)
    if place.bot or place.absent or change.match.status != "active":
        return
    place.timeouts += 1
    if place.timeouts >= clock.max_timeouts:
        mark_absent(change, seat, clock.on_absence, by="system")
    else:
        change.notify("timed_out", place.player_id)


def mark_absent(change: Change, seat: int, policy: OnAbsence, *, by: By) -> None:
    place = change.table.places[seat]
    place.absent, place.stand_in = True, policy == "bot"
    stopped = []
    if place.stand_in:
        play.wake_bots(change)
        if change.match.dealt.turn == seat:
            stopped = clocks.end_turn(change.table, change.now)
    change.record("absent", [SeatChanged(seat, "absent"), *stopped], by=by, seat=seat)
    change.notify("replaced", place.player_id)
    if policy == "resign":
        play.make_move(change, seat, engine.Move("resign"), by=by)
    endings.abandon_if_deserted(change)


def reclaim(change: Change, seat: int) -> None:
    if events := play.mark_present(change, seat):
        change.record("reclaim", events, by="player", seat=seat)
