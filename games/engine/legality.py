"""What a seat may do. Listing and checking ask the same two functions, and a refusal is the reason that they give."""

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
from games.engine.moves import SeatMove, needs_target
from games.engine.rules import Rules
from games.engine.sides import together
from games.engine.state import Pending, PendingKind, Phase, State

DRAW, PASS, ACCEPT, CHALLENGE = SeatMove("draw"), SeatMove("pass"), SeatMove("accept"), SeatMove("challenge")
CALL_UNO, CATCH = SeatMove("call_uno"), SeatMove("catch")

_OF_PHASE: dict[Phase | None, tuple[SeatMove, ...]] = {
    "color": tuple(SeatMove("choose_color", color=color) for color in COLORS),
    "play": (DRAW,),
    "drawn": (PASS,),
    "respond": (ACCEPT, CHALLENGE),
}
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


def legal_moves(state: State, seat: int) -> tuple[SeatMove, ...]:
    """Every move that the seat may make, apart from resigning, timing out and adding `uno` to a play."""
    if state.turn is None or not state.playing[seat]:
        return ()
    moves: list[SeatMove] = []
    for card in _playable_cards(state, seat):
        if needs_target(state.rules, card):
            others = (other for other, playing in enumerate(state.playing) if playing and other != seat)
            moves += [SeatMove("play", card, target=other) for other in others]
        else:
            moves += _PLAYS[card]
    of_the_phase = _OF_PHASE[state.phase] if seat == state.turn else ()
    return (*moves, *(move for move in (*of_the_phase, CALL_UNO, CATCH) if not _bars_move(state, seat, move)))


def check_legal(state: State, seat: int, move: SeatMove) -> None:
    """Raise Refusal unless the seat may make this well-formed move."""
    if state.turn is None:
        raise Refusal("match_over")
    if not 0 <= seat < len(state.playing) or not state.playing[seat]:
        raise Refusal("resigned")
    if reason := _bars_card(state, seat, move.card) if move.card else _bars_move(state, seat, move):
        raise Refusal(reason)


def _playable_cards(state: State, seat: int) -> list[Card]:
    """Each once, in the hand's order. Off turn only the top card's twin is worth asking about."""
    cards = dict.fromkeys(state.hands[seat]) if seat == state.turn else (state.top,)
    return [card for card in cards if not _bars_card(state, seat, card)]


def _bars_card(state: State, seat: int, card: Card) -> RefusalReason | None:
    """Why the seat may not play this card now; None if it may."""
    hand = state.hands[seat]
    if seat != state.turn:
        if not (state.rules.jump_in and state.jumpable and card == state.top != "wild-draw4" and card in hand):
            return "not_your_turn"
    elif state.phase == "color":
        return "wrong_phase"
    elif card not in hand:
        return "not_in_hand"
    elif state.pending is not None:
        if card not in _answers(state, state.pending):
            return "no_answer"
    elif state.phase == "drawn" and card != state.drawn:
        return "not_the_drawn_card"
    elif card not in matching(state.top, state.color):
        return "no_match"
    if card == "wild-draw4" and state.rules.draw4 == "strict" and not is_honest(hand, state.color):
        return "dishonest_draw4"
    if len(hand) == 1 and not state.rules.finish_on_action and not FACE_OF[card].isdigit():
        return "finish_on_a_number"
    return None


def _bars_move(state: State, seat: int, move: SeatMove) -> RefusalReason | None:
    """Why the seat may not make this move, which is no play; None if it may."""
    match move.type:
        case "resign":
            return None
        case "call_uno":
            return None if state.exposed == seat else "nothing_to_call"
        case "catch":
            if state.exposed is None or state.exposed == seat:
                return "nobody_to_catch"
            return "own_partner" if together(state.rules, len(state.hands), seat, state.exposed) else None
    if seat != state.turn:
        return "not_your_turn"
    if move.type != "timeout" and move not in _OF_PHASE[state.phase]:
        return "wrong_phase"
    if move.type == "challenge" and not _is_challengeable(state):
        return "no_challenge"
    if move.type in ("draw", "pass") and state.rules.force_play and _playable_cards(state, seat):
        return "must_play"
    return None


def _is_challengeable(state: State) -> bool:
    pending = state.pending
    return bool(pending and pending.kind == "draw4" and state.rules.draw4 == "challenge" and state.playing[pending.by])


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
