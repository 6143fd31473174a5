"""What a bot keeps of its own log: the discards, and what each card in each hand can still be."""

import msgspec
from msgspec.structs import replace

from games.bots.card_sets import CardSet
from games.engine import (
    Cards,
    Color,
)

# A guess is the set of cards that one held card may be.
Guesses = tuple[CardSet, ...]


class Leaning(msgspec.Struct, frozen=True, omit_defaults=True):
    """What a seat's own choices hint at. Unlike a draw they rule nothing out."""

    named: Color | None = None  # with a wild card, and not played since
    shunned: Color | None = None  # it turned away from this colour


NO_LEANING = Leaning()


class Memory(msgspec.Struct, frozen=True, omit_defaults=True):
    """Empty for a bot that takes a seat in mid-partija: it then knows only what it sees from there on."""

    discards: Cards = ()  # since the last reshuffle; the top card is the last
    color: Color | None = None
    color_before: Color | None = None  # by which a Wild Draw Four on top is judged
    hands: tuple[Guesses, ...] = ()  # by seat, oldest card first
    has_drawn: bool = False  # the seat on turn is in phase `drawn`
    leanings: tuple[Leaning, ...] = ()  # by seat
    just_played: bool = False  # no turn has been announced since the top card was played
    asked: int | None = None  # the seat in phase `respond`
    before_draw4: Guesses = ()  # the hand that played the top card, if that is one, without taking it for honest
    # These outlast a partija.
    challengers: tuple[int, ...] = ()  # seats that have challenged a hand too small to be suspicious
    trusted: tuple[int, ...] = ()  # seats that were honest when last challenged
    erratic: tuple[int, ...] = ()  # seats that have held a card which they seemed to lack


def guesses_for(memory: Memory, seat: int) -> Guesses:
    return memory.hands[seat] if seat < len(memory.hands) else ()


def leaning_of(memory: Memory, seat: int) -> Leaning:
    return memory.leanings[seat] if seat < len(memory.leanings) else NO_LEANING


def doubting(memory: Memory, accused: int) -> Memory:
    """The memory without what was inferred from the Wild Draw Four on top, which may be a bluff."""
    before = memory.before_draw4
    return with_hand(memory, accused, before + guesses_for(memory, accused)[len(before) :])


def with_hand(memory: Memory, seat: int, hand: Guesses) -> Memory:
    hands = memory.hands + ((),) * (seat + 1 - len(memory.hands))
    return replace(memory, hands=(*hands[:seat], hand, *hands[seat + 1 :]))
