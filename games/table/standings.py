"""What a finished match counts as for each seat: the cards decide, but those who stayed come before those who left."""

from collections.abc import Sequence
from typing import Literal

from msgspec import Struct

from games.engine import State


class Standing(Struct, frozen=True):
    """Equal seats share a `rank`, from 1. `rating_change` is null for a seat that was not rated.

    `outcome` is null for an absent seat that was left with the match, but had no real part in it; and for all
    seats if they were level when the time was up.
    """

    seat: int
    rank: int
    outcome: Literal["won", "lost"] | None
    rating_change: int | None


def winners(state: State, absent: Sequence[bool]) -> list[int]:
    assert state.result is not None
    if state.result.reason in ("last_seat", "conceded"):  # an absent player could still have come back
        return list(state.result.winners)
    stayed = [seat for seat, playing in enumerate(state.playing) if playing and not absent[seat]]
    best = min((_behind(state, seat) for seat in stayed), default=0)
    by_the_cards = [seat for seat in state.result.winners if seat in stayed]
    return by_the_cards or [seat for seat in stayed if _behind(state, seat) == best]


def ranks(state: State, absent: Sequence[bool]) -> list[int]:
    """The winners, then the others who stayed by their scores, then the absent, then those who resigned."""
    won = winners(state, absent)
    keys = [
        (0, 0) if seat in won else (3, 0) if not playing else (2, 0) if absent[seat] else (1, _behind(state, seat))
        for seat, playing in enumerate(state.playing)
    ]
    return [1 + sum(other < key for other in keys) for key in keys]


def _behind(state: State, seat: int) -> int:
    return state.scores[seat] if state.rules.scoring == "penalty" else -state.scores[seat]
