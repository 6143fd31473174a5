"""Tables written in a line, and seeded random matches, for tests that need no database."""

from random import Random
from typing import NamedTuple

import pytest
from msgspec.structs import replace

from games import engine
from games.engine import Position, Refusal, Rules, SeatMove, State
from games.engine.chance import Chance

SEED = "5a" * 32


def parse(text):
    """A move in words: "draw", "red-1", "red-1 uno", "wild blue", "red-7 2", "choose_color red"."""
    first, *more = text.split()
    return SeatMove(
        type="play" if first in engine.CARD_NAMES else first,
        card=first if first in engine.CARD_NAMES else None,
        color=next((word for word in more if word in engine.COLORS), None),
        target=next((int(word) for word in more if word.isdigit()), None),
        uno="uno" in more,
    )


class Table:
    """`Table("red-1 wild", "blue-2", top="red-5", pile="green-1", jump_in=False)`. Reads as its State does."""

    def __init__(self, *hands, top="red-5", pile="", preset="uno13", **settings):
        options = {name: settings.pop(name) for name in Rules.__struct_fields__ if name in settings}
        position = Position(
            tuple(tuple(hand.split()) for hand in hands), top, draw_pile=tuple(pile.split()), **settings
        )
        self.state, self.events = engine.from_position(engine.resolve_rules(preset, options), SEED, position)
        self.log = list(self.events)

    def __getattr__(self, name):
        return getattr(self.state, name)

    @property
    def counts(self):
        return [len(hand) for hand in self.hands]

    def move(self, seat, *moves):
        for move in moves:
            self.state, self.events = engine.apply(self.state, seat, parse(move))
            self.log += self.events
        return self

    def refusal(self, seat, move):
        with pytest.raises(Refusal) as refused:
            engine.apply(self.state, seat, parse(move))
        return refused.value.code, refused.value.reason

    def offers(self, seat, *moves):
        return set(engine.legal_moves(self.state, seat)) == set(map(parse, moves))

    def event(self, kind):
        """The last step's one event of this class."""
        [event] = [event for event in self.events if isinstance(event, kind)]
        return event


def random_rules(rng, seats):
    """Any combination of options, in a match that stays short."""
    chosen = {
        name: rng.randint(*option.bounds) if option.bounds else rng.choice(option.values or (True, False))
        for name, option in engine.OPTIONS.items()
    }
    chosen["partners"] &= seats >= 4 and seats % 2 == 0
    return Rules(**chosen | {"target": rng.choice([1, 100, 300]), "max_partijas": rng.choice([1, 2, 3])})


class Step(NamedTuple):
    """The first step of a match is its deal: it has no `before`, `seat` or `move`."""

    before: State | None
    seat: int | None
    move: SeatMove | None
    after: State
    events: list


def random_match(seed, most_steps=300):
    """Random options, seats and moves, with timeouts, resignations, jump-ins and forgotten calls."""
    rng = Random(seed)
    seats = rng.choice([2, 2, 3, 4, 4, 5, 6, 10])
    state, events = engine.start(random_rules(rng, seats), rng.randbytes(32).hex(), [""] * seats)
    steps = [Step(None, None, None, state, events)]
    while state.turn is not None and len(steps) < most_steps:
        seat, move = _random_move(state, rng)
        steps.append(Step(state, seat, move, *engine.apply(state, seat, move)))
        state = steps[-1].after
    return steps


def _random_move(state, rng):
    seats = [seat for seat, playing in enumerate(state.playing) if playing]
    roll = rng.random()
    if roll < 0.006:
        return rng.choice([state.turn, rng.choice(seats)]), SeatMove("resign")
    if roll < 0.06:
        return state.turn, SeatMove("timeout")
    moves = [(seat, move) for seat in seats for move in engine.legal_moves(state, seat)]
    seat, move = rng.choices(moves, [1 if move.type in ("draw", "pass") else 6 for _, move in moves])[0]
    return seat, SeatMove("play", move.card, move.color, move.target, uno=roll < 0.5) if move.card else move


def twin(state, viewer, rng):
    """The same table to this viewer, with everything that it may not see changed."""
    others = [seat for seat in range(len(state.hands)) if seat != viewer]
    hidden = [*state.draw_pile, *state.discards, *(card for seat in others for card in state.hands[seat])]
    rng.shuffle(hidden)

    def like(cards):
        return tuple(hidden.pop() for _ in cards)

    hands = tuple(like(hand) if seat in others else hand for seat, hand in enumerate(state.hands))
    return replace(
        state,
        hands=hands,
        draw_pile=like(state.draw_pile),
        discards=like(state.discards),
        drawn=state.drawn and hands[state.turn][-1],
        evidence=state.evidence and replace(state.evidence, honest=not state.evidence.honest, hand=()),
        chance=Chance(rng.randbytes(32).hex()),
    )
