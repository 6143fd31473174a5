"""Policy iteration: play a round, then fit each weight to how much better than foreseen the tried moves turned out."""

from collections.abc import Iterator
from random import Random

import numpy as np

from games.bots.weights import Weights
from tests.training import model
from tests.training.courses import Course, guessed
from tests.training.critic import Critic

FIRST_TEMPERATURE, LAST_TEMPERATURE = 1.8, 0.6
PULL_OF_A_GUESS = 40  # the ridge: how much evidence it takes to move a weight from where it started
SAMPLED_CHOICES = 12_000


def fit(course: Course, rng: Random) -> Iterator[tuple[Weights, float]]:
    """After each round, the weights and the share of that round's matches in which the learner had the best score."""
    weights = start = np.array(guessed(), dtype=float)
    critic, pull = Critic(), PULL_OF_A_GUESS * np.eye(start.size)
    matrix, vector = np.zeros_like(pull), np.zeros(start.size)
    for done, temperature in enumerate(np.geomspace(FIRST_TEMPERATURE, LAST_TEMPERATURE, course.rounds)):
        # Early rounds are short: they only have to find the way.
        partijas = course.last_round * (done + 1) // course.rounds
        played = model.play(course.lineups, partijas, weights, temperature, rng.getrandbits(64))
        keep = done / (done + 1)  # so a partija counts in proportion to its round's number
        stakes = np.repeat(played.stakes, played.lengths)[played.chosen_at]
        expected = np.einsum("ij,ij->i", played.departures @ weights, played.situations)
        errors = critic.surprises(played, keep)[played.chosen_at] - expected
        slope = played.departures.T @ (played.situations * (stakes * errors)[:, None])
        curvature = _curvature(played, stakes)
        matrix, vector = keep * matrix + curvature, keep * vector + curvature @ weights.ravel() + slope.ravel()
        solved = np.linalg.solve(matrix + pull, vector + pull @ start.ravel())
        # Rounding keeps a processor's last digits from changing the next round's games. Adding 0 turns -0 into 0.
        weights = solved.reshape(start.shape).round(2) + 0
        yield weights.tolist(), played.best_scores


def _curvature(played: model.Played, stakes: np.ndarray) -> np.ndarray:
    """The matrix of the normal equations. It is dear and only sets the length of a step, so a sample will do."""
    stride = max(len(stakes) // SAMPLED_CHOICES, 1)
    situations = played.situations[::stride] * np.sqrt(stride * stakes[::stride, None])
    terms = np.einsum("ij,ik->ijk", played.departures[::stride], situations).reshape(len(situations), -1)
    return terms.T @ terms
