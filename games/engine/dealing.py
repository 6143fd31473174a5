"""The start of a match and of each partija."""

from collections.abc import Sequence

from msgspec.structs import replace

from games.engine.cards import COLOR_OF, DECK, Cards
from games.engine.chance import Chance
from games.engine.effects import act
from games.engine.errors import Malformed
from games.engine.events import Dealt, Event, Turn, TurnedOver
from games.engine.rules import MAX_SEATS, MIN_SEATS, RULES_VERSION, Rules
from games.engine.sides import can_be_seated
from games.engine.state import State, turn_after


def start(
    rules: Rules, seed_hex: str, lucks: Sequence[str], *, rules_version: int = RULES_VERSION
) -> tuple[State, list[Event]]:
    """Deal the first partija. There is one luck for each seat, "" where none was given."""
    seats = len(lucks)
    if not MIN_SEATS <= seats <= MAX_SEATS:
        raise Malformed("size", "seat_count")
    if not can_be_seated(rules, seats):
        raise Malformed("size", "seats_in_pairs")
    dealer, chance = Chance.from_seed(seed_hex, lucks).lot(seats)
    events: list[Event] = []
    state = deal(
        rules,
        chance,
        playing=(True,) * seats,
        scores=(0,) * seats,
        number=1,
        dealer=dealer,
        rules_version=rules_version,
        events=events,
    )
    return announce_turn(state, events)


def deal(
    rules: Rules,
    chance: Chance,
    *,
    playing: tuple[bool, ...],
    scores: tuple[int, ...],
    number: int,
    dealer: int,
    rules_version: int,
    events: list[Event],
) -> State:
    deck, chance = chance.shuffle(DECK)
    hands: list[Cards] = []
    for in_match in playing:
        size = rules.hand_size if in_match else 0
        hands.append(deck[:size])
        deck = deck[size:]
    state = State(
        rules,
        chance,
        playing,
        scores,
        number,
        dealer,
        tuple(hands),
        deck[1:],
        deck[0],
        COLOR_OF[deck[0]],
        rules_version=rules_version,
    )
    events.append(dealt(state))
    return open_play(state, events)


def dealt(state: State) -> Dealt:
    return Dealt(
        partija=state.number,
        dealer=state.dealer,
        top=state.top,
        color=state.color,
        hands=state.hands,
        scores=state.scores,
        direction=state.direction,
        draw_count=len(state.draw_pile),
        discard_count=len(state.discards) + 1,
    )


def open_play(state: State, events: list[Event]) -> State:
    """Give the first turn, now that the dealer has turned the top card over."""
    if not state.rules.opening_acts:
        return turn_after(state, state.dealer)
    while state.top == "wild-draw4":
        top = state.draw_pile[0]
        state = replace(state, top=top, color=COLOR_OF[top], draw_pile=(*state.draw_pile[1:], state.top))
        events.append(TurnedOver(top, state.color))
    return act(state, state.dealer, events)


def announce_turn(state: State, events: list[Event]) -> tuple[State, list[Event]]:
    """Close a step: unless the match is over, say who is to move and what it faces."""
    if state.turn is not None and state.phase is not None:
        events.append(Turn(state.turn, state.phase, state.pending, state.exposed, state.drawn))
    return state, events
