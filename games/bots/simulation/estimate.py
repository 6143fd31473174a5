"""About how many days a match will take, quickly enough to answer a form: a few partijas stand for all of them."""

from functools import lru_cache
from random import Random
from statistics import median

from msgspec.structs import replace

from games.bots.simulation.pace import Ending, Habits, SlowTable
from games.engine import Rules

SAMPLED_MOVES = 1500
DRAWN_MATCHES = 31


def estimate_days(rules: Rules, *, seats: int, people: int) -> float:
    endings = _sample(replace(rules, target=10_000, max_partijas=None), seats, people)
    rng = Random(0)
    partijas = median(_partijas_in_a_match(rules, endings, rng) for _ in range(DRAWN_MATCHES))
    return partijas * endings[-1].day / len(endings)


@lru_cache(maxsize=512)
def _sample(rules: Rules, seats: int, people: int) -> list[Ending]:
    return SlowTable(rules, Random(0), seats=seats, people=people, habits=Habits()).play(SAMPLED_MOVES)


def _partijas_in_a_match(rules: Rules, endings: list[Ending], rng: Random) -> int:
    scores, played = [0] * len(endings[0].points), 0
    while max(scores) < rules.target and played != (rules.max_partijas or 500):
        # In so small a sample one seat may have had all the luck, so the points go to the seats by lot.
        points = rng.sample(rng.choice(endings).points, len(scores))
        scores, played = [score + gain for score, gain in zip(scores, points, strict=True)], played + 1
    return played
