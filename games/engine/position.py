"""A table laid out by hand, for the sandbox and for tests."""

from collections import Counter
from typing import Literal

import msgspec
from msgspec.structs import replace

from games.engine.cards import COLOR_OF, COLORS, COPIES, DECK, Card, Cards, Color
from games.engine.chance import Chance
from games.engine.dealing import announce_turn, dealt, open_play
from games.engine.errors import Malformed
from games.engine.events import Event
from games.engine.rules import MAX_SEATS, MIN_SEATS, RULES_VERSION, Rules
from games.engine.sides import can_be_seated, sides_of
from games.engine.state import State


class Position(msgspec.Struct, frozen=True, omit_defaults=True):
    """Who holds what. `rest` says where the cards that are not named go."""

    hands: tuple[Cards, ...]
    top: Card
    color: Color | None = None
    turn: int = 0
    direction: int = 1
    dealer: int | None = None  # the last seat
    scores: tuple[int, ...] | None = None
    draw_pile: Cards = ()
    rest: Literal["draw_pile", "discard_pile", "out"] = "draw_pile"
    opening: bool = False  # the dealer has just turned `top` over: turn, direction and color are ignored


def from_position(
    rules: Rules, seed_hex: str, position: Position, *, rules_version: int = RULES_VERSION
) -> tuple[State, list[Event]]:
    """Begin a match at the position. Raises Malformed if no deck could produce it."""
    _check_seats(position)
    _check_sides(rules, position)
    seats = len(position.hands)
    rest, chance = Chance.from_seed(seed_hex, [""] * seats).shuffle(_cards_not_named(position))
    state = State(
        rules=rules,
        chance=chance,
        playing=(True,) * seats,
        scores=tuple(position.scores or (0,) * seats),
        number=1,
        dealer=seats - 1 if position.dealer is None else position.dealer,
        hands=tuple(map(tuple, position.hands)),
        draw_pile=(*position.draw_pile, *(rest if position.rest == "draw_pile" else ())),
        discards=rest if position.rest == "discard_pile" else (),
        top=position.top,
        color=COLOR_OF[position.top],
        rules_version=rules_version,
    )
    if not position.opening:
        state = replace(state, color=_color(position), direction=position.direction, turn=position.turn, phase="play")
        return announce_turn(state, [dealt(state)])
    if rules.opening_acts and {state.top, *state.draw_pile} == {"wild-draw4"}:
        raise Malformed("top", "no_opening_card")
    events: list[Event] = [dealt(state)]
    return announce_turn(open_play(state, events), events)


def _check_seats(position: Position) -> None:
    seats = range(len(position.hands))
    if not MIN_SEATS <= len(seats) <= MAX_SEATS:
        raise Malformed("hands", "seat_count")
    for seat in seats:
        if not position.hands[seat]:
            raise Malformed(f"hands.{seat}", "empty_hand")
    if position.dealer is not None and position.dealer not in seats:
        raise Malformed("dealer", "no_such_seat")
    if position.scores is not None and len(position.scores) != len(seats):
        raise Malformed("scores", "one_score_per_seat")
    if position.scores is not None and min(position.scores) < 0:
        raise Malformed("scores", "unknown_value")
    if not position.opening and position.turn not in seats:
        raise Malformed("turn", "no_such_seat")
    if not position.opening and position.direction not in (1, -1):
        raise Malformed("direction", "unknown_value")


def _check_sides(rules: Rules, position: Position) -> None:
    if not can_be_seated(rules, len(position.hands)):
        raise Malformed("hands", "seats_in_pairs")
    if (scores := position.scores) and tuple(scores) != tuple(scores[side] for side in sides_of(rules, len(scores))):
        raise Malformed("scores", "one_score_per_side")


def _cards_not_named(position: Position) -> list[Card]:
    places = {f"hands.{seat}": hand for seat, hand in enumerate(position.hands)}
    places |= {"top": (position.top,), "draw_pile": position.draw_pile}
    left = Counter(DECK)
    for field, cards in places.items():
        for card in cards:
            if card not in COPIES:
                raise Malformed(field, "unknown_value")
            if not left[card]:
                raise Malformed(field, "too_many_copies", card=card)
            left[card] -= 1
    return list(left.elements())


def _color(position: Position) -> Color:
    printed = COLOR_OF[position.top]
    color = position.color or printed
    if color is None:
        raise Malformed("color", "color_missing")
    if color not in COLORS or printed not in (None, color):
        raise Malformed("color", "color_impossible")
    return color
