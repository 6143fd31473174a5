"""Setting and ending a seat's plan. `autoplay` makes its moves."""

from games import engine
from games.change.change import Change
from games.engine import plans
from games.models import Match, Seat


def in_force(match: Match) -> dict[int, plans.RunningPlan]:
    """By seat. A plan that came with a move in mid-turn is left out until that turn is over."""
    return {
        seat: occupant.plan
        for seat, occupant in enumerate(match.table.occupants)
        if occupant.plan and match.turn_version >= occupant.plan_from
    }


def takes_the_turn(match: Match) -> bool:
    return match.status == "active" and match.dealt.turn in in_force(match)


def set_plan(change: Change, seat: int, plan: plans.Plan, *, after_this_turn: bool = False) -> None:
    occupant = change.table.occupants[seat]
    if occupant.plan is None:
        _list_as_planned(change, seat, True)
    occupant.plan, occupant.stopped = plans.begin(plan, engine.seat_view(change.match.dealt, seat)), None
    occupant.plan_from = change.match.version + 1 if after_this_turn else 0


def end_plan(change: Change, seat: int, reason: plans.StopReason | None = None) -> None:
    """With no reason, the plan was withdrawn, or its seat no longer plays."""
    occupant = change.table.occupants[seat]
    if occupant.plan is not None:
        occupant.plan, occupant.plan_from, occupant.stopped = None, 0, reason
        _list_as_planned(change, seat, False)


def end_with_the_partija(change: Change) -> None:
    """The plans were made for hands that are gone."""
    for seat, occupant in enumerate(change.table.occupants):
        if occupant.plan:
            end_plan(change, seat, "new_deal")
            change.notify("new_deal", occupant.player_id)


def wake_if_due(change: Change) -> None:
    """Even where the pace holds moves back, a player hears of a turn as it begins."""
    if takes_the_turn(change.match):
        state = change.match.dealt
        assert state.turn is not None
        if reason := plans.reason_to_wake(in_force(change.match)[state.turn], engine.seat_view(state, state.turn)):
            end_plan(change, state.turn, reason)


def _list_as_planned(change: Change, seat: int, planned: bool) -> None:
    Seat.objects.filter(match=change.match, number=seat).update(planned=planned)
