"""Who is to sit with whom. Arithmetic only."""

from collections.abc import Container, Iterable, Iterator
from dataclasses import dataclass
from uuid import UUID

from games.matchmaking.paces import TERMS

FIRST_GAP = 100
MOST_DOUBLINGS = 10  # by then no two ratings are too far apart


@dataclass(slots=True, eq=False)
class Seeker:
    seek_id: UUID
    player_id: UUID
    size: int
    pace: str
    preset: str
    rating: int
    waited: float
    takes_bots: bool
    # The nearest in rating, of those who want the same and have no table yet.
    below: "Seeker | None" = None
    above: "Seeker | None" = None
    seated: bool = False

    @property
    def gap(self) -> float:
        """How far from this one's rating the others may be."""
        return FIRST_GAP * 2 ** min(self.waited / TERMS[self.pace].gap_doubles_every, MOST_DOUBLINGS)


def tables(seekers: Iterable[Seeker], apart: Container[frozenset[UUID]]) -> Iterator[list[Seeker]]:
    """Live ones first, and then whoever has waited longest. Bots are to fill a table that is short of its size."""
    in_line = sorted(seekers, key=lambda seeker: (seeker.pace != "live", -seeker.waited))
    _link(in_line)
    for first in in_line:
        if first.seated:
            continue
        table = _company(first, apart)
        if len(table) < first.size:
            if not first.takes_bots:
                continue
            table = [each for each in table if each.takes_bots]
        for seeker in table:
            _unlink(seeker)
        yield table


def _company(first: Seeker, apart: Container[frozenset[UUID]]) -> list[Seeker]:
    table = [first]
    for other in _nearest(first):
        if all(
            each.player_id != other.player_id and frozenset((each.player_id, other.player_id)) not in apart
            for each in table
        ):
            table.append(other)
            if len(table) == first.size:
                break
    return table


def _nearest(first: Seeker) -> Iterator[Seeker]:
    below, above, rating, gap = first.below, first.above, first.rating, first.gap
    while True:
        down = rating - below.rating if below else float("inf")
        up = above.rating - rating if above else float("inf")
        if below and down <= min(up, gap):
            yield below
            below = below.below
        elif above and up <= gap:
            yield above
            above = above.above
        else:
            return


def _link(in_line: list[Seeker]) -> None:
    highest: dict[tuple[int, str, str], Seeker] = {}
    for seeker in sorted(in_line, key=lambda each: each.rating):
        wish = seeker.size, seeker.pace, seeker.preset
        seeker.below, highest[wish] = highest.get(wish), seeker
        if seeker.below:
            seeker.below.above = seeker


def _unlink(seeker: Seeker) -> None:
    seeker.seated = True
    if seeker.below:
        seeker.below.above = seeker.above
    if seeker.above:
        seeker.above.below = seeker.below
