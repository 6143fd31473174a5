"""The 108 cards: their names, colours, faces and points."""

from collections.abc import Iterable
from typing import Literal, get_args

Color = Literal["red", "yellow", "green", "blue"]
Card = Literal[
    "red-0", "red-1", "red-2", "red-3", "red-4", "red-5", "red-6", "red-7", "red-8", "red-9",
    "red-skip", "red-reverse", "red-draw2",
    "yellow-0", "yellow-1", "yellow-2", "yellow-3", "yellow-4", "yellow-5", "yellow-6", "yellow-7", "yellow-8",
    "yellow-9", "yellow-skip", "yellow-reverse", "yellow-draw2",
    "green-0", "green-1", "green-2", "green-3", "green-4", "green-5", "green-6", "green-7", "green-8", "green-9",
    "green-skip", "green-reverse", "green-draw2",
    "blue-0", "blue-1", "blue-2", "blue-3", "blue-4", "blue-5", "blue-6", "blue-7", "blue-8", "blue-9",
    "blue-skip", "blue-reverse", "blue-draw2",
    "wild", "wild-draw4",
]  # fmt: skip
Cards = tuple[Card, ...]

COLORS: tuple[Color, ...] = get_args(Color)
CARD_NAMES: Cards = get_args(Card)

COLOR_OF: dict[Card, Color | None] = {
    card: next((color for color in COLORS if card.startswith(color)), None) for card in CARD_NAMES
}
# A card's number or symbol: "0" to "9", "skip", "reverse", "draw2", "wild" or "draw4".
FACE_OF: dict[Card, str] = {card: card.rpartition("-")[2] for card in CARD_NAMES}
COPIES: dict[Card, int] = {
    card: 4 if COLOR_OF[card] is None else 1 if FACE_OF[card] == "0" else 2 for card in CARD_NAMES
}
# Every shuffle of a new deck starts from this order, so changing it changes every recorded match.
DECK: Cards = tuple(card for card in CARD_NAMES for _ in range(COPIES[card]))

_POINTS: dict[Card, int] = {
    card: 50 if COLOR_OF[card] is None else int(face) if face.isdigit() else 20 for card, face in FACE_OF.items()
}
_OF_COLOR: dict[Color | None, frozenset[Card]] = {
    None: frozenset(),
    **{color: frozenset(card for card in CARD_NAMES if COLOR_OF[card] == color) for color in COLORS},
}
_MATCHING: dict[tuple[str, Color | None], frozenset[Card]] = {
    (face, color): frozenset(card for card in CARD_NAMES if COLOR_OF[card] in (None, color) or FACE_OF[card] == face)
    for face in set(FACE_OF.values())
    for color in _OF_COLOR
}


def is_wild(card: Card) -> bool:
    return COLOR_OF[card] is None


def points(card: Card) -> int:
    return _POINTS[card]


def matching(top: Card, color: Color | None) -> frozenset[Card]:
    """The cards that have the active colour or the top card's face, and the wild ones."""
    return _MATCHING[FACE_OF[top], color]


def is_honest(hand: Iterable[Card], color: Color | None) -> bool:
    """Whether a Wild Draw Four from this hand would be honest while `color` is active."""
    return _OF_COLOR[color].isdisjoint(hand)


def longest_color(hand: Iterable[Card]) -> Color:
    """The colour with the most cards; of equals, the first in COLORS."""
    return max(COLORS, key=[COLOR_OF[card] for card in hand].count)


def without(hand: Cards, card: Card) -> Cards:
    """The hand less its first copy of the card."""
    index = hand.index(card)
    return hand[:index] + hand[index + 1 :]
