"""What each event of its log tells a bot."""

from collections.abc import Iterable

from msgspec.structs import replace

from games.bots.card_sets import ANY_CARD, BIT, CardSet, answers_to, matches
from games.bots.habits import passed_over
from games.bots.memory import NO_LEANING, Guesses, Leaning, Memory, doubting, guesses_for, leaning_of, with_hand
from games.bots.normal import SUSPICIOUS_HAND
from games.engine import (
    Cards,
    ColorChosen,
    Passed,
    Played,
    Reshuffled,
    Resigned,
    Rules,
    SeenChallenged,
    SeenDealt,
    SeenDrew,
    SeenHandsMoved,
    SeenTurn,
    Skipped,
    TurnedOver,
    is_wild,
)
from games.engine.rule_of_thumb import NEARLY_OUT


def remember(memory: Memory, seat: int, seen_events: Iterable[object], rules: Rules) -> Memory:
    """The memory after these events, as `seat` saw them. Events that are not about cards change nothing."""
    for event in seen_events:
        memory = _after(memory, seat, event, rules)
    return memory


def _after(memory: Memory, seat: int, event: object, rules: Rules) -> Memory:
    match event:
        case SeenTurn(phase="drawn"):
            # Players seldom draw while they hold a match.
            return replace(_rule_out_matches(memory, event.seat, spare=1), has_drawn=True, asked=None)
        case SeenTurn():
            memory = _without_twins(memory, event.seat, rules) if memory.just_played else memory
            return replace(memory, has_drawn=False, asked=event.seat if event.phase == "respond" else None)
        case Played():
            memory = _with_habits(_with_leaning(_less(memory, event), event), event, rules)
            discards = (*memory.discards, event.card)
            memory = replace(memory, discards=discards, color=event.color, color_before=memory.color)
            return replace(memory, asked=None, just_played=True)
        case SeenDrew() | Skipped() if event.seat == memory.asked:
            answers = answers_to(rules, memory.discards[-1], memory.color) if memory.discards else 0
            return _after(replace(_rule_out(memory, event.seat, answers), asked=None), seat, event, rules)
        case SeenDrew():
            drawn = _known(event.cards) if event.cards else (ANY_CARD,) * event.count
            return with_hand(memory, event.seat, guesses_for(memory, event.seat) + drawn)
        case Passed() if memory.has_drawn:  # else a timeout passed, which says nothing about the hand
            return _rule_out_matches(memory, event.seat, spare=0)
        case SeenDealt():
            hands = tuple((ANY_CARD,) * count for count in event.card_counts)
            fresh = replace(memory, discards=(event.top,), color=event.color, color_before=None, hands=hands)
            return with_hand(replace(fresh, leanings=(), just_played=False), seat, _known(event.hand or ()))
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
            return with_hand(moved, seat, _known(event.hand or ()))
        case Resigned():
            return with_hand(memory, event.seat, ())
    return memory


def _after_challenge(memory: Memory, event: SeenChallenged) -> Memory:
    trusted = {*memory.trusted, event.accused} if event.honest else set(memory.trusted) - {event.accused}
    memory = replace(memory, trusted=tuple(sorted(trusted)))
    if not event.honest:
        memory = _as_erratic(doubting(memory, event.accused), event.accused)
    if len(guesses_for(memory, event.accused)) < SUSPICIOUS_HAND:
        memory = replace(memory, challengers=tuple(sorted({*memory.challengers, event.seat})))
    if not event.hand:
        return memory
    drawn_since = guesses_for(memory, event.accused)[len(event.hand) :]
    return with_hand(memory, event.accused, _known(event.hand) + drawn_since)


def _known(cards: Cards) -> Guesses:
    return tuple(BIT[card] for card in cards)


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


def _less(memory: Memory, played: Played) -> Memory:
    """The hand without the guess that best explains the card: the one just drawn, else the narrowest that fits."""
    hand = guesses_for(memory, played.seat)
    if memory.has_drawn:
        return with_hand(memory, played.seat, hand[:-1])
    # A card that jumps in was ruled out a moment too soon, so it may be any that is not known.
    fitting = [guess for guess in hand if guess & BIT[played.card] or (played.jump_in and guess.bit_count() > 1)]
    if not fitting:  # it does not play as was supposed, so nothing that was inferred holds
        unknown = tuple(guess if guess.bit_count() == 1 else ANY_CARD for guess in hand[1:])
        return with_hand(_as_erratic(memory, played.seat) if hand else memory, played.seat, unknown)
    index = hand.index(min(fitting, key=int.bit_count))
    return with_hand(memory, played.seat, hand[:index] + hand[index + 1 :])


def _as_erratic(memory: Memory, seat: int) -> Memory:
    return replace(memory, erratic=tuple(sorted({*memory.erratic, seat})))


def _with_habits(memory: Memory, played: Played, rules: Rules) -> Memory:
    hand = guesses_for(memory, played.seat)
    memory = replace(memory, before_draw4=hand if played.card == "wild-draw4" else ())
    if played.seat in memory.erratic or not memory.discards:
        return memory
    had_no_choice = played.jump_in or memory.has_drawn or memory.asked is not None
    choices = 0 if had_no_choice else matches(memory.discards[-1], memory.color)
    alarmed = any(0 < len(other) <= NEARLY_OUT for seat, other in enumerate(memory.hands) if seat != played.seat)
    lacking = passed_over(rules, played, memory.color, choices, one_left=len(hand) == 1, alarmed=alarmed)
    return _rule_out(memory, played.seat, lacking)


def _without_twins(memory: Memory, on_turn: int, rules: Rules) -> Memory:
    """A seat that could jump in on the card just played is about to."""
    top = memory.discards[-1]
    if rules.jump_in and not is_wild(top):
        for seat in range(len(memory.hands)):
            if seat != on_turn and seat not in memory.erratic:
                memory = _rule_out(memory, seat, BIT[top])
    return replace(memory, just_played=False)


def _rule_out_matches(memory: Memory, seat: int, *, spare: int) -> Memory:
    return _rule_out(memory, seat, matches(memory.discards[-1], memory.color), spare) if memory.discards else memory


def _rule_out(memory: Memory, seat: int, cards: CardSet, spare: int = 0) -> Memory:
    """None of the seat's cards is one of these, except perhaps the `spare` newest."""
    if not cards:
        return memory
    hand, others = guesses_for(memory, seat), ~cards
    kept = max(len(hand) - spare, 0)
    return with_hand(memory, seat, tuple(guess & others or guess for guess in hand[:kept]) + hand[kept:])
