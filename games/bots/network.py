"""A small neural network, which gives each move its worth in points.

A layer's numbers lie side by side in the lanes of one long integer, so one multiplication weighs an input for every
unit. That is several times as quick as a loop, and spares the server a numerical library.
"""

from collections.abc import Iterable, Sequence
from itertools import compress
from operator import mul
from struct import Struct

import msgspec

POINTS_A_UNIT = 3
ONE = 1000  # weights are whole thousandths
_STEPS = 4096  # and inputs are rounded to so many steps, which leaves a lane room for sums up to 524
_LANE = 32  # bits
_DROPPED = 10  # the low bits of a sum, without which it is about as fine as an input again

Rows = list[list[int]]


class Weights(msgspec.Struct, frozen=True):
    """A row for each input of a layer. The first input of all is always 1, which does for biases."""

    situation: Rows
    outlook: Rows
    second: Rows


class Network:
    """Two layers of rectified units. Half of the second speak for a move, and half against it."""

    def __init__(self, weights: Weights) -> None:
        self._situation, self._outlook, self._second = (
            [_packed(row) for row in rows] for rows in (weights.situation, weights.outlook, weights.second)
        )
        self._wide, self._narrow = _Layer(len(weights.second)), _Layer(len(weights.second[0]))

    def worths(self, situation: Sequence[float], outlooks: Iterable[Sequence[float]]) -> list[float]:
        sums = _change(self._situation, [0] * len(situation), situation)
        before: Sequence[float] = [0] * len(self._outlook)
        worths = []
        for outlook in outlooks:  # which are much alike, so each is weighed by how it differs from the last
            sums += _change(self._outlook, before, outlook)
            worths.append(self._worth(sums))
            before = outlook
        return worths

    def _worth(self, sums: int) -> float:
        wide = self._wide.units(sums)
        narrow = self._narrow.units(sum(map(mul, compress(self._second, wide), filter(None, wide))))
        half = len(narrow) // 2
        return POINTS_A_UNIT * (sum(narrow[:half]) - sum(narrow[half:])) / _STEPS * ((1 << _DROPPED) / ONE) ** 2


class _Layer:
    def __init__(self, size: int) -> None:
        self._lanes, self._top_bits = Struct(f"<{size}I"), _packed([1 << _LANE - 1] * size)

    def units(self, sums: int) -> tuple[int, ...]:
        """Each lane's sum, or 0 for a negative one."""
        raised = sums + self._top_bits  # so no lane borrows from the next, and a negative one lacks its top bit
        positive = raised & self._top_bits
        kept_bits = positive - (positive >> _LANE - 1 - _DROPPED)
        return self._lanes.unpack(((raised & kept_bits) >> _DROPPED).to_bytes(self._lanes.size, "little"))


def _packed(row: Iterable[int]) -> int:
    return sum(number << _LANE * lane for lane, number in enumerate(row))


def _change(rows: list[int], before: Sequence[float], after: Sequence[float]) -> int:
    inputs = zip(rows, before, after, strict=True)
    return sum([row * round((new - old) * _STEPS) for row, old, new in inputs if new != old])
