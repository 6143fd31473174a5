"""What a table's result is worth in a tournament, or in a club's season."""

from collections.abc import Sequence

from games.engine import State

WIN = 6.0


def points_of(state: State, absent: Sequence[bool], *, as_a_draw: bool = False) -> list[float]:
    """6 × (the seats beaten + half of those tied) ÷ (seats − 1). An absent or resigned seat is last, with 0."""
    sign = 0 if as_a_draw else -1 if state.rules.scoring == "penalty" else 1
    stayed = {seat: sign * score for seat, score in enumerate(state.scores) if state.playing[seat] and not absent[seat]}
    others = len(state.scores) - 1

    def earned(own: int) -> float:
        ahead, level = sum(each > own for each in stayed.values()), sum(each == own for each in stayed.values()) - 1
        return WIN * (others - ahead - level / 2) / others

    return [earned(stayed[seat]) if seat in stayed else 0.0 for seat in range(len(state.scores))]
