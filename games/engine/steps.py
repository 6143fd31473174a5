"""Applying a move: one small function for each type."""

from collections.abc import Callable

from msgspec.structs import replace

from games.engine.cards import COLOR_OF, COLORS, FACE_OF, is_honest, without
from games.engine.dealing import announce_turn
from games.engine.effects import act, attack_of, move_hands, suffer
from games.engine.events import (
    Caught,
    Challenged,
    ColorChosen,
    Event,
    Passed,
    Played,
    Resigned,
    UnoCalled,
)
from games.engine.legality import check_legal
from games.engine.moves import TURN_MOVES, SeatMove, check_form
from games.engine.piles import draw_cards, draw_until_match
from games.engine.scoring import end_partija, finish
from games.engine.sides import together
from games.engine.state import Evidence, State, next_seat, turn_after, with_hand

MAX_TURN_MOVES = 5000
FAILED_CHALLENGE_CARDS = 2


def apply(state: State, seat: int, move: SeatMove) -> tuple[State, list[Event]]:
    """The state after the move, and what happened. Raises Malformed or Refusal."""
    check_form(state.rules, move, seat=seat, playing=state.playing)
    check_legal(state, seat, move)
    events: list[Event] = []
    if move.type in TURN_MOVES:
        state = replace(state, exposed=None, jumpable=False, turn_moves=state.turn_moves + 1)
    state = _STEPS[move.type](state, seat, move, events)
    if state.turn is not None and (state.idle_turns >= sum(state.playing) or state.turn_moves >= MAX_TURN_MOVES):
        state = end_partija(state, None, events)
    return announce_turn(state, events)


def _play(state: State, seat: int, move: SeatMove, events: list[Event]) -> State:
    card = move.card
    assert card is not None
    color = move.color or COLOR_OF[card]
    assert color is not None
    hand = without(state.hands[seat], card)
    events.append(Played(seat, card, color, move.target, jump_in=seat != state.turn))
    state = replace(
        state,
        hands=with_hand(state, seat, hand),
        discards=(*state.discards, state.top),
        top=card,
        color=color,
        evidence=Evidence(is_honest(hand, state.color), hand) if card == "wild-draw4" else None,
        jumpable=True,
        idle_turns=0,
    )
    if not hand:
        return _go_out(state, seat, events)
    if state.rules.seven_zero and FACE_OF[card] in ("7", "0"):
        state = move_hands(state, seat, move.target, events)
    elif len(hand) == 1 and state.rules.uno_penalty:
        state = _call_uno(state, seat, move, events) if move.uno else replace(state, exposed=seat)
    return act(state, seat, events)


def _go_out(state: State, seat: int, events: list[Event]) -> State:
    attack = attack_of(state, seat)
    if attack is not None and attack.count:
        state = draw_cards(state, next_seat(state.playing, seat, state.direction), attack.count, events)
    return end_partija(state, seat, events)


def _draw(state: State, seat: int, move: SeatMove, events: list[Event]) -> State:
    held = len(state.hands[seat])
    if state.rules.draw_until_playable and move.type != "timeout":
        state = draw_until_match(state, seat, events)
    else:
        state = draw_cards(state, seat, 1, events)
    hand = state.hands[seat]
    return replace(state, phase="drawn", drawn=hand[-1] if len(hand) > held else None)


def _pass(state: State, seat: int, move: SeatMove, events: list[Event]) -> State:
    events.append(Passed(seat))
    return turn_after(replace(state, idle_turns=0 if state.drawn else state.idle_turns + 1), seat)


def _accept(state: State, seat: int, move: SeatMove, events: list[Event]) -> State:
    assert state.pending is not None
    return suffer(state, seat, state.pending.count, events)


def _challenge(state: State, seat: int, move: SeatMove, events: list[Event]) -> State:
    pending, evidence = state.pending, state.evidence
    assert pending is not None
    assert evidence is not None
    events.append(Challenged(seat, pending.by, evidence.honest, evidence.hand))
    if evidence.honest:
        return suffer(state, seat, pending.count + FAILED_CHALLENGE_CARDS, events)
    return replace(draw_cards(state, pending.by, pending.count, events), phase="play", pending=None, evidence=None)


def _choose_color(state: State, seat: int, move: SeatMove, events: list[Event]) -> State:
    assert move.color is not None
    events.append(ColorChosen(seat, move.color))
    return replace(state, color=move.color, phase="play")


def _timeout(state: State, seat: int, move: SeatMove, events: list[Event]) -> State:
    if state.phase == "respond":
        return _accept(state, seat, move, events)
    if state.phase == "color":
        index, chance = state.chance.lot(len(COLORS))
        state = _choose_color(
            replace(state, chance=chance), seat, SeatMove("choose_color", color=COLORS[index]), events
        )
    if state.phase == "play":
        state = _draw(state, seat, move, events)
    return _pass(state, seat, move, events)


def _call_uno(state: State, seat: int, move: SeatMove, events: list[Event]) -> State:
    events.append(UnoCalled(seat))
    return replace(state, exposed=None)


def _catch(state: State, seat: int, move: SeatMove, events: list[Event]) -> State:
    assert state.exposed is not None
    events.append(Caught(state.exposed, by=seat))
    return replace(draw_cards(state, state.exposed, state.rules.uno_penalty, events), exposed=None)


def _resign(state: State, seat: int, move: SeatMove, events: list[Event]) -> State:
    events.append(Resigned(seat, len(state.hands[seat])))
    state = replace(
        state,
        playing=tuple(playing and other != seat for other, playing in enumerate(state.playing)),
        hands=with_hand(state, seat, ()),
        draw_pile=state.draw_pile + state.hands[seat],
        exposed=None if state.exposed == seat else state.exposed,
        idle_turns=0,
    )
    left = [other for other, playing in enumerate(state.playing) if playing]
    if all(together(state.rules, len(state.playing), left[0], other) for other in left):
        return finish(state, left, "last_seat", events)
    return turn_after(replace(state, jumpable=False), seat) if seat == state.turn else state


_STEPS: dict[str, Callable[[State, int, SeatMove, list[Event]], State]] = {
    "play": _play,
    "draw": _draw,
    "pass": _pass,
    "accept": _accept,
    "challenge": _challenge,
    "choose_color": _choose_color,
    "timeout": _timeout,
    "call_uno": _call_uno,
    "catch": _catch,
    "resign": _resign,
}
