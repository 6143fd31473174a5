"""Who sits with whom in a tournament. Pure, and the same for the same input. Players are numbered from 0."""

from games.tournaments.pairing.formats import league, repeats, swiss_round
from games.tournaments.pairing.search import Pair, Round

__all__ = ["Pair", "Round", "league", "repeats", "swiss_round"]
