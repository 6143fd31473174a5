"""A match at one moment. It holds every secret: show it only through `visibility`."""

from typing import Literal

import msgspec
from msgspec.structs import replace

from games.engine.cards import Card, Cards, Color
from games.engine.chance import Chance
from games.engine.rules import Rules

Phase = Literal["play", "drawn", "respond", "color"]
PendingKind = Literal["skip", "draw2", "draw4"]
EndReason = Literal["target", "max_partijas", "last_seat", "conceded", "time"]


class Pending(msgspec.Struct, frozen=True):
    """What the seat on turn faces: the cards that accepting costs, and the seat that aimed it."""

    kind: PendingKind
    count: int
    by: int


class Evidence(msgspec.Struct, frozen=True):
    """What a challenge would reveal. Kept from the play, because a catch can add to that hand afterwards."""

    honest: bool
    hand: Cards


class Result(msgspec.Struct, frozen=True):
    """How a match finished, by seat number."""

    winners: tuple[int, ...]
    losers: tuple[int, ...]
    reason: EndReason


class State(msgspec.Struct, frozen=True, omit_defaults=True):
    rules: Rules
    chance: Chance
    playing: tuple[bool, ...]  # false once a seat has resigned
    scores: tuple[int, ...]
    number: int  # of the partija, from 1
    dealer: int
    hands: tuple[Cards, ...]
    draw_pile: Cards  # the next card first
    top: Card
    color: Color | None  # None until an opening wild card's colour is named
    discards: Cards = ()  # those under the top card, oldest first
    direction: int = 1
    turn: int | None = None  # None once the match has ended
    phase: Phase | None = None
    pending: Pending | None = None
    evidence: Evidence | None = None
    drawn: Card | None = None
    exposed: int | None = None
    jumpable: bool = False  # the last turn move was a play
    idle_turns: int = 0  # in a row, that drew nothing and passed
    turn_moves: int = 0  # in this partija
    result: Result | None = None
    rules_version: int = 1  # a fix to the rules asks this, so that older matches replay as they were played


def next_seat(playing: tuple[bool, ...], seat: int, direction: int) -> int:
    """The next seat that is still in the match."""
    seat = (seat + direction) % len(playing)
    while not playing[seat]:
        seat = (seat + direction) % len(playing)
    return seat


def with_hand(state: State, seat: int, hand: Cards) -> tuple[Cards, ...]:
    """All the hands, with this seat's replaced."""
    return (*state.hands[:seat], hand, *state.hands[seat + 1 :])


def turn_after(state: State, seat: int) -> State:
    """The seat after `seat` begins an ordinary turn."""
    return replace(
        state,
        turn=next_seat(state.playing, seat, state.direction),
        phase="play" if state.color else "color",
        pending=None,
        evidence=None,
        drawn=None,
    )


def halt(state: State) -> State:
    """The same table, with nothing left for anybody to do."""
    return replace(state, turn=None, phase=None, pending=None, evidence=None, exposed=None, drawn=None, jumpable=False)
