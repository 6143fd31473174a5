"""Improves a seating by swapping two players within a round: fewest repeats first, then blocks, then standing."""

from collections.abc import Collection, Iterable
from itertools import combinations
from random import Random

Pair = tuple[int, int]
Round = list[list[int]]

REPEAT, BLOCK = 10**13, 10**9  # each outweighs all that the lesser aims can add up to
MOST_SWAPS_WEIGHED = 200_000
SWAPS_WEIGHED_A_SEAT = 4000
NEARBY = 120  # more players than anybody can have met
WORSE_SWAPS = 0.05  # taken now and then, to get out of a seating that no single swap improves


class Search:
    def __init__(
        self,
        rounds: list[Round],
        players: int,
        *,
        met: Iterable[Pair] = (),
        blocked: Collection[Pair] = (),
        by_standing: bool = False,
    ) -> None:
        self._rounds, self._by_standing, self._rng = rounds, by_standing, Random(0)
        # What one more meeting of each pair would cost. It rises with each, which spreads the repeats that must be.
        self._price = [[0] * players for _ in range(players)]
        self._tables = [{player: table for table in tables if len(table) > 1 for player in table} for tables in rounds]
        for pair in {tuple(sorted(pair)) for pair in blocked}:
            self._add(pair[0], pair[1:], BLOCK)
        for one, other in (*met, *(pair for tables in rounds for table in tables for pair in combinations(table, 2))):
            self._add(one, [other], REPEAT)
        self._budget = min(MOST_SWAPS_WEIGHED, SWAPS_WEIGHED_A_SEAT * players * len(rounds))

    def run(self) -> list[Round]:
        best, above_best = self._copy(), 0.0
        while self._budget > 0 and (troubled := [each for each in self._seats() if self._is_troubled(*each)]):
            self._rng.shuffle(troubled)
            for tables, player in troubled:
                if self._budget > 0 and self._is_troubled(tables, player):
                    cost, other = self._best_swap(tables, player)
                    if cost >= BLOCK / 2 and self._rng.random() >= WORSE_SWAPS:
                        continue
                    if cost > 0 and above_best < 0:
                        best, above_best = self._copy(), 0
                    self._swap(tables, player, other)
                    above_best += cost
        return self._copy() if above_best < 0 else best

    def _seats(self) -> list[tuple[dict[int, list[int]], int]]:
        return [(tables, player) for tables in self._tables for player in tables]

    def _is_troubled(self, tables: dict[int, list[int]], player: int) -> bool:
        return any(self._price[player][other] > REPEAT for other in tables[player])

    def _best_swap(self, tables: dict[int, list[int]], player: int) -> tuple[float, int]:
        near = range(max(0, player - NEARBY), player + NEARBY) if len(tables) > NEARBY else tables
        others = [other for other in near if other in tables and tables[other] is not tables[player]]
        self._budget -= len(others) + 1
        self._rng.shuffle(others)
        # Now and then any swap at all, or the search would go to and fro between two seatings.
        weighed = others[:1] if self._rng.random() < WORSE_SWAPS and len(tables) <= NEARBY else others
        costs = ((self._cost(tables, player, other), other) for other in weighed)
        return min(costs, key=lambda each: each[0], default=(0, player))

    def _cost(self, tables: dict[int, list[int]], one: int, other: int) -> float:
        here, there, ones, others = tables[one], tables[other], self._price[one], self._price[other]
        cost: float = sum([others[stays] - ones[stays] + REPEAT for stays in here if stays != one])
        cost += sum([ones[stays] - others[stays] + REPEAT for stays in there if stays != other])
        if self._by_standing:  # the change in the tables' squared distances from their mean standings
            step = other - one
            cost -= step * (2 * sum(here) + step) / len(here) + step * (step - 2 * sum(there)) / len(there)
        return cost

    def _swap(self, tables: dict[int, list[int]], one: int, other: int) -> None:
        if one == other:
            return
        for leaves, comes, table in ((one, other, tables[one]), (other, one, tables[other])):
            table.remove(leaves)
            self._add(leaves, table, -REPEAT)
            self._add(comes, table, REPEAT)
            table.append(comes)
        tables[one], tables[other] = tables[other], tables[one]

    def _add(self, player: int, others: Iterable[int], amount: int) -> None:
        for other in others:
            self._price[player][other] += amount
            self._price[other][player] += amount

    def _copy(self) -> list[Round]:
        return [sorted(map(sorted, tables), key=lambda table: (len(table) == 1, table)) for tables in self._rounds]
