"""Noting, as a match of a club or a tournament ends, what it is worth to each seat."""

from games.change.change import Change
from games.models import Match, Pairing, Seat
from games.table.points import points_of


def place(change: Change) -> None:
    """The tournament is only flagged: its next round is paired by a job, in a transaction of its own."""
    match, points = change.match, points_at(change.match)
    # Or a member could climb the season's table alone, by beating bots.
    if match.club_id and match.status != "cancelled" and len(change.table.seated) > 1:
        for seat, earned in enumerate(points):
            Seat.objects.filter(match=match, number=seat).update(points=earned)
    if match.tournament_id:
        Pairing.objects.filter(match=match).update(points=points, idle=_idle(change), just_ended=True)


def points_at(match: Match) -> list[float]:
    """Of a match that has ended. One that was cancelled is a draw among those who were still there."""
    absent = [occupant.absent for occupant in match.table.occupants]
    return points_of(match.state, absent, as_a_draw=match.status == "cancelled") if match.state else [0.0] * len(absent)


def _idle(change: Change) -> list[str]:
    """At a table that was cut short, only those who missed a turn, or on whose turn the time ran out, are blamed."""
    match = change.match
    reason = match.state.result.reason if match.state and match.state.result else None
    cut_short = reason in (None, "last_seat", "conceded", "time")
    stalling = match.turn_player_id if reason == "time" else None
    return [
        str(occupant.player_id)
        for occupant in change.table.occupants
        if not (occupant.since or occupant.last_moved_at)
        and (occupant.timeouts or occupant.player_id == stalling or not cut_short)
    ]
