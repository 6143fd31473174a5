"""Leaving a plan, and taking it back."""

from uuid import UUID

from games import engine
from games.actions import refusals
from games.change import absence, planning
from games.change.transaction import changing
from games.engine import plans
from games.models import Match
from games.queries import access
from players.models import Player


def set_plan(*, match_id: UUID, player: Player, plan: plans.Plan, version: int) -> Match:
    """On the seat's own turn the plan moves at once."""
    with changing(match_id) as change:
        match = change.match
        seat = access.require_seat(match, player.id)
        with refusals.as_problems(version=match.version):
            access.require_play(match, seat)
            plans.check(plan, engine.seat_view(match.dealt, seat))
            access.require_fresh(match, version)
        absence.reclaim(change, seat)
        change.table.occupants[seat].since = match.version
        planning.set_plan(change, seat, plan)
    return match


def withdraw_plan(*, match_id: UUID, player: Player) -> None:
    with changing(match_id) as change:
        planning.end_plan(change, access.require_seat(change.match, player.id))
