"""Registered players at a few tables, each a thread that plays one match after another."""

import itertools
import random
import threading
import traceback
from collections import deque
from contextlib import suppress
from dataclasses import dataclass, field
from typing import NamedTuple

from games import engine
from tests.faults import listeners
from tests.faults.wire import Over

NAMES = ("anna", "janis", "liga", "maris", "ruta")
ORDERS = {"forced": True, "call_uno": True, "catch": True, "jump_in": True}
REFUSALS = ("stale_version", "match_not_active", "not_seated")
MOST_POLLS = 50  # of a seek
MOST_LEFT_OPEN = 12  # or each outage would have more clocks to mend than the one before


@dataclass(frozen=True)
class Style:
    people: int
    clock: dict
    bots: tuple = ()
    orders: dict = field(default_factory=dict)
    dawdling: float = 0  # the chance that a turn is left to time out
    left_after: int | None = None  # moves, after which the match stays open until newer ones crowd it out
    chatting: float = 0  # the chance that a move comes with a message
    planning: float = 0  # the chance that a turn is used to leave a plan


SHORT = {"turn_seconds": 2, "max_timeouts": 2}
STYLES = {
    "brisk": Style(2, SHORT, chatting=0.3),
    # No orders, so that every move `by: order` is a plan's.
    "planning": Style(2, SHORT | {"max_timeouts": 100}, planning=0.5),
    "dawdling": Style(3, SHORT | {"on_absence": "resign"}, orders=ORDERS, dawdling=0.15),
    "bots": Style(2, SHORT | {"bot_seconds": 1}, bots=("normal",), orders=ORDERS, dawdling=0.1),
    "unattended": Style(2, SHORT | {"on_absence": "resign"}, dawdling=1),
    "stood-in": Style(3, SHORT | {"max_timeouts": 1}, dawdling=1),
    # Its last turn is never taken, so the notice of that turn must arrive.
    "correspondence": Style(2, {"turn_seconds": 86400}, left_after=3),
}


class Person(NamedTuple):
    id: str
    token: str


@dataclass
class Verdict:
    """The server's last word on a move. `version` is None if it was refused."""

    match_id: str
    seat: int
    key: str
    move: dict
    version: int | None


class Said(NamedTuple):
    match_id: str
    number: int
    player_id: str
    text: str


class Plan(NamedTuple):
    """It takes the seat's turns after `version`. A retry that is called stale leaves open whether it was set."""

    match_id: str
    version: int
    seat: int
    turns: int
    acknowledged: bool = True
    with_a_move: bool = False


class Sought(NamedTuple):
    """How a seek ended, as its owner last read it."""

    id: str
    player_id: str
    status: str
    match_id: str | None
    withdrawn: bool  # a cancellation was acknowledged


class Crowd:
    def __init__(self, wire, seed, *, thinking):
        """`thinking` is the most seconds before a move, and bounds the load."""
        self.wire, self.seed, self.thinking = wire, seed, thinking
        self.created, self.verdicts, self.errors, self.tournaments = [], [], [], []
        self.said, self.plans, self.sought = [], [], []
        self.match_streams, self.player_streams = [], []
        self.leaving = threading.Event()
        self._tables = []

    def arrive(self):
        self.people = [self._register(name) for name in NAMES]
        for name, person in zip(NAMES, self.people, strict=True):
            self.player_streams.append(stream := listeners.PlayerStream(person.id))
            self.spawn(listeners.follow_player, self.wire, self.chance(name), person.token, stream)
        self._tables = [self.spawn(_Table(self, name, style).play) for name, style in STYLES.items()]
        self._tables += [self.spawn(_Organiser(self).run), self.spawn(_Seekers(self).run)]

    def has_left(self):
        return not any(table.is_alive() for table in self._tables)

    def chance(self, purpose):
        return random.Random(f"{self.seed} {purpose}")

    def spawn(self, job, *arguments):
        def run():
            try:
                with suppress(Over):
                    job(*arguments)
            except Exception:
                self.errors.append(traceback.format_exc())

        thread = threading.Thread(target=run, daemon=True)
        thread.start()
        return thread

    def _register(self, name):
        status, made = self.wire.call(
            self.chance(name), "POST", "/players", {"username": name, "password": "four red sevens"}
        )
        assert status == 201, made
        return Person(made["player"]["id"], made["token"])


