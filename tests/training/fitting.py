"""A course, round by round: the learner takes ever smaller steps, and tries ever fewer moves that it thinks poor."""

from collections.abc import Iterator
from random import Random

from tests.training.courses import Course
from tests.training.model import Learner, Outcome

ROUNDS = 40
FIRST_TEMPERATURE, LAST_TEMPERATURE = 2.5, 0.7
EXAM = 0.06  # its partijas, as a share of the course's


def fit(learner: Learner, course: Course, rng: Random) -> Iterator[Outcome]:
    for done in range(ROUNDS):
        temperature = FIRST_TEMPERATURE * (LAST_TEMPERATURE / FIRST_TEMPERATURE) ** (done / (ROUNDS - 1))
        rate = course.first_rate * (1 - done / ROUNDS)
        yield learner.play(
            course.lineups, course.partijas // ROUNDS, rng.getrandbits(64), rate=rate, temperature=temperature
        )


def examine(learner: Learner, course: Course, rng: Random) -> Outcome:
    """Its best play, by the weights as the bot gets them, in fresh matches of the first lineup."""
    examinee = Learner(rng)
    examinee.weights = learner.weights
    return examinee.play(course.lineups[:1], round(EXAM * course.partijas), rng.getrandbits(64))
