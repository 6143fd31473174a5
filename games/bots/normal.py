"""Rules of thumb, with no memory: keep the wilds, follow the long colour, attack a seat that is nearly out."""

from games.engine import COLOR_OF, FACE_OF, Move, SeatView, is_honest, is_wild, longest_color, next_seat, points

NEARLY_OUT = 2
# A hand this large seldom lacks a colour.
SUSPICIOUS_HAND = 6


def choose(view: SeatView) -> Move | None:
    if plays := [move for move in view.legal_moves if move.type == "play"]:
        return max(plays, key=lambda move: _worth(view, move))
    if view.seat != view.turn:
        return None
    if view.phase == "color":
        return Move("choose_color", color=longest_color(view.hand))
    if view.pending and Move("challenge") in view.legal_moves and view.card_counts[view.pending.by] >= SUSPICIOUS_HAND:
        return Move("challenge")
    return view.legal_moves[0]


def _worth(view: SeatView, move: Move) -> float:
    card, seat = move.card, view.seat
    assert card is not None
    assert seat is not None
    color, face = move.color or COLOR_OF[card], FACE_OF[card]
    worth: float = sum(COLOR_OF[held] == color for held in view.hand)
    if is_wild(card):
        worth -= 10
    if face == "draw4" and view.rules.draw4 == "challenge" and not is_honest(view.hand, view.color):
        worth -= 100
    if face in ("skip", "draw2", "draw4"):
        victim = next_seat(view.playing, seat, view.direction)
        worth += 4 if view.card_counts[victim] <= NEARLY_OUT else 0.5
    if (source := hand_source(view, move)) is not None:
        worth += 3 * (len(view.hand) - 1 - view.card_counts[source])
    return worth + points(card) * cost_of_a_point(view)


def hand_source(view: SeatView, move: Move) -> int | None:
    """The seat whose hand this play would bring, under `seven_zero`."""
    if view.rules.seven_zero and view.seat is not None and move.card is not None and FACE_OF[move.card] == "0":
        return next_seat(view.playing, view.seat, -view.direction)
    return move.target


def cost_of_a_point(view: SeatView) -> float:
    """Points matter once somebody else may go out, and more where they count against the seat that holds them."""
    fewest = min(count for seat, count in enumerate(view.card_counts) if count and seat != view.seat)
    if fewest > NEARLY_OUT or (view.rules.max_partijas == 1 and view.rules.scoring == "winner_collects"):
        return 0.01
    return 0.25 if view.rules.scoring == "penalty" else 0.1
