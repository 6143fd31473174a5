"""What a seated player asks of a running match: a move, standing orders, the seat back."""

from collections.abc import Mapping
from typing import NamedTuple
from uuid import UUID

from django.db import IntegrityError
from msgspec.structs import replace

from games import engine
from games.actions import refusals
from games.actions.idempotency import Attempt
from games.change import absence, planning, play
from games.change.change import Change
from games.change.transaction import changing
from games.engine import plans
from games.engine.orders import NO_ORDERS, Orders, with_call
from games.models import Match, Move
from games.queries import access
from games.queries.rows import read_moves
from players.models import Player
from uno13_api.http.problems import Problem

MOST_ENTRIES_BEHIND = 500


class Moved(NamedTuple):
    change: Change
    entries: list[Move]
    move_version: int


def submit_move(
    *,
    match_id: UUID,
    player: Player,
    move: engine.SeatMove,
    plan: plans.Plan | None = None,
    version: int | None = None,
    attempt: Attempt | None = None,
    presume_new: bool = True,
) -> Moved:
    """A move made at the match's latest version is hardly ever a repeat, so its key is looked up only if it fails."""
    presumed = False
    try:
        with changing(match_id) as change:
            match = change.match
            access.require_sight(match, player.id)
            with refusals.as_problems(version=match.version):
                seat = change.table.number_of(player.id)
                if seat is None:
                    engine.check_form(change.table.rules, move)
                    raise Problem("not_seated")
                presumed = presume_new and attempt is not None and version == match.version
                missed, first = ([], None) if presumed else _look_back(match, seat, version, attempt)
                if first:
                    return _repeat(change, first, version)
                own = _make(change, seat, move, plan, version)
            if attempt:
                own.idempotency_key, own.body_hash = attempt
    except (Problem, IntegrityError):  # the unique index on keys lets no repeat through
        if not presumed:
            raise
        return submit_move(
            match_id=match_id, player=player, move=move, plan=plan, version=version, attempt=attempt, presume_new=False
        )
    return Moved(change, missed + change.entries, own.version)


def set_orders(*, match_id: UUID, player: Player, orders: Orders, version: int | None = None) -> Orders:
    """Replace the seat's orders and act on them. Returns what stands afterwards."""
    with changing(match_id) as change:
        match = change.match
        seat = access.require_seat(match, player.id)
        with refusals.as_problems(version=match.version):
            for index, premove in enumerate(orders.premoves):
                with refusals.as_problems(version=match.version, within=f"premoves.{index}."):
                    _check_form(match, seat, premove)
            if orders.premoves or match.status != "waiting":
                access.require_play(match, seat)
            if orders.premoves:
                access.require_fresh(match, version)
        _give_orders(change, seat, orders)
    return change.table.occupants[seat].orders or NO_ORDERS


def change_orders(*, match_id: UUID, player: Player, changes: Mapping[str, bool | str]) -> Orders:
    """Set the named orders, keep the others, and act on them. Returns what stands afterwards."""
    with changing(match_id) as change:
        match = change.match
        seat = access.require_seat(match, player.id)
        if match.status != "waiting":
            with refusals.as_problems(version=match.version):
                access.require_play(match, seat)
        _give_orders(change, seat, replace(change.table.occupants[seat].orders or NO_ORDERS, **changes))
    return change.table.occupants[seat].orders or NO_ORDERS


def reclaim_seat(*, match_id: UUID, player: Player) -> Match:
    with changing(match_id) as change:
        seat = access.require_seat(change.match, player.id)
        access.require_play(change.match, seat)
        absence.reclaim(change, seat)
    return change.match


def _give_orders(change: Change, seat: int, orders: Orders) -> None:
    occupant = change.table.occupants[seat]
    occupant.orders, change.table.unattended = orders, 0
    occupant.gave_orders = change.match.status == "active"


def _look_back(match: Match, seat: int, version: int | None, attempt: Attempt | None) -> tuple[list[Move], Move | None]:
    """The entries that the caller has missed, and the one that this request has made already, if any."""
    after = _first_to_show(match, match.version if version is None else version)
    # A statement of its own, after the lock: joined to the locking one, it would miss a simultaneous repeat.
    entries = read_moves(match.id, after=after, until=match.version, or_key=(seat, attempt.key) if attempt else None)
    for first in entries:
        if attempt and (first.seat, first.idempotency_key) == (seat, attempt.key):
            attempt.require_same(first.body_hash)
            return entries, first
    return entries, None


def _make(change: Change, seat: int, move: engine.SeatMove, plan: plans.Plan | None, version: int | None) -> Move:
    _check_form(change.match, seat, move)
    access.require_play(change.match, seat)
    if plan:
        with refusals.as_problems(within="plan."):
            plans.check(plan, engine.seat_view(change.match.dealt, seat))
    if move.type in engine.TURN_MOVES:
        access.require_fresh(change.match, version)
    orders = change.table.occupants[seat].orders
    entry = play.make_move(change, seat, with_call(orders, move) if orders else move, by="player")
    if plan and change.match.status == "active":
        _leave_plan(change, seat, plan, entry)
    return entry


def _leave_plan(change: Change, seat: int, plan: plans.Plan, entry: Move) -> None:
    state = change.match.dealt
    turn_ended = entry.type in engine.TURN_MOVES - engine.SAME_TURN_GOES_ON
    planning.set_plan(change, seat, plan, after_this_turn=state.turn == seat and not turn_ended)
    if state.number != entry.partija:  # the move itself ended the partija for which the plan was made
        planning.end_plan(change, seat, "new_deal")


def _repeat(change: Change, first: Move, version: int | None) -> Moved:
    match, change.read_only = change.match, True
    after = _first_to_show(match, first.version - 1 if version is None else min(version, first.version - 1))
    return Moved(change, read_moves(match.id, after=after, until=match.version), first.version)


def _first_to_show(match: Match, after: int) -> int:
    return max(after, match.version - MOST_ENTRIES_BEHIND)


def _check_form(match: Match, seat: int, move: engine.SeatMove) -> None:
    playing = match.dealt.playing if match.status == "active" else None
    engine.check_form(match.table.rules, move, seat=seat, playing=playing)
