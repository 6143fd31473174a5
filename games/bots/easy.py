"""A random playable card. It never challenges, catches or jumps in."""

from random import Random

from games.engine import SeatMove, SeatView


def choose(view: SeatView, rng: Random) -> SeatMove | None:
    if view.seat != view.turn:
        return None
    # The card first, then its colour or target: a wild is listed four times, and is no likelier for it.
    playable = {move.card for move in view.legal_moves}
    cards = [card for card in view.hand if card in playable]
    card = rng.choice(cards) if cards else None
    return rng.choice(
        [move for move in view.legal_moves if move.card == card and move.type not in ("challenge", "catch")]
    )
