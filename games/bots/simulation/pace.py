"""How many days a correspondence match takes, among people who look in a few times a day."""

from collections.abc import Iterator, Sequence
from itertools import count
from math import inf
from random import Random
from typing import NamedTuple

from games.bots import Memory, choose
from games.engine import Event, PartijaEnded, Rules, SeatMove, apply, plans, seat_view, start
from games.engine.orders import NO_ORDERS, Orders, next_order

MORNING, DAYTIME, EVENING = (7, 10), (10, 18), (18, 23)


class Habits(NamedTuple):
    """What every person at the table does."""

    looks: int = 2
    orders: Orders = Orders(call_uno=True, catch=True, jump_in=True)
    plan: plans.Plan | None = plans.Plan()
    in_person: bool = False  # while they look, they take their turns as `normal` would, and set the plan on leaving


class Ending(NamedTuple):
    """A partija's end: how many days into the match, and each seat's points."""

    day: float
    points: tuple[int, ...]


class SlowTable:
    """A match in memory. The first `people` seats wait for their player's next look; the others are bots."""

    def __init__(self, rules: Rules, rng: Random, *, seats: int, people: int, habits: Habits) -> None:
        self.state, _ = start(rules, rng.randbytes(32).hex(), [""] * seats)
        self.endings: list[Ending] = []
        self._moves = 0
        self._rng, self._people, self._habits = rng, people, habits
        self._orders = [habits.orders] * people + [NO_ORDERS] * (seats - people)
        self._running: dict[int, plans.RunningPlan] = {}
        self._day = 0.0

    def play(self, enough_moves: float = inf) -> list[Ending]:
        """Play to the end of the match, or of the partija in which that many moves have been made."""
        began = self._rng.uniform(MORNING[0], EVENING[1]) / 24
        for moment, seat in self._looks():
            if moment < began:
                continue
            self._day = moment - began
            while self._act(seat):
                if self.state.turn is None or (self._moves >= enough_moves and not self.state.turn_moves):
                    return self.endings
        raise AssertionError("There is always another look.")

    def _looks(self) -> Iterator[tuple[float, int]]:
        windows = [EVENING, MORNING, *[DAYTIME] * self._habits.looks][: self._habits.looks]
        for day in count():
            seats = range(self._people)
            yield from sorted((day + self._rng.uniform(*hours) / 24, seat) for seat in seats for hours in windows)

    def _act(self, looking: int) -> bool:
        """Do the next thing that happens while this person looks. False once the table waits for somebody else."""
        turn = self.state.turn
        assert turn is not None
        if ordered := next_order(self.state, self._orders, self._running):
            self._running.pop(ordered.seat, None)
            if ordered.plan:
                self._running[ordered.seat] = ordered.plan
            self._make(ordered.seat, ordered.move)
        elif turn >= self._people or (turn == looking and self._habits.in_person):
            self._make(turn, choose("normal", seat_view(self.state, turn), Memory(), self._rng))
        else:
            if self._habits.plan:
                self._running[looking] = plans.begin(self._habits.plan, seat_view(self.state, looking))
            return turn == looking
        return True

    def _make(self, seat: int, move: SeatMove | None) -> None:
        events: Sequence[Event] = ()
        if move:
            self.state, events = apply(self.state, seat, move)
            self._moves += 1
        for event in events:
            if isinstance(event, PartijaEnded):
                self.endings.append(Ending(self._day, event.points))
                self._running.clear()


def tournament_days(
    rules: Rules, rng: Random, habits: Habits, *, league: bool, tables: int, seats: int, rounds: int
) -> float:
    """A league's rounds run at once, and a Swiss one waits for its slowest table. Each table has its own looks."""

    def slowest() -> float:
        return max(
            SlowTable(rules, rng, seats=seats, people=seats, habits=habits).play()[-1].day for _ in range(tables)
        )

    days = [slowest() for _ in range(rounds)]
    return max(days) if league else sum(days)
