"""A player's record over all their matches, and the leaderboard."""

from django.db.models import Count, Exists, OuterRef, Q, QuerySet, Sum
from msgspec import Struct

from games.models import Seat
from players.models import Player


class Tally(Struct):
    """Counted over the matches that the player won or lost."""

    matches: int
    wins: int
    losses: int
    partijas_won: int


class Stats(Tally):
    """The matches between people alone. Those with a bot in any seat are in `against_bots`."""

    against_bots: Tally


def stats_of(player: Player) -> Stats:
    rows = (
        Seat.objects.filter(player=player, outcome__in=("won", "lost"))
        .annotate(bots=Exists(Seat.objects.filter(match=OuterRef("match")).exclude(bot="")))
        .values_list("bots")
        .annotate(Count("pk"), wins=Count("pk", filter=Q(outcome="won")), partijas=Sum("partijas_won", default=0))
    )
    counts = {bots: (matches, wins, matches - wins, partijas) for bots, matches, wins, partijas in rows}
    return Stats(*counts.get(False, (0, 0, 0, 0)), Tally(*counts.get(True, (0, 0, 0, 0))))


def leaderboard() -> QuerySet[Player]:
    return Player.objects.filter(on_leaderboard=True, rating__isnull=False, deleted_at=None, suspended=False)
