"""What each network is fitted on."""

from typing import NamedTuple

from games.bots import Level
from games.engine import resolve_rules
from tests.training.model import Lineup


class Course(NamedTuple):
    lineups: list[Lineup]  # played in turn
    partijas: int
    first_rate: float = 0.015  # of learning


def _against(preset: str, *tables: str, **overrides: object) -> list[Lineup]:
    levels: dict[str, Level] = {"e": "easy", "n": "normal"}
    return [Lineup(resolve_rules(preset, overrides), tuple(levels[letter] for letter in table)) for table in tables]


# A letter for each opponent: e is `easy`, n is `normal`.
COURSES = {
    "duel_going_out": Course(
        _against("uno13", "n", "e", "e", max_partijas=1) + _against("classic", "e", "n", max_partijas=1), 500_000
    ),
    "duel_penalty": Course(
        _against("uno13", "n", "n", "e", "n", "e") + _against("classic", "n", scoring="penalty"), 300_000
    ),
    "duel_winner_collects": Course(
        _against("classic", "n", "e") + _against("uno13", "n", scoring="winner_collects"), 300_000
    ),
    "crowd_going_out": Course(
        _against("uno13", "nnn", "nn", "nen", "nnnnnn", max_partijas=1) + _against("classic", "nnn", max_partijas=1),
        400_000,
    ),
    "crowd_penalty": Course(
        _against("uno13", *["nnn"] * 28, "nn", "nen", "nnnnnnn") + _against("classic", "nnn", scoring="penalty"),
        8_000_000,
        first_rate=0.006,
    ),
    "crowd_winner_collects": Course(
        _against("classic", "nnn", "nn", "nen", "nnnnnn") + _against("uno13", "nnn", scoring="winner_collects"), 400_000
    ),
}
