"""Sets of card names as integers, a bit for each name: quick to intersect and count, and small as JSON."""

from collections.abc import Iterable
from functools import cache

from games.engine import CARD_NAMES, COLOR_OF, COLORS, FACE_OF, Card, Color, Rules, matching

CardSet = int

BIT: dict[Card, CardSet] = {card: 1 << index for index, card in enumerate(CARD_NAMES)}


def card_set(cards: Iterable[Card]) -> CardSet:
    return sum(BIT[card] for card in set(cards))


ANY_CARD = card_set(CARD_NAMES)
WILDS = card_set(("wild", "wild-draw4"))
DRAW_TWOS = card_set(card for card in CARD_NAMES if FACE_OF[card] == "draw2")
SKIPS = card_set(card for card in CARD_NAMES if FACE_OF[card] == "skip")
REVERSES = card_set(card for card in CARD_NAMES if FACE_OF[card] == "reverse")
ACTIONS = SKIPS | REVERSES | DRAW_TWOS
NUMBERS = ANY_CARD & ~ACTIONS & ~WILDS
OF_COLOR = {color: card_set(card for card in CARD_NAMES if COLOR_OF[card] == color) for color in COLORS}


@cache
def matches(top: Card, color: Color | None) -> CardSet:
    return card_set(matching(top, color))


def answers_to(rules: Rules, card: Card | None, color: Color | None) -> CardSet:
    match card and FACE_OF[card], rules.draw_answer:
        case "skip", _ if card and rules.skip_answer:
            return BIT[card]
        case "draw2", "pass_on" | "stack":
            return DRAW_TWOS
        case "draw4", "pass_on" if color:
            return DRAW_TWOS & OF_COLOR[color]
        case "draw4", "stack":
            return BIT["wild-draw4"]
    return 0
