from collections import Counter
from itertools import combinations
from random import Random

import pytest

from games.tournaments.pairing import league, repeats, search, swiss_round


@pytest.fixture(autouse=True)
def short_searches(monkeypatch):
    monkeypatch.setattr(search, "MOST_SWAPS_WEIGHED", 10_000)


def pairs(tables):
    return [pair for table in tables for pair in combinations(sorted(table), 2)]


def assert_well_seated(tables, players, size):
    assert sorted(player for table in tables for player in table) == list(range(players))
    sizes = [len(table) for table in tables if len(table) > 1]
    assert max(sizes) <= size
    assert max(sizes) - min(sizes) <= 1
    assert len(tables) - len(sizes) == (size == 2 and players % 2)


def assert_byes_go_round(rounds, players):
    had = Counter(dict.fromkeys(range(players), 0))
    for tables in rounds:
        had.update(table[0] for table in tables if len(table) == 1)
        assert max(had.values()) - min(had.values()) <= 1


@pytest.mark.parametrize("seed", range(25))
def test_everyone_is_seated_once_a_round_at_even_tables(seed):
    rng = Random(seed)
    players, size, count = rng.randint(2, 24), rng.choice([2, 2, 3, 4, 5, 6]), rng.randint(1, 8)
    blocked = [tuple(rng.sample(range(players), 2)) for _ in range(2)]
    swiss = []
    for _ in range(count):
        byes = [table[0] for tables in swiss for table in tables if len(table) == 1]
        met = [pair for tables in swiss for pair in pairs(tables)]
        swiss.append(swiss_round(players, size, met=met, byes=byes, blocked=blocked))
    for rounds in (swiss, league(players, size, count, blocked=blocked)):
        assert len(rounds) == count
        assert_byes_go_round(rounds, players)
        for tables in rounds:
            assert_well_seated(tables, players, size)


@pytest.mark.parametrize(
    ("players", "size", "rounds"), [(16, 4, 5), (9, 3, 4), (25, 5, 6), (32, 4, 8), (7, 2, 7), (10, 2, 9), (100, 4, 10)]
)
def test_a_league_has_no_repeat_where_none_is_needed(players, size, rounds):
    assert repeats(league(players, size, rounds, blocked=[(0, 1)])) == 0


def test_a_double_league_has_everyone_meet_twice():
    assert set(Counter(pair for tables in league(16, 4, 10) for pair in pairs(tables)).values()) == {2}


@pytest.mark.parametrize(("players", "size", "rounds"), [(16, 4, 3), (8, 2, 4), (30, 3, 5)])
def test_a_league_keeps_blocked_pairs_apart_where_that_costs_no_repeat(players, size, rounds):
    blocked = pairs(league(players, size, rounds)[0])[::4][:2]
    schedule = league(players, size, rounds, blocked=blocked)
    assert (repeats(schedule), set(blocked) & {pair for tables in schedule for pair in pairs(tables)}) == (0, set())


def test_swiss_goes_by_standing_and_moves_people_no_further_than_it_must():
    assert swiss_round(7, 4) == [[0, 1, 2, 3], [4, 5, 6]]
    assert swiss_round(7, 2, met=[(0, 1)], byes=[6]) == [[0, 2], [1, 3], [4, 6], [5]]


def seatings(players, size):
    if not players:
        yield []
    for rest in combinations(players[1:], size - 1) if players else ():
        for others in seatings([each for each in players[1:] if each not in rest], size):
            yield [[players[0], *rest], *others]


@pytest.mark.parametrize("seed", range(20))
def test_no_swiss_round_could_have_fewer_repeats_or_at_that_fewer_blocked_pairs(seed):
    rng = Random(seed)
    players, size = rng.choice([(8, 2), (10, 2), (9, 3), (8, 4)])
    everyone = list(combinations(range(players), 2))
    met, blocked = set(rng.sample(everyone, len(everyone) * rng.randint(2, 7) // 10)), set(rng.sample(everyone, 4))

    def faults(tables):
        return len(met.intersection(pairs(tables))), len(blocked.intersection(pairs(tables)))

    best = min(map(faults, seatings(list(range(players)), size)))
    assert faults(swiss_round(players, size, met=met, blocked=blocked)) == best
