"""What a seat may do. `playable_cards` and `plain_moves` decide; listing and checking both ask them."""

from collections.abc import Collection

from games.engine.cards import (
    CARD_NAMES,
    COLOR_OF,
    COLORS,
    FACE_OF,
    Card,
    is_honest,
    is_wild,
    matching,
)
from games.engine.errors import Refusal, RefusalReason
from games.engine.moves import TURN_MOVES, SeatMove, needs_target
from games.engine.rules import Rules
from games.engine.state import Pending, PendingKind, State

DRAW, PASS, ACCEPT, CHALLENGE = SeatMove("draw"), SeatMove("pass"), SeatMove("accept"), SeatMove("challenge")
CALL_UNO, CATCH = SeatMove("call_uno"), SeatMove("catch")

_COLOR_CHOICES = tuple(SeatMove("choose_color", color=color) for color in COLORS)
_PLAYS = {
    card: tuple(SeatMove("play", card, color) for color in COLORS) if is_wild(card) else (SeatMove("play", card),)
    for card in CARD_NAMES
}
_DRAW_TWOS = frozenset(card for card in CARD_NAMES if FACE_OF[card] == "draw2")


def allows_reply(rules: Rules, kind: PendingKind) -> bool:
    """Whether the victim is asked. Its hand has no say in this, or the wait would give the hand away."""
    if kind == "skip":
        return rules.skip_answer
    return rules.draw_answer != "none" or (kind == "draw4" and rules.draw4 == "challenge")


def playable_cards(state: State, seat: int) -> list[Card]:
    """The cards that the seat may play now, on turn or by jumping in: each once, in the hand's order."""
    hand = state.hands[seat]
    if seat != state.turn:
        jumps = state.jumpable and state.rules.jump_in and state.top != "wild-draw4" and state.top in hand
        return [state.top] if jumps else []
    fitting = _fitting(state)
    cards = [card for card in dict.fromkeys(hand) if card in fitting]
    if state.rules.draw4 == "strict" and "wild-draw4" in cards and not is_honest(hand, state.color):
        cards.remove("wild-draw4")
    return cards


def plain_moves(state: State, seat: int, *, can_play: bool) -> tuple[SeatMove, ...]:
    """The seat's legal moves other than plays."""
    moves: tuple[SeatMove, ...] = ()
    if seat == state.turn:
        if state.phase == "color":
            moves = _COLOR_CHOICES
        elif state.pending is not None:
            challengeable = state.pending.kind == "draw4" and state.rules.draw4 == "challenge"
            moves = (ACCEPT, CHALLENGE) if challengeable and state.playing[state.pending.by] else (ACCEPT,)
        elif not (can_play and state.rules.force_play):
            moves = (DRAW,) if state.phase == "play" else (PASS,)
    if state.exposed is not None:
        moves += (CALL_UNO,) if state.exposed == seat else (CATCH,)
    return moves


def legal_moves(state: State, seat: int) -> tuple[SeatMove, ...]:
    """Every move that the seat may make, apart from resigning, timing out and adding `uno` to a play."""
    if state.turn is None or not state.playing[seat]:
        return ()
    plays: list[SeatMove] = []
    for card in playable_cards(state, seat):
        if needs_target(state.rules, card):
            others = (other for other, playing in enumerate(state.playing) if playing and other != seat)
            plays += [SeatMove("play", card, target=other) for other in others]
        else:
            plays += _PLAYS[card]
    return (*plays, *plain_moves(state, seat, can_play=bool(plays)))


def check_legal(state: State, seat: int, move: SeatMove) -> None:
    """Raise Refusal unless the seat may make this well-formed move."""
    if state.turn is None:
        raise Refusal("match_not_active", "match_over")
    if not 0 <= seat < len(state.playing) or not state.playing[seat]:
        raise Refusal("not_seated", "resigned")
    if move.type == "resign" or (move.type == "timeout" and seat == state.turn):
        return
    cards = playable_cards(state, seat)
    if move.card not in cards and move not in plain_moves(state, seat, can_play=bool(cards)):
        raise _why_not(state, seat, move)


def _fitting(state: State) -> Collection[Card]:
    """The cards that the phase admits, whoever holds them."""
    if state.pending is not None:
        return _answers(state, state.pending)
    if state.phase == "color":
        return ()
    matches = matching(state.top, state.color)
    if state.phase == "drawn":
        return (state.drawn,) if state.drawn is not None and state.drawn in matches else ()
    return matches


def _answers(state: State, pending: Pending) -> Collection[Card]:
    if pending.kind == "skip":
        return (state.top,)
    if state.rules.draw_answer == "none":
        return ()
    if pending.kind == "draw2":
        return _DRAW_TWOS
    if state.rules.draw_answer == "stack":
        return ["wild-draw4"]
    return [card for card in _DRAW_TWOS if COLOR_OF[card] == state.color]


def _why_not(state: State, seat: int, move: SeatMove) -> Refusal:
    """Explain a move that has already been found illegal."""
    if move.type in TURN_MOVES and seat != state.turn:
        return Refusal("not_your_turn", "not_your_turn")
    if move.card is None or state.phase == "color":
        return Refusal("move_not_allowed", _why_not_offered(state, move))
    if move.card not in state.hands[seat]:
        return Refusal("card_not_in_hand", "not_in_hand")
    if move.card in _fitting(state):
        return Refusal("card_not_playable", "dishonest_draw4")
    if state.phase == "respond":
        return Refusal("card_not_playable", "no_answer")
    if state.phase == "drawn" and move.card != state.drawn:
        return Refusal("card_not_playable", "not_the_drawn_card")
    return Refusal("card_not_playable", "no_match")


def _why_not_offered(state: State, move: SeatMove) -> RefusalReason:
    match move.type, state.phase:
        case "call_uno", _:
            return "nothing_to_call"
        case "catch", _:
            return "nobody_to_catch"
        case "challenge", "respond":
            return "no_challenge"
        case ("draw", "play") | ("pass", "drawn"):
            return "must_play"
    return "wrong_phase"
