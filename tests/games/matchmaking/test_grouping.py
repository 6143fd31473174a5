import random
from itertools import combinations
from uuid import UUID

from games.matchmaking.grouping import Seeker, tables


def test_tables_keep_every_condition_and_leave_no_two_who_suit_each_other():
    chance, made = random.Random(13), 0
    for _ in range(200):
        players = [UUID(int=number) for number in range(12)]
        apart = {frozenset(chance.sample(players, 2)) for _ in range(10)}
        seekers = [
            Seeker(
                UUID(int=number),
                chance.choice(players),
                chance.choice([2, 2, 4]),
                chance.choice(["live", "daily"]),
                "uno13",
                chance.randrange(700, 1500),
                chance.uniform(0, 15),
                chance.random() < 0.1,
            )
            for number in range(30)
        ]

        def suit(one, other, apart=apart):
            pair = frozenset((one.player_id, other.player_id))
            return (one.size, one.pace) == (other.size, other.pace) and len(pair) == 2 and pair not in apart

        found = list(tables(seekers, apart))
        seated = [each for table in found for each in table]
        made += len(found)
        assert len(seated) == len(set(seated))
        for table in found:
            assert all(suit(*pair) for pair in combinations(table, 2))
            assert all(abs(each.rating - table[0].rating) <= table[0].gap for each in table)
            assert len(table) == table[0].size or all(each.takes_bots for each in table)
        left = [each for each in seekers if each not in seated]
        assert not any(each.takes_bots for each in left)
        for one, other in combinations([each for each in left if each.size == 2], 2):
            assert not suit(one, other) or abs(one.rating - other.rating) > max(one.gap, other.gap)
    assert made > 1000
