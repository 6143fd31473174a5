"""A light client. Moves are worked out beforehand, so that while the clock runs it only writes and reads bytes."""

import asyncio
import random
import re
import time
import uuid
from collections import deque
from typing import NamedTuple

import msgspec
import uvloop

from games import bots, engine
from games.models import Match
from tests.benchmarks import population

MATCHES = 200
SEATS = 3
IN_FLIGHT = 16

_LENGTH = re.compile(rb"content-length: (\d+)", re.IGNORECASE)


def request(method, path, token, body=None):
    lines = [f"{method} /api/v1/{path} HTTP/1.1", "Host: 127.0.0.1", f"Authorization: Bearer {token}"]
    content = b"" if body is None else msgspec.json.encode(body)
    if content:
        lines += [
            "Content-Type: application/json",
            f"Content-Length: {len(content)}",
            f"Idempotency-Key: {uuid.uuid4()}",
        ]
    return "\r\n".join([*lines, "", ""]).encode() + content


class Connection:
    @classmethod
    async def to(cls, port):
        self = cls()
        self.reader, self.writer = await asyncio.open_connection("127.0.0.1", port)
        return self

    async def call(self, message, status):
        """The reply's body; any other status ends the benchmark."""
        self.writer.write(message)
        head = await self.reader.readuntil(b"\r\n\r\n")
        body = await self.reader.readexactly(int(_LENGTH.search(head)[1]))
        assert int(head[9:12]) == status, head + body
        return body

    def close(self):
        self.writer.close()


class Planned(NamedTuple):
    seat: int
    version: int  # that it will get
    request: bytes


class Script:
    """A stored match's next legal moves, as requests. The rules are deterministic, so they can be known ahead."""

    def __init__(self, match, count):
        self.match_id, self.version, self.state = match.id, match.version, match.state
        self.tokens = [population.token_of(number) for number in population.numbers_in(match)]
        self.moves = deque()
        chance = random.Random(0)
        while len(self.moves) < count and (seat := self.state.turn) is not None:
            move = bots.choose("easy", engine.seat_view(self.state, seat), bots.Memory(), chance)
            body = {**msgspec.to_builtins(move), "version": self.version}
            self.state, _ = engine.apply(self.state, seat, move)
            self.version += 1
            message = request("POST", f"matches/{match.id}/moves", self.tokens[seat], body)
            self.moves.append(Planned(seat, self.version, message))

    def check_stored(self):
        match = Match.objects.get(pk=self.match_id)
        assert (match.version, match.state, match.moves.count()) == (self.version, self.state, self.version)


def new_scripts(matches, moves_each):
    """Freshly dealt matches, each with players of its own, who must exist."""
    tables = [range(number * SEATS, (number + 1) * SEATS) for number in range(matches)]
    return [Script(population.played_match(numbers, entries=0), moves_each) for numbers in tables]


async def in_turn(scripts, senders):
    """Takes the matches round in turn, one move at a time, with one move in flight for each `send(script, move)`."""
    waiting = deque(scripts)

    async def keep_sending(send):
        while waiting:
            script = waiting.popleft()
            await send(script, script.moves.popleft())
            if script.moves:
                waiting.append(script)

    await asyncio.gather(*map(keep_sending, senders))


async def play(port, scripts):
    """As fast as the server answers. Returns the seconds that each reply took."""
    connections = [await Connection.to(port) for _ in range(IN_FLIGHT)]
    waits = []

    def sender(connection):
        async def send(script, move):
            sent = time.perf_counter()
            await connection.call(move.request, 201)
            waits.append(time.perf_counter() - sent)

        return send

    await in_turn(scripts, map(sender, connections))
    for connection in connections:
        connection.close()
    return waits


class Stream(asyncio.Protocol):
    """One open event stream, which notes when each version arrived."""

    _ID = re.compile(rb"\nid: ?(\d+)\n")

    def __init__(self):
        self.arrivals = []
        self.version = 0
        self.opened = asyncio.Event()
        self.closed = False
        self._line = b""

    @classmethod
    async def open(cls, port, match_id, token):
        transport, self = await asyncio.get_running_loop().create_connection(cls, "127.0.0.1", port)
        self.close = transport.close
        transport.write(request("GET", f"matches/{match_id}/stream", token))
        await asyncio.wait_for(self.opened.wait(), 60)
        return self

    def data_received(self, data):
        data = self._line + data
        self._line = data[data.rfind(b"\n") :]
        for version in self._ID.findall(data):
            self.version = int(version)
            self.arrivals.append((self.version, time.perf_counter()))
            self.opened.set()

    def connection_lost(self, error):
        self.closed = True


async def open_streams(port, wanted):
    """A stream for each (match id, token), opened a few at a time."""
    door = asyncio.Semaphore(IN_FLIGHT)

    async def one(match_id, token):
        async with door:
            return await Stream.open(port, match_id, token)

    return await asyncio.gather(*(one(*each) for each in wanted))


async def listen_at_every_seat(port, scripts):
    """{script: its seats' streams}"""
    streams = iter(await open_streams(port, [(each.match_id, token) for each in scripts for token in each.tokens]))
    return {script: [next(streams) for _ in script.tokens] for script in scripts}


async def caught_up(listeners):
    async with asyncio.timeout(60):
        for script, streams in listeners.items():
            while any(stream.version < script.version for stream in streams):
                await asyncio.sleep(0.005)


def run(coroutine):
    return uvloop.run(coroutine)
