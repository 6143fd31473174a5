from itertools import repeat
from operator import mul
from random import Random

import pytest

from games.bots.network import ONE, POINTS_A_UNIT, Network, Weights
from games.bots.weights import FITTED, fitted_weights

ROOM_IN_A_LANE = 524


def layer(rows, inputs):
    return [max(sum(map(mul, column, inputs)) / ONE, 0) for column in zip(*rows, strict=True)]


@pytest.mark.parametrize("seed", range(10))
def test_long_integers_give_what_plain_arithmetic_gives(seed):
    rng = Random(seed)

    def rows(count, width):
        return [[rng.randint(-2000, 2000) for _ in range(width)] for _ in range(count)]

    def parts(count):
        return [rng.choice([0, 1, rng.uniform(-4, 4)]) for _ in range(count)]

    weights = Weights(situation=rows(3, 8), outlook=rows(5, 8), second=rows(8, 6))
    situation, outlooks = parts(3), [parts(5) for _ in range(12)]
    units = [layer(weights.second, layer(weights.situation + weights.outlook, situation + each)) for each in outlooks]
    expected = [POINTS_A_UNIT * (sum(each[:3]) - sum(each[3:])) for each in units]
    assert Network(weights).worths(situation, outlooks) == pytest.approx(expected, abs=0.05)


@pytest.mark.parametrize("name", sorted(path.stem for path in FITTED.iterdir()))
def test_a_lane_has_room_for_a_committed_network_if_every_part_is_1_with_the_worst_sign(name):
    weights, sums = fitted_weights(name), repeat(1)
    for rows in (weights.situation + weights.outlook, weights.second):
        sums = layer([list(map(abs, row)) for row in rows], sums)
        assert max(sums) < ROOM_IN_A_LANE
