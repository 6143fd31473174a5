"""What each table of weights is fitted on, and where it starts."""

from typing import NamedTuple

from games.bots import Level
from games.bots.outlook import Outlook
from games.bots.weights import Situation, Weights
from games.engine import resolve_rules
from tests.training.model import Lineup

# Guesses at what a part is worth in any situation, in points. Every other weight starts at 0.
GUESSES = {
    "wild": -5,
    "draw4": -5,
    "twin": 4,
    "holds_back": -4,
    "waits": -4,
    "suspect_bluff": -8,
    "answered": -4,
    "hits": 4,
    "swapped": 4,
    "threat": -4,
    "stuck": 3,
    "needs_wild": 2,
    "can_reply": 2,
    "follows": 2,
    "goes_out": 60,
    "in_color": 1,
    "colors": -1,
}


class Course(NamedTuple):
    lineups: list[Lineup]  # played in turn
    rounds: int
    last_round: int  # its partijas; the rounds grow evenly to this


def guessed() -> Weights:
    return [[GUESSES.get(part, 0)] + [0] * (len(Situation._fields) - 1) for part in Outlook._fields]


def _against(preset: str, *tables: str, **overrides: object) -> list[Lineup]:
    levels: dict[str, Level] = {"e": "easy", "n": "normal"}
    return [Lineup(resolve_rules(preset, overrides), tuple(levels[letter] for letter in table)) for table in tables]


# A letter for each opponent: e is `easy`, n is `normal`.
COURSES = {
    "duel_going_out": Course(
        _against("uno13", "e", "n", "e", max_partijas=1) + _against("classic", "e", "n", max_partijas=1), 20, 30_000
    ),
    "duel_penalty": Course(_against("uno13", "n", "n", "e"), 15, 20_000),
    "duel_winner_collects": Course(
        _against("classic", "n", "e") + _against("uno13", "n", scoring="winner_collects"), 15, 16_000
    ),
    "crowd_going_out": Course(
        _against("uno13", "nnn", "nn", "nen", max_partijas=1) + _against("classic", "nnn", max_partijas=1), 15, 25_000
    ),
    "crowd_penalty": Course(_against("uno13", *["nnn"] * 9, "nn", "nen", "nnnnn"), 36, 66_000),
    "crowd_winner_collects": Course(
        _against("classic", "nnn", "nn", "nen") + _against("uno13", "nnn", scoring="winner_collects"), 15, 25_000
    ),
}
