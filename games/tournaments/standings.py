"""The standings, worked out from the tables whenever they are asked for."""

from collections import defaultdict
from statistics import fmean
from typing import NamedTuple
from uuid import UUID

from games.models import Tournament


class Line(NamedTuple):
    rank: int
    player_id: UUID
    points: float
    tiebreak: float
    played: int
    withdrawn: bool


def standings(tournament: Tournament) -> list[Line]:
    """Best first. Those who are level share a rank, and stand in the order in which they joined."""
    totals: defaultdict[str, float] = defaultdict(float)
    tables: defaultdict[str, list[list[str]]] = defaultdict(list)
    paired = set()
    for players, points in tournament.pairings.values_list("players", "points"):
        paired.update(players)
        for player, earned in zip(players, points or (), strict=False):
            totals[player] += earned
            if len(players) > 1:
                tables[player].append(players)

    def line(player_id: UUID, withdrawn: bool) -> Line:
        own = str(player_id)
        met = [totals[other] for table in tables[own] for other in table if other != own]
        return Line(0, player_id, round(totals[own], 2), round(fmean(met or [0]), 2), len(tables[own]), withdrawn)

    entrants = tournament.entrants.order_by("pk").values_list("player", "withdrawn")
    lines = [
        line(player_id, withdrawn) for player_id, withdrawn in entrants if not withdrawn or str(player_id) in paired
    ]
    lines.sort(key=lambda each: (-each.points, -each.tiebreak))
    first_with: dict[tuple[float, float], int] = {}
    return [
        each._replace(rank=first_with.setdefault((each.points, each.tiebreak), at)) for at, each in enumerate(lines, 1)
    ]