class _Table:
    def __init__(self, crowd, name, style):
        self.crowd, self.wire, self.style, self.rng = crowd, crowd.wire, style, crowd.chance(name)
        self.keys = (f"{name}-{number}" for number in itertools.count())

    def play(self):
        left_open = deque()
        while not self.crowd.leaving.is_set():
            self._sit_down()
            if self.style.left_after:
                self._play_on(range(self.style.left_after))
                left_open.append((self.match_id, self.seats))
                if len(left_open) > MOST_LEFT_OPEN:
                    self.match_id, self.seats = left_open.popleft()
                    self._resign()
                self.crowd.leaving.wait(8)
                continue
            self._follow()
            self._play_on(itertools.takewhile(lambda _: not self.crowd.leaving.is_set(), itertools.count()))
            self._resign()

    @property
    def path(self):
        return f"/matches/{self.match_id}"

    def _resign(self):
        for seat in self.seats:
            self._move(seat, {"type": "resign"})

    def _sit_down(self):
        style = self.style
        host, *others = self.rng.sample(self.crowd.people, style.people)
        body = {
            "invite": [other.id for other in others],
            "bots": style.bots,
            "clock": style.clock,
            "orders": style.orders,
        }
        body["rules"] = {"hand_size": 3, "max_partijas": 2}
        view = self._call(host, "POST", "/matches", body, key=next(self.keys), expect=201)
        self.match_id = view["id"]
        self.crowd.created.append(self.match_id)
        for other in others:
            view = self._call(other, "POST", f"{self.path}/join", {"orders": style.orders})
        self._take_seats(view)

    def _take_seats(self, view):
        by_id = {person.id: person for person in self.crowd.people}
        self.seats = {seat["seat"]: by_id[seat["player"]["id"]] for seat in view["seats"] if seat["player"]}

    def _follow(self):
        self.crowd.match_streams.append(stream := listeners.MatchStream(self.match_id))
        token = self.rng.choice(list(self.seats.values())).token
        self.crowd.spawn(listeners.follow_match, self.wire, self.crowd.chance(next(self.keys)), token, stream)

    def _play_on(self, steps):
        view = self._view(0)
        for _ in steps:
            if view["status"] != "active":
                return
            seat = view["partija"]["turn"]
            if seat not in self.seats or self.rng.random() < self.style.dawdling:
                view = self._wait_for_the_sweep(view)
                continue
            if view["you"]["seat"] != seat:
                view = self._view(seat)
            if view["partija"]["turn"] == seat:
                self.wire.pause(self.rng.uniform(0, self.crowd.thinking))
                if self.rng.random() < self.style.chatting:
                    self._say(self.rng.choice(list(self.seats.values())))
                view = self._take_turn(seat, self._choose(view)) or self._view(seat)

    def _take_turn(self, seat, move):
        if self.rng.random() >= self.style.planning:
            return self._move(seat, move)
        plan = {"turns": self.rng.randint(1, 3), "wake_at": 0}
        if move["type"] not in engine.SAME_TURN_GOES_ON:
            return self._move(seat, move | {"plan": plan})
        body, token = plan | {"version": move["version"]}, self.seats[seat].token
        status, reply = self.wire.call(self.rng, "PUT", f"{self.path}/plan", body, token=token)
        assert status == 200 or reply["code"] in REFUSALS, reply
        self.crowd.plans.append(Plan(self.match_id, move["version"], seat, plan["turns"], status == 200))
        return None

    def _say(self, person):
        key = next(self.keys)
        message = self._call(person, "POST", f"{self.path}/messages", {"text": key}, key=key, expect=201)
        self.crowd.said.append(Said(self.match_id, message["id"], person.id, key))

    def _wait_for_the_sweep(self, view):
        """For ever if need be: a timeout that was lost must not be covered up by a move."""
        while (latest := self._view(0))["version"] == view["version"]:
            self.wire.pause(0.4)
        return latest

    def _choose(self, view):
        # Only turn moves: their `version` makes a refusal final, even if a cut request arrives after its retry.
        moves = [move for move in view["you"]["legal_moves"] if move["type"] not in ("call_uno", "catch")]
        move = self.rng.choice([move for move in moves if move["type"] == "play"] or moves)
        return move | {"version": view["version"]}

    def _move(self, seat, move):
        key = next(self.keys)
        status, reply = self.wire.call(
            self.rng, "POST", f"{self.path}/moves", move, token=self.seats[seat].token, key=key
        )
        assert status == 201 or reply["code"] in REFUSALS, reply
        self.crowd.verdicts.append(Verdict(self.match_id, seat, key, move, reply.get("move_version")))
        if status == 201 and "plan" in move:
            turns = move["plan"]["turns"]
            self.crowd.plans.append(Plan(self.match_id, reply["move_version"], seat, turns, with_a_move=True))
        return reply.get("match")

    def _view(self, seat):
        return self._call(self.seats[seat], "GET", self.path)

    def _call(self, person, method, path, body=None, *, key=None, expect=200):
        status, reply = self.wire.call(self.rng, method, path, body, token=person.token, key=key)
        assert status == expect, reply
        return reply


