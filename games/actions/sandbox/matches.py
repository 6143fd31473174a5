"""Creating a sandbox match, and making time pass in one."""

from collections.abc import Sequence
from datetime import timedelta
from math import ceil
from uuid import UUID

from django.db import transaction
from django.utils.translation import gettext as _

from games import engine
from games.actions import lobby, sweep
from games.change import planning, play, seating
from games.change.transaction import changing, creating
from games.engine.plans import Plan
from games.models import Match
from games.table import Clock, clocks
from players.accounts import lifecycle, tokens
from uno13_api.http.problems import Problem, invalid

MOST_SECONDS_AHEAD = 10 * 365 * 86400


@transaction.atomic
def create_match(
    *,
    position: engine.Position,
    preset: str,
    rules: engine.Rules,
    clock: Clock,
    moves: Sequence[tuple[int, engine.SeatMove]] = (),
    plan: Plan | None = None,
) -> tuple[Match, list[str]]:
    """A running match with a new guest in every seat, and their tokens."""
    engine.from_position(rules, "00" * 32, position)  # refuses an impossible one before anything is made
    if max(position.scores or (0,)) >= rules.target:
        raise invalid({"scores": [_("A score that has reached the target would have ended the match.")]})
    seats = range(len(position.hands))
    guests = [lifecycle.create_guest(display_name=f"Seat {seat}", is_sandbox=True) for seat in seats]
    setup = lobby.Setup(size=len(guests), preset=preset, rules=rules, clock=clock, sandbox=True)
    match = lobby.new_match(guests[0], setup)
    match.position = position
    with creating(match) as change:
        seated = [event for guest in guests for event in seating.seat_player(change, guest, orders=None, luck=None)]
        change.record("create", seated, by="system")
        play.deal(change, by="system")
        if plan:
            planning.set_plan(change, 0, plan)
        for seat, move in moves:
            play.make_move(change, seat, move, by="player")
    return match, [tokens.issue(guest) for guest in guests]


def advance(*, match_id: UUID, seconds: int) -> Match:
    """Move the match's time on, stopping at each moment when something falls due."""
    left, first = seconds, True
    while True:
        with changing(match_id) as change:
            match, table = change.match, change.table
            if not match.sandbox:
                raise Problem("not_found")
            if first and table.time_offset + seconds > MOST_SECONDS_AHEAD:
                raise Problem("limit_reached", _("A sandbox match can run at most ten years ahead."))
            due = clocks.next_due(match, change.now)
            until_due = None if due is None else max(0, ceil((due - change.now).total_seconds()))
            step = left if until_due is None else min(left, until_due)
            clocks.run_ahead(table, step)
            change.now += timedelta(seconds=step)
            left, first = left - step, False
            if due is None or due > change.now:
                return match
            sweep.attend(change)
