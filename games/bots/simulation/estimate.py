"""About how many days a match will take, quickly enough to answer a form: a few partijas stand for all of them."""

from collections.abc import Callable
from random import Random
from statistics import median

from msgspec.structs import replace

from games.bots.simulation.pace import Ending, Habits, SlowTable
from games.engine import Rules

SAMPLED_MOVES = 4000
DRAWN_MATCHES = 31
LONGEST_DRAWN = 20  # partijas
MOST_SAMPLES_KEPT = 512

_samples: dict[tuple[Rules, int, int], list[Ending]] = {}


def estimate_days(
    rules: Rules, *, seats: int, people: int, before_sampling: Callable[[], None] = lambda: None
) -> float:
    """Sampling costs a third of a second, once for each kind of table. `before_sampling` may refuse that by raising."""
    endless = replace(rules, target=10_000, max_partijas=None)
    if (endings := _samples.get((endless, seats, people))) is None:
        before_sampling()
        endings = SlowTable(endless, Random(0), seats=seats, people=people, habits=Habits()).play(SAMPLED_MOVES)
        if len(_samples) >= MOST_SAMPLES_KEPT:
            _samples.clear()
        _samples[endless, seats, people] = endings
    rng = Random(0)
    partijas = median(_partijas_in_a_match(rules, endings, rng) for _ in range(DRAWN_MATCHES))
    return partijas * endings[-1].day / len(endings)


def _partijas_in_a_match(rules: Rules, endings: list[Ending], rng: Random) -> float:
    scores, played = [0] * len(endings[0].points), 0
    while max(scores) < rules.target and played < LONGEST_DRAWN:
        # In so small a sample one seat may have had all the luck, so the points go to the seats by lot.
        points = rng.sample(rng.choice(endings).points, len(scores))
        scores, played = [score + gain for score, gain in zip(scores, points, strict=True)], played + 1
    at_that_rate = played * max(1, rules.target / max(1, *scores))
    return min(at_that_rate, rules.max_partijas or at_that_rate)
