"""Taking cards from the draw pile, and refilling it from the discards."""

from msgspec.structs import replace

from games.engine.cards import is_honest, matching
from games.engine.events import Drew, Event, Reshuffled
from games.engine.state import State, with_hand


def draw_cards(state: State, seat: int, count: int, events: list[Event]) -> State:
    """The seat takes `count` cards, or as many as there are."""
    if len(state.draw_pile) < count:
        state = _refill(state, events)
    cards = state.draw_pile[:count]
    events.append(Drew(seat, cards))
    return replace(state, hands=with_hand(state, seat, state.hands[seat] + cards), draw_pile=state.draw_pile[count:])


def draw_until_match(state: State, seat: int, events: list[Event]) -> State:
    """The seat takes cards up to the first that matches, or all that there are."""
    wanted = matching(state.top, state.color)
    if state.rules.draw4 == "strict" and not is_honest(state.hands[seat], state.color):
        wanted -= {"wild-draw4"}
    if wanted.isdisjoint(state.draw_pile):
        state = _refill(state, events)
    count = next((count for count, card in enumerate(state.draw_pile, 1) if card in wanted), len(state.draw_pile))
    return draw_cards(state, seat, count, events)


def _refill(state: State, events: list[Event]) -> State:
    # Putting them under the last few cards is the same as waiting until those are drawn, and makes one `drew` event.
    if not state.discards:
        return state
    shuffled, chance = state.chance.shuffle(state.discards)
    events.append(Reshuffled(len(shuffled)))
    return replace(state, draw_pile=state.draw_pile + shuffled, discards=(), chance=chance)
