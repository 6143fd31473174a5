"""What a player sees of their own plan."""

from msgspec import Struct

from games import engine
from games.engine import plans
from games.models import Match


class PlanStatus(Struct):
    """Your plan, or why the last one `stopped`. `suggestion` is your whole hand, best first; `ranking` is the same
    hand in the order that the running plan goes by, and equals `suggestion` while none runs. `choices` lists each
    colour or target that a card in the hand can be given."""

    plan: plans.Plan | None
    stopped: plans.StopReason | None
    suggestion: list[plans.RankedCard]
    ranking: list[plans.RankedCard]
    choices: list[plans.RankedCard]
    turns_taken: int


def plan_status(match: Match, seat: int) -> PlanStatus:
    if match.status != "active":
        return PlanStatus(None, None, [], [], [], 0)
    occupant, view = match.table.occupants[seat], engine.seat_view(match.dealt, seat)
    running = occupant.plan
    return PlanStatus(
        plan=running.plan if running else None,
        stopped=occupant.stopped,
        suggestion=plans.ranking(view),
        ranking=plans.ranking(view, running.unplayed if running else ()),
        choices=plans.choices(view),
        turns_taken=running.turns_taken if running else 0,
    )
