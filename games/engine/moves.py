"""What a move is, and whether one is well formed."""

from collections.abc import Sequence
from typing import Literal, get_args

import msgspec

from games.engine.cards import COLOR_OF, COLORS, FACE_OF, Card, Color, is_wild
from games.engine.errors import Malformed
from games.engine.rules import MAX_SEATS, Rules

MoveType = Literal[
    "play", "draw", "pass", "accept", "challenge", "choose_color", "timeout", "call_uno", "catch", "resign"
]
MOVE_TYPES: frozenset[str] = frozenset(get_args(MoveType))
TURN_MOVES: frozenset[str] = MOVE_TYPES - {"call_uno", "catch", "resign"}
SAME_TURN_GOES_ON: frozenset[str] = frozenset({"draw", "choose_color"})


class SeatMove(msgspec.Struct, frozen=True, omit_defaults=True):
    """One thing that a seat does. A timeout is a move of the seat on turn."""

    type: MoveType
    card: Card | None = None
    color: Color | None = None
    target: int | None = None
    uno: bool = False


def needs_target(rules: Rules, card: Card) -> bool:
    return rules.seven_zero and FACE_OF[card] == "7"


def check_form(rules: Rules, move: SeatMove, *, seat: int | None = None, playing: Sequence[bool] | None = None) -> None:
    """Raise Malformed for a field that is missing, stray or impossible. It looks at no card on the table."""
    if move.type not in MOVE_TYPES:
        raise Malformed("type", "unknown_value")
    card = move.card
    if move.type != "play":
        if card is not None:
            raise Malformed("card", "card_stray")
        if move.uno:
            raise Malformed("uno", "uno_stray")
    elif card is None:
        raise Malformed("card", "card_missing")
    elif card not in COLOR_OF:
        raise Malformed("card", "unknown_value")

    if move.type == "choose_color" or (card is not None and is_wild(card)):
        if move.color not in COLORS:
            raise Malformed("color", "color_missing" if move.color is None else "unknown_value")
    elif move.color is not None:
        raise Malformed("color", "color_stray")

    if card is not None and needs_target(rules, card):
        if move.target is None:
            raise Malformed("target", "target_missing")
        seats = (True,) * MAX_SEATS if playing is None else playing
        if move.target == seat or not 0 <= move.target < len(seats) or not seats[move.target]:
            raise Malformed("target", "target_impossible")
    elif move.target is not None:
        raise Malformed("target", "target_stray")
