"""The two formats. Each lays out a good first try, which `search` then improves. A table of one is a bye."""

from collections import Counter
from collections.abc import Collection, Iterable, Sequence
from itertools import combinations, pairwise
from math import ceil

from games.tournaments.pairing.search import Pair, Round, Search

# The polynomials of the fields with 4, 8 and 16 elements, where arithmetic modulo the number of tables would repeat.
_POLYNOMIALS = {4: 0b111, 8: 0b1011, 16: 0b10011}


def swiss_round(
    players: int, table_size: int, *, met: Iterable[Pair] = (), byes: Sequence[int] = (), blocked: Collection[Pair] = ()
) -> Round:
    """Players are numbered by standing, the leader first. `met` has a pair for each earlier meeting, and `byes` a
    player for each earlier bye."""
    seated, bye = list(range(players)), []
    if table_size == 2 and players % 2:
        had = Counter(byes)
        bye = [[min(reversed(seated), key=had.__getitem__)]]
        seated.remove(bye[0][0])
    tables = ceil(len(seated) / table_size)
    # Rounding up puts the larger tables first.
    starts = [ceil(number * len(seated) / tables) for number in range(tables + 1)] if seated else []
    by_standing = [seated[start:end] for start, end in pairwise(starts)]
    return Search([by_standing], players, met=met, blocked=blocked, by_standing=True).run()[0] + bye


def league(players: int, table_size: int, rounds: int, *, blocked: Collection[Pair] = ()) -> list[Round]:
    lay_out = _circle if table_size == 2 else _slopes
    return Search([lay_out(players, table_size, number) for number in range(rounds)], players, blocked=blocked).run()


def repeats(rounds: Iterable[Round]) -> int:
    """The meetings of two players who had met before."""
    meetings = Counter(pair for tables in rounds for table in tables for pair in combinations(sorted(table), 2))
    return meetings.total() - len(meetings)


def _circle(players: int, table_size: int, number: int) -> Round:
    """The round robin's circle method. With an odd number, whoever would meet the fixed player has the bye."""
    ring = players - 1 + players % 2
    tables = [[(number + step) % ring, (number - step) % ring] for step in range(1, ring // 2 + 1)]
    return [*tables, [number % ring] if players % 2 else [number % ring, ring]]


def _slopes(players: int, table_size: int, number: int) -> Round:
    """The players stand in a grid with a row for each table, and a round's tables are its lines of one slope.

    In a field, lines of different slopes share one point, so nobody meets twice. A square grid also has its columns.
    """
    rows = ceil(players / table_size)
    slope = number % (rows + (players == rows * rows))
    tables: Round = [[] for _ in range(rows)]
    for player in range(players):
        column, row = divmod(player, rows)
        tables[column if slope == rows else _on_the_line(row, slope, column % rows, rows)].append(player)
    return tables


def _on_the_line(row: int, slope: int, column: int, rows: int) -> int:
    if rows not in _POLYNOMIALS:
        return (row + slope * column) % rows
    for bit in range(column.bit_length()):
        row ^= slope * (column >> bit & 1)
        slope = slope << 1 ^ _POLYNOMIALS[rows] * (slope << 1 >= rows)
    return row
