"""Playing one match between bots, and counting what happens."""

from collections import Counter, defaultdict
from collections.abc import Sequence
from dataclasses import dataclass, field
from random import Random
from time import thread_time
from typing import Literal

from msgspec.structs import replace

from games.bots import LEVELS, REMEMBERS, Level, Memory, choose, remember
from games.bots.simulation.pace import Habits
from games.engine import (
    SAME_TURN_GOES_ON,
    TURN_MOVES,
    Event,
    PartijaEnded,
    Rules,
    SeatMove,
    SeatView,
    State,
    apply,
    legal_moves,
    plans,
    seat_view,
    seen,
    start,
)
from games.engine.orders import Orders, next_order
from games.engine.sides import together

ALL_ORDERS = Orders(
    forced=True, play_drawn=True, only_card=True, call_uno=True, catch=True, jump_in=True, draw4="accept"
)

Contender = Level | Literal["plan", "loner"]
CONTENDERS: tuple[Contender, ...] = (*LEVELS, "plan", "loner")


@dataclass
class Tally:
    """Bots are counted by their place in the line-up, not by their seats, which rotate."""

    matches: int = 0
    steps: int = 0
    turns_needing_a_person: int = 0
    turns_per_partija: list[int] = field(default_factory=list)
    matches_won: Counter[int] = field(default_factory=Counter)
    best_scores: Counter[int] = field(default_factory=Counter)  # a tie with another side counts for nobody
    partijas_won: Counter[int] = field(default_factory=Counter)
    decision_microseconds: defaultdict[int, Counter[int]] = field(default_factory=lambda: defaultdict(Counter))


@dataclass
class Bot:
    place: int
    level: Contender
    seat: int
    memory: Memory = field(default_factory=Memory)
    events_read: int = 0

    def decide(self, state: State, log: list[Event], rng: Random, tally: Tally) -> SeatMove | None:
        began = thread_time()
        if self.level in REMEMBERS:
            self.memory = remember(self.memory, self.seat, seen(log[self.events_read :], self.seat), state.rules)
            self.events_read = len(log)
        view = seat_view(state, self.seat)
        if self.level == "plan":
            move = _by_plan(state, view)
        elif self.level == "loner":  # a `normal` that does not know that it has a partner
            move = choose("normal", replace(view, rules=replace(view.rules, partners=False)), self.memory, rng)
        else:
            move = choose(self.level, view, self.memory, rng)
        tally.decision_microseconds[self.place][round((thread_time() - began) * 1e6)] += 1
        return move


def play_match(
    rules: Rules, line_up: Sequence[Contender], rng: Random, tally: Tally, *, with_orders: bool = False
) -> State:
    """Play to the end. With orders, the bots stand for people who look in only when the match waits for them."""
    size = len(line_up)
    state, log = start(rules, rng.randbytes(32).hex(), [""] * size)
    # The lot has picked the dealer's seat; the bots take that seat in rotation.
    places = [(tally.matches + seat - state.dealer) % size for seat in range(size)]
    bots = [Bot(place, line_up[place], seat) for seat, place in enumerate(places)]
    turns, person_needed = 0, False
    while state.turn is not None:
        if with_orders and (ordered := next_order(state, [ALL_ORDERS] * size)) and ordered.move:
            seat, move = ordered.seat, ordered.move
        else:
            seat, move = _next_move(state, [bots[state.turn]] if with_orders else bots, log, rng, tally)
            person_needed = True
        if seat == state.turn and move.type in TURN_MOVES and move.type not in SAME_TURN_GOES_ON:
            tally.turns_needing_a_person += person_needed
            turns, person_needed = turns + 1, False
        state, events = apply(state, seat, move)
        log += events
        tally.steps += 1
        for event in events:
            if isinstance(event, PartijaEnded):
                tally.turns_per_partija.append(turns)
                turns = 0
                if event.winner is not None:
                    tally.partijas_won[places[event.winner]] += 1
    assert state.result is not None
    tally.matches += 1
    tally.matches_won.update(places[seat] for seat in state.result.winners)
    tally.best_scores.update(places[seat] for seat in sole_leaders(state))
    return state


def sole_leaders(state: State) -> list[int]:
    """The seat with the best score, and its partner; nobody if another side has that score too."""
    best = min(state.scores) if state.rules.scoring == "penalty" else max(state.scores)
    seats = [seat for seat, score in enumerate(state.scores) if score == best]
    return seats if all(together(state.rules, len(state.scores), seats[0], seat) for seat in seats) else []


def _next_move(state: State, bots: list[Bot], log: list[Event], rng: Random, tally: Tally) -> tuple[int, SeatMove]:
    # The seat on turn is asked last: its move would end the others' chance to catch or jump in.
    for bot in sorted(bots, key=lambda bot: bot.seat == state.turn):
        if (bot.seat == state.turn or legal_moves(state, bot.seat)) and (move := bot.decide(state, log, rng, tally)):
            return bot.seat, move
    raise AssertionError("The bot on turn made no move.")


def _by_plan(state: State, view: SeatView) -> SeatMove | None:
    """The plan `{}`, set anew whenever it stops, with the orders of the correspondence pace."""
    assert view.seat is not None
    orders = [Habits().orders if seat == view.seat else None for seat in range(len(view.playing))]
    ordered = next_order(state, orders, {view.seat: plans.begin(plans.Plan(), view)})
    return ordered.move if ordered else None
