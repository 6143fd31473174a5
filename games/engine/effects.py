"""What a card does once it lies on the table."""

from msgspec.structs import replace

from games.engine.cards import FACE_OF
from games.engine.events import Event, HandsMoved, Reversed, Skipped
from games.engine.legality import allows_reply
from games.engine.piles import draw_cards
from games.engine.state import Pending, PendingKind, State, next_seat, turn_after

_ATTACKS: dict[str, tuple[PendingKind, int]] = {"skip": ("skip", 0), "draw2": ("draw2", 2), "draw4": ("draw4", 4)}


def attack_of(state: State, seat: int) -> Pending | None:
    """What the top card, just played by the seat, aims at the next one. `state.pending` is what it was played on."""
    face = FACE_OF[state.top]
    if face not in _ATTACKS:
        return None
    kind, count = _ATTACKS[face]
    if state.pending is not None and state.rules.draw_answer == "stack":
        count += state.pending.count
    return Pending(kind, count, seat)


def act(state: State, seat: int, events: list[Event]) -> State:
    """Let the top card act as the seat's play, and move the turn on."""
    if (attack := attack_of(state, seat)) is not None:
        victim = next_seat(state.playing, seat, state.direction)
        if allows_reply(state.rules, attack.kind):
            return replace(state, turn=victim, phase="respond", pending=attack, drawn=None)
        return suffer(state, victim, attack.count, events)
    if FACE_OF[state.top] == "reverse":
        state = replace(state, direction=-state.direction)
        events.append(Reversed(state.direction))
        if state.rules.two_player_reverse_skips and sum(state.playing) == 2:
            return suffer(state, next_seat(state.playing, seat, state.direction), 0, events)
    return turn_after(state, seat)


def suffer(state: State, seat: int, count: int, events: list[Event]) -> State:
    """The seat draws `count` cards and loses its turn."""
    if count:
        state = draw_cards(state, seat, count, events)
    events.append(Skipped(seat))
    return turn_after(state, seat)


def move_hands(state: State, seat: int, target: int | None, events: list[Event]) -> State:
    """A 7 swaps the seat's hand with the target's; a 0, which has no target, passes every hand on."""
    sources = list(range(len(state.hands)))
    if target is not None:
        sources[seat], sources[target] = target, seat
    else:
        sources = [next_seat(state.playing, to, -state.direction) if state.playing[to] else to for to in sources]
    hands = tuple(state.hands[source] for source in sources)
    events.append(HandsMoved(tuple(sources), hands))
    return replace(state, hands=hands)