class _Organiser(_Table):
    """Runs one small Swiss after another. The two tables of a round are given up at the same moment."""

    def __init__(self, crowd):
        super().__init__(crowd, "tournament", Style(2, {"turn_seconds": 86400}))

    def run(self):
        organiser, *players = self.crowd.people
        body = {"name": "Cup", "format": "swiss", "table_size": 2, "rounds": 2, "max_players": len(players)}
        body |= {"visibility": "public", "clock": self.style.clock}
        while not self.crowd.leaving.is_set():
            made = self._call(organiser, "POST", "/tournaments", body, key=next(self.keys), expect=201)
            self.crowd.tournaments.append(made["id"])
            path = f"/tournaments/{made['id']}"
            for player in players:
                self._call(player, "POST", f"{path}/join", {})
            for number in (1, 2):
                dealt = f"{path}/tables?limit=9&round={number}"
                while len(tables := self._call(organiser, "GET", dealt)["results"]) < 2:
                    self.wire.pause(0.4)
                together = threading.Barrier(len(tables))
                for thread in [self.crowd.spawn(self._play_table, table, together) for table in tables]:
                    thread.join()
            while self._call(organiser, "GET", path)["status"] != "finished":
                self.wire.pause(0.4)

    def _play_table(self, dealt, together):
        table = _Table(self.crowd, dealt["match_id"], self.style)
        table.match_id = dealt["match_id"]
        by_id = {person.id: person for person in self.crowd.people}
        table.seats = {seat: by_id[player["id"]] for seat, player in enumerate(dealt["players"])}
        self.crowd.created.append(table.match_id)
        table._play_on(range(2))
        together.wait()
        table._move(1, {"type": "resign"})


class _Seekers(_Table):
    """Two players look for a quick match, and the first may think better of it while they are being paired."""

    def __init__(self, crowd):
        super().__init__(crowd, "quick", Style(2, {}))

    def run(self):
        for number in itertools.takewhile(lambda _: not self.crowd.leaving.is_set(), itertools.count()):
            first, second = people = self.rng.sample(self.crowd.people, 2)
            body = {"size": 2, "pace": "live"}
            seeks = [self._call(each, "POST", "/seeks", body, key=next(self.keys), expect=201) for each in people]
            self.wire.pause(self.rng.uniform(0, 1))
            match_id = self._see_through(first, seeks[0], cancelling=number % 3 == 0)
            self._see_through(second, seeks[1], cancelling=match_id is None)
            if match_id:
                self.match_id = match_id
                self.crowd.created.append(match_id)
                self._take_seats(self._call(first, "GET", self.path))
                self._play_on(range(4))
                self._resign()

    def _see_through(self, person, seek, *, cancelling):
        path, status = f"/seeks/{seek['id']}", None
        if cancelling:
            status, reply = self.wire.call(self.rng, "DELETE", path, token=person.token)
            assert status == 204 or reply["code"] == "match_started", reply
        # The other seek may have expired in an outage, and then nobody comes.
        for polls in itertools.count():
            if (seek := self._call(person, "GET", path))["status"] != "waiting":
                break
            if polls == MOST_POLLS and not cancelling:
                return self._see_through(person, seek, cancelling=True)
            self.wire.pause(0.4)
        self.crowd.sought.append(Sought(seek["id"], person.id, seek["status"], seek["match_id"], status == 204))
        return seek["match_id"]
