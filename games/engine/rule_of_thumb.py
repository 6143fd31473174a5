"""What a play is worth to a sensible player with no memory: keep the wilds, follow the long colour, attack a seat that
is nearly out. The `normal` bot and a plan's suggestion both go by it."""

from games.engine.cards import COLOR_OF, FACE_OF, is_honest, is_wild, points
from games.engine.moves import SeatMove
from games.engine.state import next_seat
from games.engine.visibility import SeatView

NEARLY_OUT = 2


def worth_of(view: SeatView, move: SeatMove) -> float:
    card, seat = move.card, view.seat
    assert card is not None
    assert seat is not None
    color, face = move.color or COLOR_OF[card], FACE_OF[card]
    worth: float = sum(COLOR_OF[held] == color for held in view.hand)
    if is_wild(card):
        worth -= 10
    if is_bluff(view, move):
        worth -= 100
    if not view.rules.finish_on_action and [held for held in view.hand if FACE_OF[held].isdigit()] == [card]:
        worth -= 20  # the only card that could go out
    if face in ("skip", "draw2", "draw4"):
        victim = next_seat(view.playing, seat, view.direction)
        worth += 4 if view.card_counts[victim] <= NEARLY_OUT else 0.5
    return worth + 3 * cards_swapped_away(view, move) + points(card) * _cost_of_a_point(view)


def is_bluff(view: SeatView, move: SeatMove) -> bool:
    """Only where it can be challenged does a Wild Draw Four claim anything."""
    return move.card == "wild-draw4" and view.rules.draw4 == "challenge" and not is_honest(view.hand, view.color)


def cards_swapped_away(view: SeatView, move: SeatMove) -> int:
    """By how many cards the hand shrinks when this play moves hands, under `seven_zero`."""
    source = move.target
    if view.rules.seven_zero and view.seat is not None and move.card is not None and FACE_OF[move.card] == "0":
        source = next_seat(view.playing, view.seat, -view.direction)
    return 0 if source is None else len(view.hand) - 1 - view.card_counts[source]


def fewest_cards(view: SeatView) -> int:
    """The smallest hand among the other seats."""
    return min(count for seat, count in enumerate(view.card_counts) if count and seat != view.seat)


def _cost_of_a_point(view: SeatView) -> float:
    """Points matter once somebody else may go out, and more where they count against the seat that holds them."""
    if fewest_cards(view) > NEARLY_OUT:
        return 0.01
    return 0.25 if view.rules.scoring == "penalty" else 0.1
