"""Standing orders: moves that a seat has asked to have made for it. Each is decided from that seat's view alone."""

from collections.abc import Callable, Mapping, Sequence
from types import MappingProxyType
from typing import Literal, NamedTuple

import msgspec
from msgspec.structs import replace

from games.engine import plans
from games.engine.cards import is_honest, longest_color
from games.engine.moves import SeatMove
from games.engine.plans import RunningPlan, StopReason
from games.engine.rule_of_thumb import best_swap, harms_the_side
from games.engine.state import State
from games.engine.visibility import SeatView, seat_view


class Orders(msgspec.Struct, frozen=True):
    """One seat's standing orders."""

    forced: bool = False
    play_drawn: bool = False
    only_card: bool = False
    call_uno: bool = False
    catch: bool = False
    jump_in: bool = False
    draw4: Literal["ask", "accept", "challenge"] = "ask"
    premoves: tuple[SeatMove, ...] = ()


class Ordered(NamedTuple):
    """A move, and the seat's orders and plan afterwards."""

    seat: int
    move: SeatMove | None  # None: a plan has stopped, or no premove was legal and the list was only cleared
    orders: Orders
    plan: RunningPlan | None = None
    stopped: StopReason | None = None


NO_ORDERS = Orders()


def next_order(
    state: State, orders: Sequence[Orders | None], running: Mapping[int, RunningPlan] = MappingProxyType({})
) -> Ordered | None:
    """The one next thing that anybody's orders or plan do: a call, else a catch, else a jump-in, else the turn's."""
    if state.turn is None:
        return None
    playing_order = [(state.turn + step * state.direction) % len(orders) for step in range(len(orders))]
    given = {seat: own for seat in playing_order if (own := orders[seat]) is not None and own != NO_ORDERS}
    views = {seat: seat_view(state, seat) for seat in given}
    for reflex in _REFLEXES:
        for seat, own in given.items():
            move, plan = reflex(views[seat], own), running.get(seat)
            if move and not plan:
                return Ordered(seat, with_call(own, move), own)
            if move and plan and move.card not in plan.plan.keep:
                return Ordered(seat, replace(move, uno=move.type == "play"), own, plans.after(plan, move))
    seat = state.turn
    if seat in running:
        return _by_plan(seat, views.get(seat) or seat_view(state, seat), given.get(seat, NO_ORDERS), running[seat])
    return _on_turn(seat, views[seat], given[seat]) if seat in given else None


def with_call(orders: Orders | None, move: SeatMove) -> SeatMove:
    """Let the call ride on a play, so that nobody has a moment in which to catch."""
    return replace(move, uno=True) if orders is not None and orders.call_uno and move.type == "play" else move


def _call(view: SeatView, orders: Orders) -> SeatMove | None:
    return _offered(view, "call_uno") if orders.call_uno else None


def _catch(view: SeatView, orders: Orders) -> SeatMove | None:
    return _offered(view, "catch") if orders.catch else None


def _jump_in(view: SeatView, orders: Orders) -> SeatMove | None:
    return _only_plain_play(view) if orders.jump_in and view.seat != view.turn else None


_REFLEXES: tuple[Callable[[SeatView, Orders], SeatMove | None], ...] = (_call, _catch, _jump_in)


def _by_plan(seat: int, view: SeatView, orders: Orders, plan: RunningPlan) -> Ordered:
    orders = replace(orders, premoves=())  # they were meant for this turn at the latest
    if reason := plans.reason_to_wake(plan, view):
        return Ordered(seat, None, orders, None, reason)
    move, afterwards = plans.move_on_turn(plan, view)
    return Ordered(seat, move, orders, afterwards, None if afterwards else "turns")


def _on_turn(seat: int, view: SeatView, orders: Orders) -> Ordered | None:
    if view.phase == "color":  # premoves wait: the turn goes on once the colour is named
        return None
    if orders.premoves:
        move = next((move for move in orders.premoves if _may_premove(view, move)), None)
        return Ordered(seat, move and with_call(orders, move), replace(orders, premoves=()))
    move = _play(view, orders) if _offered(view, "play") else _without_a_play(view, orders)
    return Ordered(seat, with_call(orders, move), orders) if move else None


def _may_premove(view: SeatView, move: SeatMove) -> bool:
    # Under `free` nobody claims to be honest, so the card that the player picked is no bluff.
    bluff = _is_dishonest(view, move) and view.rules.draw4 != "free"
    return move.type == "play" and replace(move, uno=False) in view.legal_moves and not bluff


def _play(view: SeatView, orders: Orders) -> SeatMove | None:
    if orders.play_drawn and view.phase == "drawn":
        return _play_drawn(view)
    return _only_plain_play(view) if orders.only_card else None


def _play_drawn(view: SeatView) -> SeatMove | None:
    plays = [move for move in view.legal_moves if move.type == "play"]
    if _is_dishonest(view, plays[0]):
        return None
    if plays[0].color is not None:
        return replace(plays[0], color=longest_color(view.hand))
    return plays[0] if plays[0].target is None else replace(plays[0], target=best_swap(view))


def _without_a_play(view: SeatView, orders: Orders) -> SeatMove | None:
    if view.pending is not None and view.pending.kind == "draw4" and orders.draw4 != "ask":
        chosen = _offered(view, orders.draw4)
        return chosen if chosen and not harms_the_side(view, chosen) else _offered(view, "accept")
    if orders.forced and not _offered(view, "challenge"):
        return _offered(view, "draw") or _offered(view, "pass") or _offered(view, "accept")
    return None


def _only_plain_play(view: SeatView) -> SeatMove | None:
    plays = [move for move in view.legal_moves if move.type == "play"]
    return plays[0] if len(plays) == 1 and plays[0].color is None and plays[0].target is None else None


def _offered(view: SeatView, move_type: str) -> SeatMove | None:
    return next((move for move in view.legal_moves if move.type == move_type), None)


def _is_dishonest(view: SeatView, move: SeatMove) -> bool:
    return move.card == "wild-draw4" and not is_honest(view.hand, view.color)
