"""What a play is worth to a sensible player with no memory: keep the wilds, follow the long colour, attack a seat that
is nearly out. The `normal` bot and a plan's suggestion both go by it."""

from games.engine.cards import COLOR_OF, FACE_OF, Card, is_honest, is_wild, points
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
        worth += -10 if view.is_ours(victim) else 4 if view.card_counts[victim] <= NEARLY_OUT else 0.5
    if view.rules.partners:
        worth += _worth_to_the_side(view, card)
    return worth + 3 * cards_swapped_away(view, move) + points(card) * _cost_of_a_point(view)


def is_bluff(view: SeatView, move: SeatMove) -> bool:
    """Only where it can be challenged does a Wild Draw Four claim anything."""
    return move.card == "wild-draw4" and view.rules.draw4 == "challenge" and not is_honest(view.hand, view.color)


def harms_the_side(view: SeatView, move: SeatMove) -> bool:
    """A challenge or a draw card aimed at the partner, or a swap that gains the side less than another would."""
    assert view.seat is not None
    if move.type == "challenge":
        return view.pending is not None and view.is_ours(view.pending.by)
    if move.card is None or len(view.hand) == 1:
        return False
    if move.target is not None:
        return view.is_ours(move.target) and move.target != best_swap(view)
    return FACE_OF[move.card] in ("draw2", "draw4") and view.is_ours(next_seat(view.playing, view.seat, view.direction))


def best_swap(view: SeatView) -> int:
    """The smallest hand of another side; or the partner's, where any other would leave the side with more cards."""
    others = [seat for seat, playing in enumerate(view.playing) if playing and seat != view.seat]
    return max(others, key=lambda seat: (_swap_gain(view, seat), not view.is_ours(seat)))


def cards_swapped_away(view: SeatView, move: SeatMove) -> int:
    """By how many cards the side's hands shrink when this play moves hands, under `seven_zero`."""
    if move.target is not None:
        return _swap_gain(view, move.target)
    if not view.rules.seven_zero or move.card is None or FACE_OF[move.card] != "0":
        return 0
    counts = [count - (seat == view.seat) for seat, count in enumerate(view.card_counts)]
    ours = [seat for seat, playing in enumerate(view.playing) if playing and view.is_ours(seat)]
    return sum(counts[seat] - counts[next_seat(view.playing, seat, -view.direction)] for seat in ours)


def fewest_cards(view: SeatView) -> int:
    """The smallest hand on another side."""
    return min(count for seat, count in enumerate(view.card_counts) if count and not view.is_ours(seat))


def _swap_gain(view: SeatView, target: int) -> int:
    return 0 if view.is_ours(target) else len(view.hand) - 1 - view.card_counts[target]


def _worth_to_the_side(view: SeatView, card: Card) -> float:
    """Either hand wins for both. So the shorter saves its wilds to go out while the longer sheds points, and a Skip or
    Draw Two waits until it stops an opponent who is nearly out, or hurries the turn on to a partner who is."""
    assert view.seat is not None
    own, partners = len(view.hand), view.card_counts[(view.seat + len(view.playing) // 2) % len(view.playing)]
    if not partners:  # who has resigned
        return 0
    worth = 0.15 * points(card) if own >= partners + 2 else 0
    if is_wild(card) and own <= min(partners, fewest_cards(view) + 2):
        worth -= 30
    elif FACE_OF[card] in ("skip", "draw2") and partners <= NEARLY_OUT:
        worth += 6 if partners < own else 0
    elif FACE_OF[card] in ("skip", "draw2"):
        worth -= 2 if view.card_counts[next_seat(view.playing, view.seat, view.direction)] > NEARLY_OUT else 0
    return worth


def _cost_of_a_point(view: SeatView) -> float:
    """Points matter once somebody else may go out, and more where they count against the seat that holds them."""
    if fewest_cards(view) > NEARLY_OUT:
        return 0.01
    return 0.25 if view.rules.scoring == "penalty" else 0.1
