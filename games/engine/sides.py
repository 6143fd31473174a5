"""Who is on whose side. Without `partners`, each seat is a side of its own."""

from collections.abc import Sequence

from games.engine.rules import Rules

FEWEST_WITH_PARTNERS = 4


def sides_of(rules: Rules, seats: int) -> tuple[int, ...]:
    """Each seat's side. Partners sit opposite."""
    return tuple(range(seats // 2)) * 2 if rules.partners else tuple(range(seats))


def together(rules: Rules, seats: int, one: int, other: int) -> bool:
    return one == other or (rules.partners and abs(one - other) * 2 == seats)


def can_be_seated(rules: Rules, seats: int) -> bool:
    return not rules.partners or (seats >= FEWEST_WITH_PARTNERS and seats % 2 == 0)


def seating(wishes: Sequence[int | None]) -> tuple[int, ...]:
    """For each seat, the position in `wishes` of the one who takes it. At most two wish for any one side.

    A side that fewer players than were expected no longer have is wished for in vain, but its two still sit together.
    """
    half = len(wishes) // 2
    seats: list[int | None] = [None] * len(wishes)
    groups = {side: [at for at, wish in enumerate(wishes) if wish == side] for side in wishes if side is not None}
    for side in sorted(groups, key=lambda side: (-len(groups[side]), side >= half)):
        empty = [each for each in range(half) if seats[each] is None]
        if empty:
            taken = side if side in empty else next((each for each in empty if each not in groups), empty[0])
            pair = (
                (taken, taken + half) if groups[side][0] == 0 else (taken + half, taken)
            )  # seat 0 is left for the host
            for seat, at in zip(pair, groups[side], strict=False):
                seats[seat] = at
    others = (at for at in range(len(wishes)) if at not in seats)
    return tuple(next(others) if at is None else at for at in seats)
