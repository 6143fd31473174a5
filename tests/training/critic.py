"""Foresees a partija's reward from all the hands, so that less luck is mistaken for skill. No bot ever asks it."""

import numpy as np

from tests.training.model import Played

# How much of a surprise is put down to the learner's turn before it: the lambda of TD(lambda).
CARRY = 0.75
RIDGE = 3
# A position costs far more to learn from than to play, so the critic studies only some of a round's.
SHARE_STUDIED, FEWEST_STUDIED = 0.04, 4000


class Critic:
    """A quadratic form in the numbers that describe a position, fitted by least-squares TD(lambda)."""

    def __init__(self) -> None:
        self._matrix = self._vector = 0.0

    def surprises(self, played: Played, keep: float) -> np.ndarray:
        """How much better than foreseen things went after each position.

        The critic first learns from some of these partijas, and keeps the share `keep` of what it had learnt.
        """
        positions, ends = played.positions, np.cumsum(played.lengths)
        to_come = np.repeat(ends - 1, played.lengths) - np.arange(len(positions))
        outcomes = np.repeat(played.rewards, played.lengths) * CARRY**to_come
        stakes = np.repeat(played.stakes, played.lengths)
        studied = slice(ends[ends <= max(SHARE_STUDIED * len(positions), FEWEST_STUDIED)][-1])
        form = self._learn(positions[studied], to_come[studied], outcomes[studied], stakes[studied], keep)
        return outcomes - _foreseen(np.einsum("ij,ij->i", positions @ form, positions), to_come)

    def _learn(
        self, positions: np.ndarray, to_come: np.ndarray, outcomes: np.ndarray, stakes: np.ndarray, keep: float
    ) -> np.ndarray:
        first, second = np.triu_indices(positions.shape[1])
        terms = positions.take(first, axis=1) * positions.take(second, axis=1)
        weighted = terms.T * stakes
        self._matrix = keep * self._matrix + weighted @ _foreseen(terms, to_come)
        self._vector = keep * self._vector + weighted @ outcomes
        form = np.zeros((positions.shape[1],) * 2)
        form[first, second] = np.linalg.solve(self._matrix + RIDGE * np.eye(len(first)), self._vector)
        return form


def _foreseen(values: np.ndarray, to_come: np.ndarray) -> np.ndarray:
    """Each position's value, less the part of its lambda-return that the values of the later ones make up."""
    result = values.copy()
    for distance in range(1, to_come.max() + 1):
        at = np.flatnonzero(to_come == distance)
        result[at] += CARRY * result[at + 1] - values[at + 1]
    return result
