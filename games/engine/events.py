"""What a step records. A `SecretEvent` holds hidden cards: only `visibility` may pass it on."""

from typing import Literal

import msgspec

from games.engine.cards import Card, Cards, Color
from games.engine.state import Pending, Phase, Result


class Tagged(msgspec.Struct, frozen=True, tag_field="type"):
    pass


class TurnedOver(Tagged, frozen=True, tag="turned_over"):
    """The opening card went under the draw pile, and this one opens instead."""

    top: Card
    color: Color | None


class Played(Tagged, frozen=True, tag="played"):
    """The seat's first copy of the card is the new top card, and `color` the active colour."""

    seat: int
    card: Card
    color: Color
    target: int | None
    jump_in: bool


class Reshuffled(Tagged, frozen=True, tag="reshuffled"):
    """This many discards were shuffled into the draw pile."""

    count: int


class Reversed(Tagged, frozen=True, tag="reversed"):
    """Play now runs in this direction."""

    direction: int


class ColorChosen(Tagged, frozen=True, tag="color_chosen"):
    """An opening wild card got its colour."""

    seat: int
    color: Color


class Skipped(Tagged, frozen=True, tag="skipped"):
    """The seat lost its turn."""

    seat: int


class Passed(Tagged, frozen=True, tag="passed"):
    """The seat ended its turn after drawing."""

    seat: int


class UnoCalled(Tagged, frozen=True, tag="uno_called"):
    """The seat called UNO, with its play or after it."""

    seat: int


class Caught(Tagged, frozen=True, tag="caught"):
    """The seat had not called UNO, and `by` noticed."""

    seat: int
    by: int


class Resigned(Tagged, frozen=True, tag="resigned"):
    """The seat left the match, and its `count` cards went under the draw pile."""

    seat: int
    count: int


class PartijaEnded(Tagged, frozen=True, tag="partija_ended"):
    """All hands are shown. `points` is each seat's gain; a blocked partija has no winner."""

    number: int
    winner: int | None
    hands: tuple[Cards, ...]
    points: tuple[int, ...]
    scores: tuple[int, ...]


class MatchEnded(Tagged, frozen=True, tag="match_ended"):
    """Nobody is on turn any more. Only a finished match has a result."""

    status: Literal["finished", "abandoned", "cancelled"]
    result: Result | None


class Dealt(Tagged, frozen=True, tag="dealt"):
    partija: int
    dealer: int
    top: Card
    color: Color | None
    hands: tuple[Cards, ...]
    scores: tuple[int, ...]
    direction: int
    draw_count: int
    discard_count: int


class Drew(Tagged, frozen=True, tag="drew"):
    seat: int
    cards: Cards


class Challenged(Tagged, frozen=True, tag="challenged"):
    seat: int
    accused: int
    honest: bool
    hand: Cards


class HandsMoved(Tagged, frozen=True, tag="hands_moved"):
    sources: tuple[int, ...]
    hands: tuple[Cards, ...]


class Turn(Tagged, frozen=True, tag="turn"):
    seat: int
    phase: Phase
    pending: Pending | None
    exposed: int | None
    drawn: Card | None


PublicEvent = (
    TurnedOver
    | Played
    | Reshuffled
    | Reversed
    | ColorChosen
    | Skipped
    | Passed
    | UnoCalled
    | Caught
    | Resigned
    | PartijaEnded
    | MatchEnded
)
SecretEvent = Dealt | Drew | Challenged | HandsMoved | Turn
Event = PublicEvent | SecretEvent
