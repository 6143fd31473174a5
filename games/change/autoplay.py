"""The moves that follow by themselves: standing orders and plans first, then bots."""

import random

from games import bots, engine
from games.change import planning, play
from games.change.change import Change
from games.change.pace import Pace
from games.engine import orders

MOST_IN_ONE_CHANGE = 100
MOST_UNATTENDED = 2000  # then people's seats wait for them, and their clocks decide

# Bots have chance of their own: drawing on the match's seed would change the shuffles.
_chance = random.Random()


def carry_on(change: Change) -> None:
    table, pace = change.table, Pace(change)
    enough = table.unattended + MOST_IN_ONE_CHANGE
    while change.match.status == "active":
        if not pace.allows_a_move():
            pace.rest()
            break
        pace.go_on()
        if table.unattended >= enough:
            table.resting_until = change.now  # the sweep makes the rest
            break
        if not _make_one(change):
            break
    planning.wake_if_due(change)
    pace.pay()
    change.record_clocks()


def _make_one(change: Change) -> bool:
    """Every kind of automatic move belongs here, where the pace bounds it."""
    if change.table.unattended < MOST_UNATTENDED:
        return _follow_an_order(change) or _let_a_bot_move(change)
    for seat in planning.in_force(change.match):
        planning.end_plan(change, seat, "turns")
    return _let_a_bot_move(change)


def _follow_an_order(change: Change) -> bool:
    occupants = change.table.occupants
    standing, running = [occupant.orders for occupant in occupants], planning.in_force(change.match)
    ordered = orders.next_order(change.match.dealt, standing, running) if running or any(standing) else None
    if ordered is None:
        return False
    occupant = occupants[ordered.seat]
    occupant.orders = occupant.orders and ordered.orders
    if ordered.stopped:
        planning.end_plan(change, ordered.seat, ordered.stopped)
    elif ordered.plan:
        occupant.plan = ordered.plan
    if ordered.move:
        play.make_move(change, ordered.seat, ordered.move, by="order")
    return True


def _let_a_bot_move(change: Change) -> bool:
    table, state = change.table, change.match.dealt
    if table.automatic_at is None or state.turn is None:
        return False
    # The seat on turn comes last, or no bot could ever catch or jump in ahead of it.
    for step in range(1, len(table.occupants) + 1):
        seat = (state.turn + step * state.direction) % len(table.occupants)
        occupant = table.occupants[seat]
        if occupant.played_by is None or not engine.legal_moves(state, seat):
            continue
        if table.automatic_at > change.now:
            return False
        move = bots.choose(occupant.played_by, engine.seat_view(state, seat), occupant.memory or bots.Memory(), _chance)
        if move:
            play.make_move(change, seat, move, by="bot")
            return True
    table.automatic_at = None
    return False
