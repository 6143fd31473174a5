"""Noting, as a match of a club or a tournament ends, what it is worth to each seat."""

from games.change.change import Change
from games.models import Match, Pairing, Seat
from games.table.points import points_of


def place(change: Change) -> None:
    """The tournament is only flagged: its next round is paired by a job, in a transaction of its own."""
    match, points = change.match, points_at(change.match)
    if match.club_id and match.status != "cancelled":
        for seat, earned in enumerate(points):
            Seat.objects.filter(match=match, number=seat).update(points=earned)
    if match.tournament_id:
        Pairing.objects.filter(match=match).update(points=points, idle=_idle(change), just_ended=True)


def points_at(match: Match) -> list[float]:
    """Of a match that has ended. One that was cancelled is a draw among those who were still there."""
    absent = [occupant.absent for occupant in match.table.occupants]
    return points_of(match.state, absent, as_a_draw=match.status == "cancelled") if match.state else [0.0] * len(absent)


def _idle(change: Change) -> list[str]:
    """Nobody is blamed for a table that was called off, or given up by the others, before they had missed a turn."""
    state = change.match.state
    cut_short = state is None or state.result is None or state.result.reason in ("last_seat", "conceded")
    return [
        str(occupant.player_id)
        for occupant in change.table.occupants
        if not (occupant.since or occupant.last_moved_at) and (occupant.timeouts or not cut_short)
    ]
