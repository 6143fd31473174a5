"""A player's record over all their matches."""

from django.db.models import Count, Q, Sum
from msgspec import Struct

from games.models import Seat
from players.models import Player


class Stats(Struct):
    """Counted over finished matches."""

    matches: int
    wins: int
    losses: int
    partijas_won: int


def stats_of(player: Player) -> Stats:
    totals = Seat.objects.filter(player=player, outcome__in=("won", "lost")).aggregate(
        matches=Count("pk"), wins=Count("pk", filter=Q(outcome="won")), partijas=Sum("partijas_won", default=0)
    )
    return Stats(totals["matches"], totals["wins"], totals["matches"] - totals["wins"], totals["partijas"])
