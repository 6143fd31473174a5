"""Choosing sides before a match with partners, and sitting down opposite one another at its start."""

from django.utils.translation import gettext as _

from games.change.change import Change
from games.engine import sides
from games.table.events import Reseated, SideChosen
from uno13_api.http.problems import Problem, invalid


def choose_side(change: Change, seat: int, side: int | None) -> list[SideChosen]:
    """With None the seat keeps what it has; or, in a rematch, gets its old side if that still has room."""
    table, occupant = change.table, change.table.occupants[seat]
    if side is None:
        side = table.kept_sides.pop(occupant.player_id, None) if occupant.player_id else None
        if side is None or _is_full(change, side):
            return []
    elif not table.rules.partners:
        raise invalid({"side": [_("Only a match with the option partners has sides.")]})
    elif side >= change.match.size // 2:
        raise invalid({"side": [_("The sides are numbered 0 to %(last)d.") % {"last": change.match.size // 2 - 1}]})
    elif side == occupant.side:
        return []
    elif _is_full(change, side):
        raise Problem("match_full", _("That side has its two players."))
    occupant.side = side
    return [SideChosen(seat, side)]


def sit_opposite(change: Change) -> list[Reseated]:
    table = change.table
    if not table.rules.partners:
        return []
    order = sides.seating([occupant.side for occupant in table.occupants])
    table.occupants, table.kept_sides = [table.occupants[before] for before in order], {}
    seated = sides.sides_of(table.rules, len(order))
    for occupant, side in zip(table.occupants, seated, strict=True):
        occupant.side = side
    return [Reseated(order, seated)]


def _is_full(change: Change, side: int) -> bool:
    return sum(occupant.side == side for occupant in change.table.occupants) == 2
