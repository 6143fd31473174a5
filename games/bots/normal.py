"""The engine's rule of thumb, with no memory."""

from games.engine import SeatMove, SeatView, longest_color
from games.engine.rule_of_thumb import worth_of

# A hand this large seldom lacks a colour.
SUSPICIOUS_HAND = 6


def choose(view: SeatView) -> SeatMove | None:
    if plays := [move for move in view.legal_moves if move.type == "play"]:
        return max(plays, key=lambda move: worth_of(view, move))
    if view.seat != view.turn:
        return None
    if view.phase == "color":
        return SeatMove("choose_color", color=longest_color(view.hand))
    if (
        view.pending
        and SeatMove("challenge") in view.legal_moves
        and view.card_counts[view.pending.by] >= SUSPICIOUS_HAND
    ):
        return SeatMove("challenge")
    return view.legal_moves[0]
