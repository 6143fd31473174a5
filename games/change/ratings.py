"""Ratings by openskill. They change in the transaction that finishes the match, hence exactly once."""

from collections import Counter, defaultdict
from collections.abc import Sequence
from datetime import datetime, timedelta
from itertools import permutations
from statistics import fmean
from typing import NamedTuple
from uuid import UUID

from openskill.models import PlackettLuce

from games.models import Seat
from players.models import Player

BASE = 1000
POINTS_PER_ORDINAL = 40
MATCHES_FOR_LEADERBOARD = 5
REPEAT_WEIGHT = 0.6  # so any number of wins over one person is worth two and a half at most
REPEATS_REMEMBERED = timedelta(days=90)

_model = PlackettLuce()


class Entrant(NamedTuple):
    player_id: UUID
    rank: int  # 1 for a winner
    may_gain: bool


def rate(entrants: Sequence[Entrant], now: datetime) -> list[tuple[int, int]]:
    """Update these players' ratings. Returns each one's shown rating, and by how much it changed."""
    ids, ranks = [each.player_id for each in entrants], [each.rank for each in entrants]
    # Locking by id keeps two matches that finish at once from deadlocking on shared players.
    locked = Player.objects.select_for_update(no_key=True, of=("self",)).filter(pk__in=ids).order_by("pk")
    by_id = {player.pk: player for player in locked}
    players = [by_id[player_id] for player_id in ids]
    teams = [[_model.rating(player.rating_mu, player.rating_sigma)] for player in players]
    teams = _model.rate(teams, ranks=[float(rank) for rank in ranks])
    changes = []
    for entrant, player, (new,), weight in zip(entrants, players, teams, _weights(entrants, now), strict=True):
        before = _shown(player.rating_mu, player.rating_sigma)
        mu = player.rating_mu + weight * (new.mu - player.rating_mu)
        sigma = player.rating_sigma + weight * (new.sigma - player.rating_sigma)
        may_fall = entrant.rank > 1
        may_rise = entrant.may_gain and (entrant.rank == 1 or entrant.rank < max(ranks))
        if may_fall if _shown(mu, sigma) < before else may_rise:
            player.rating_mu, player.rating_sigma = mu, sigma
        after = _shown(player.rating_mu, player.rating_sigma)
        player.rating = None if player.deleted_at else after
        player.rated_matches += 1
        player.on_leaderboard |= player.rated_matches >= MATCHES_FOR_LEADERBOARD
        changes.append((after, after - before))
    Player.objects.bulk_update(players, ["rating_mu", "rating_sigma", "rating", "rated_matches", "on_leaderboard"])
    return changes


def _shown(mu: float, sigma: float) -> int:
    return round(BASE + POINTS_PER_ORDINAL * _model.rating(mu, sigma).ordinal())


def _weights(entrants: Sequence[Entrant], now: datetime) -> list[float]:
    """How much the match counts for each: less for every time that two of them lately finished in the same order."""
    ranks = {each.player_id: each.rank for each in entrants}
    lately = Seat.objects.filter(
        player__in=list(ranks),
        rank__isnull=False,
        rating_after__isnull=False,
        match__ended_at__gte=now - REPEATS_REMEMBERED,
    )
    tables: dict[UUID, dict[UUID, int]] = defaultdict(dict)
    for match_id, player_id, rank in lately.values_list("match", "player", "rank"):
        tables[match_id][player_id] = rank or 0
    repeats = Counter(
        (one, other)
        for then in tables.values()
        for one, other in permutations(then, 2)
        if _order(then[one], then[other]) == _order(ranks[one], ranks[other])
    )
    return [fmean(REPEAT_WEIGHT ** repeats[one, other] for other in ranks if other != one) for one in ranks]


def _order(one: int, other: int) -> int:
    return (one > other) - (one < other)
