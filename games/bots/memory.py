"""What a bot keeps of its own log: the discards, and what each card in each hand can still be."""

from collections.abc import Iterable

import msgspec
from msgspec.structs import replace

from games.bots.card_sets import ANY_CARD, BIT, CardSet, matches
from games.bots.normal import SUSPICIOUS_HAND
from games.engine import (
    Cards,
    Color,
    ColorChosen,
    Passed,
    Played,
    Reshuffled,
    Resigned,
    SeenChallenged,
    SeenDealt,
    SeenDrew,
    SeenHandsMoved,
    SeenTurn,
    TurnedOver,
    is_wild,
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
    # These two outlast a partija.
    challengers: tuple[int, ...] = ()  # seats that have challenged a hand too small to be suspicious
    trusted: tuple[int, ...] = ()  # seats that were honest when last challenged


def remember(memory: Memory, seat: int, seen_events: Iterable[object]) -> Memory:
    """The memory after these events, as `seat` saw them. Events that are not about cards change nothing."""
    for event in seen_events:
        memory = _after(memory, seat, event)
    return memory


def guesses_for(memory: Memory, seat: int) -> Guesses:
    return memory.hands[seat] if seat < len(memory.hands) else ()


def leaning_of(memory: Memory, seat: int) -> Leaning:
    return memory.leanings[seat] if seat < len(memory.leanings) else NO_LEANING


def _after(memory: Memory, seat: int, event: object) -> Memory:
    match event:
        case SeenTurn(phase="drawn"):
            # Players seldom draw while they hold a match.
            return replace(_rule_out_matches(memory, event.seat, spare=1), has_drawn=True)
        case SeenTurn():
            return replace(memory, has_drawn=False)
        case Played():
            memory = _with_leaning(_with_hand(memory, event.seat, _less(memory, event)), event)
            discards = (*memory.discards, event.card)
            return replace(memory, discards=discards, color=event.color, color_before=memory.color)
        case SeenDrew():
            drawn = _known(event.cards) if event.cards else (ANY_CARD,) * event.count
            return _with_hand(memory, event.seat, guesses_for(memory, event.seat) + drawn)
        case Passed() if memory.has_drawn:  # else a timeout passed, which says nothing about the hand
            return _rule_out_matches(memory, event.seat, spare=0)
        case SeenDealt():
            hands = tuple((ANY_CARD,) * count for count in event.card_counts)
            fresh = replace(memory, discards=(event.top,), color=event.color, color_before=None, hands=hands)
            return _with_hand(replace(fresh, leanings=()), seat, _known(event.hand or ()))
        case TurnedOver():
            return replace(memory, discards=(event.top,), color=event.color)
        case ColorChosen():
            return replace(memory, color=event.color)
        case Reshuffled():
            return replace(memory, discards=memory.discards[-1:])
        case SeenChallenged():
            return _after_challenge(memory, event)
        case SeenHandsMoved():
            moved = replace(memory, hands=tuple(guesses_for(memory, source) for source in event.sources))
            moved = replace(moved, leanings=tuple(leaning_of(memory, source) for source in event.sources))
            return _with_hand(moved, seat, _known(event.hand or ()))
        case Resigned():
            return _with_hand(memory, event.seat, ())
    return memory


def _after_challenge(memory: Memory, event: SeenChallenged) -> Memory:
    trusted = {*memory.trusted, event.accused} if event.honest else set(memory.trusted) - {event.accused}
    memory = replace(memory, trusted=tuple(sorted(trusted)))
    if len(guesses_for(memory, event.accused)) < SUSPICIOUS_HAND:
        memory = replace(memory, challengers=tuple(sorted({*memory.challengers, event.seat})))
    if not event.hand:
        return memory
    drawn_since = guesses_for(memory, event.accused)[len(event.hand) :]
    return _with_hand(memory, event.accused, _known(event.hand) + drawn_since)


def _known(cards: Cards) -> Guesses:
    return tuple(BIT[card] for card in cards)


def _with_hand(memory: Memory, seat: int, hand: Guesses) -> Memory:
    hands = memory.hands + ((),) * (seat + 1 - len(memory.hands))
    return replace(memory, hands=(*hands[:seat], hand, *hands[seat + 1 :]))


def _with_leaning(memory: Memory, played: Played) -> Memory:
    before = leaning_of(memory, played.seat)
    named, shunned = (None if color == played.color else color for color in (before.named, before.shunned))
    if is_wild(played.card):
        named = played.color
    if played.color != memory.color and not memory.has_drawn:
        shunned = memory.color
    if (after := Leaning(named, shunned)) == before:
        return memory
    leanings = memory.leanings + (NO_LEANING,) * (played.seat + 1 - len(memory.leanings))
    return replace(memory, leanings=(*leanings[: played.seat], after, *leanings[played.seat + 1 :]))


def _less(memory: Memory, played: Played) -> Guesses:
    """The hand without the guess that best explains the card: the one just drawn, else the narrowest that fits."""
    hand = guesses_for(memory, played.seat)
    if memory.has_drawn:
        return hand[:-1]
    fitting = [guess for guess in hand if guess & BIT[played.card]]
    if not fitting:  # it drew while holding a match, so its draws prove nothing
        return tuple(guess if guess.bit_count() == 1 else ANY_CARD for guess in hand[1:])
    index = hand.index(min(fitting, key=int.bit_count))
    return hand[:index] + hand[index + 1 :]


def _rule_out_matches(memory: Memory, seat: int, *, spare: int) -> Memory:
    if not memory.discards:
        return memory
    hand = guesses_for(memory, seat)
    others = ~matches(memory.discards[-1], memory.color)
    kept = max(len(hand) - spare, 0)
    return _with_hand(memory, seat, tuple(guess & others or guess for guess in hand[:kept]) + hand[kept:])
