"""Ratings by openskill. They change in the transaction that finishes the match, hence exactly once."""

from collections.abc import Sequence
from uuid import UUID

from openskill.models import PlackettLuce

from games import engine
from players.models import Player

BASE = 1000
POINTS_PER_ORDINAL = 40

_model = PlackettLuce()


def rate(player_ids: Sequence[UUID], state: engine.State) -> dict[int, int]:
    """Update the ratings of a finished match's players, given by seat, and return each seat's new one."""
    assert state.result is not None
    # Locking by id keeps two matches that finish at once from deadlocking on shared players.
    locked = Player.objects.select_for_update(no_key=True, of=("self",)).filter(pk__in=player_ids).order_by("pk")
    by_id = {player.pk: player for player in locked}
    players = [by_id[player_id] for player_id in player_ids]
    ranks = [
        0.0 if seat in state.result.winners else 1.0 if playing else 2.0 for seat, playing in enumerate(state.playing)
    ]
    teams = _model.rate([[_model.rating(player.rating_mu, player.rating_sigma)] for player in players], ranks=ranks)
    shown = {}
    for seat, (player, (rating,)) in enumerate(zip(players, teams, strict=True)):
        player.rating_mu, player.rating_sigma = rating.mu, rating.sigma
        shown[seat] = round(BASE + POINTS_PER_ORDINAL * rating.ordinal())
        player.rating = None if player.deleted_at else shown[seat]
        player.rated_matches += 1
    Player.objects.bulk_update(players, ["rating_mu", "rating_sigma", "rating", "rated_matches"])
    return shown
