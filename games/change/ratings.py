"""Ratings by openskill. They change in the transaction that finishes the match, hence exactly once."""

from collections import Counter, defaultdict
from collections.abc import Sequence
from datetime import datetime, timedelta
from itertools import permutations
from statistics import fmean
from typing import NamedTuple
from uuid import UUID

from openskill.models import PlackettLuce, PlackettLuceRating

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
    side: int
    counts: bool  # if not, the player only weighs in as a partner, and is not rated


def rate(entrants: Sequence[Entrant], now: datetime) -> dict[UUID, tuple[int, int]]:
    """Update the ratings, each side as a team. Returns each rated player's shown rating, and by how much it changed."""
    ids = [each.player_id for each in entrants]
    # Locking by id keeps two matches that finish at once from deadlocking on shared players.
    locked = Player.objects.select_for_update(no_key=True, of=("self",)).filter(pk__in=ids).order_by("pk")
    players = {player.pk: player for player in locked}
    teams = [[each for each in entrants if each.side == side] for side in dict.fromkeys(each.side for each in entrants)]
    ranks, weights = [min(each.rank for each in team) for team in teams], _weights(entrants, now)
    before = [
        [_model.rating(players[each.player_id].rating_mu, players[each.player_id].rating_sigma) for each in team]
        for team in teams
    ]
    changes = {}
    for team, rank, ratings in zip(
        teams, ranks, _model.rate(before, ranks=[float(rank) for rank in ranks]), strict=True
    ):
        for entrant, new in zip(team, ratings, strict=True):
            if entrant.counts:
                may_rise = entrant.may_gain and (rank == 1 or rank < max(ranks))
                player, weight = players[entrant.player_id], weights[entrant.player_id]
                changes[player.pk] = _move(player, new, weight, may_rise=may_rise, may_fall=entrant.rank > 1)
    fields = ["rating_mu", "rating_sigma", "rating", "rated_matches", "on_leaderboard"]
    Player.objects.bulk_update(players.values(), fields)
    return changes


def _move(player: Player, new: PlackettLuceRating, weight: float, *, may_rise: bool, may_fall: bool) -> tuple[int, int]:
    before = _shown(player.rating_mu, player.rating_sigma)
    mu = player.rating_mu + weight * (new.mu - player.rating_mu)
    sigma = player.rating_sigma + weight * (new.sigma - player.rating_sigma)
    if may_fall if _shown(mu, sigma) < before else may_rise:
        player.rating_mu, player.rating_sigma = mu, sigma
    after = _shown(player.rating_mu, player.rating_sigma)
    player.rating = None if player.deleted_at else after
    player.rated_matches += 1
    player.on_leaderboard |= player.rated_matches >= MATCHES_FOR_LEADERBOARD
    return after, after - before


def _shown(mu: float, sigma: float) -> int:
    return round(BASE + POINTS_PER_ORDINAL * _model.rating(mu, sigma).ordinal())


def _weights(entrants: Sequence[Entrant], now: datetime) -> dict[UUID, float]:
    """How much the match counts for each: less for every time that two opponents lately finished in the same order."""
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
    return {
        one.player_id: fmean(
            REPEAT_WEIGHT ** repeats[one.player_id, other.player_id] for other in entrants if other.side != one.side
        )
        for one in entrants
    }


def _order(one: int, other: int) -> int:
    return (one > other) - (one < other)
