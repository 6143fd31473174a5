"""The rival: boardgame.io with bgio-postgres, playing the game in rival/server.js under the same light driver."""

import asyncio
import json
import os
import shutil
import subprocess
import time
from collections import deque
from pathlib import Path

import httpx
import psycopg

from tests.benchmarks.driver import IN_FLIGHT, SEATS, in_turn
from tests.support.services import Service

FOLDER = Path(__file__).parent / "rival"


def available():
    return bool(shutil.which("node") and shutil.which("npm"))


class Rival(Service):
    def __init__(self, database_url):
        super().__init__()
        self.database_url = database_url
        self.lobby = httpx.Client(base_url=f"http://127.0.0.1:{self.port}/games", trust_env=False)

    def start(self):
        if not (FOLDER / "node_modules").exists():
            subprocess.run(["npm", "ci", "--ignore-scripts", "--silent"], cwd=FOLDER, check=True)
        settings = {"NODE_ENV": "production", "DATABASE_URL": self.database_url, "PORT": str(self.port)}
        env = os.environ | settings
        return self._launch(["node", FOLDER / "server.js"], lambda: self.lobby.get(""), [httpx.TransportError], env=env)

    def new_scripts(self, matches, moves_each):
        with psycopg.connect(self.database_url, autocommit=True) as database:
            database.execute('TRUNCATE "Games"')
            return [Script(self.lobby, database, moves_each) for _ in range(matches)]

    async def connect(self, scripts, *, seats):
        """One seat's socket is enough to carry a match's moves, and then each move is answered with one view."""
        for script in scripts:
            script.sockets = [await Socket.open(self.port, script, seat) for seat in range(seats)]

    async def play(self, scripts):
        """Returns the seconds that each answer took, once PostgreSQL holds every move."""
        waits = []

        async def send(script, move):
            sent = time.perf_counter()
            await script.send(move)
            waits.append(time.perf_counter() - sent)

        with psycopg.connect(self.database_url, autocommit=True) as database:
            await in_turn(scripts, [send] * IN_FLIGHT)
            async with asyncio.timeout(60):
                for script in reversed(scripts[-2 * IN_FLIGHT :]):
                    while script.stored(database)["_stateID"] < script.count:
                        await asyncio.sleep(0.005)
        return waits

    def check_stored(self, scripts):
        with psycopg.connect(self.database_url) as database:
            for script in scripts:
                state = script.stored(database)
                assert (state["_stateID"], state["G"]) == (script.count, script.table)

    async def answers_before_saving(self):
        """Makes a move while the table is locked against writes."""
        (script,) = self.new_scripts(1, 1)
        await self.connect([script], seats=1)
        with psycopg.connect(self.database_url) as database:
            database.execute('LOCK TABLE "Games" IN EXCLUSIVE MODE')
            try:
                await asyncio.wait_for(script.send(script.moves[0]), 5)
            except TimeoutError:
                return False
            return script.stored(database)["_stateID"] == 0


class Script:
    """A new match, and its next legal moves as frames."""

    def __init__(self, lobby, database, count):
        self.id, self.count = lobby.post("/shed/create", json={"numPlayers": SEATS}).json()["matchID"], count
        self.credentials = [
            lobby.post(f"/shed/{self.id}/join", json={"playerName": f"player{seat}"}).json()["playerCredentials"]
            for seat in range(SEATS)
        ]
        self.table = self.stored(database)["G"]
        self.moves = deque(self._next_move(number) for number in range(count))

    def stored(self, database):
        return database.execute('SELECT state FROM "Games" WHERE id = %s', [self.id]).fetchone()[0]

    async def send(self, frame):
        self.sockets[0].writer.write(frame)
        for socket in self.sockets:
            await socket.expect(b'42/shed,["update"')

    def _next_move(self, number):
        seat, table = number % SEATS, self.table
        hand, pile = table["hands"][seat], table["pile"]
        card = next((card for card in hand if set(card.split("-")) & set(table["top"].split("-"))), None)
        if card:
            hand.remove(card)
            pile.append(table["top"])
            table["top"] = card
        drawn = 1 if card is None else 0 if hand else 7
        hand += pile[:drawn]
        del pile[:drawn]
        move = {"type": "play", "args": [card]} if card else {"type": "draw", "args": []}
        action = {
            "type": "MAKE_MOVE",
            "payload": {**move, "playerID": str(seat), "credentials": self.credentials[seat]},
        }
        return _event("update", action, number, self.id, str(seat))


class Socket:
    """As much of Socket.IO over a WebSocket as it takes to send events and wait for others."""

    @classmethod
    async def open(cls, port, script, seat):
        self = cls()
        self.reader, self.writer = await asyncio.open_connection("127.0.0.1", port)
        self.writer.write(
            b"GET /socket.io/?EIO=4&transport=websocket HTTP/1.1\r\nHost: 127.0.0.1\r\nConnection: Upgrade\r\n"
            b"Upgrade: websocket\r\nSec-WebSocket-Version: 13\r\nSec-WebSocket-Key: AAAAAAAAAAAAAAAAAAAAAA==\r\n\r\n"
        )
        await self.reader.readuntil(b"\r\n\r\n")
        await self.expect(b"0{")
        self.writer.write(_frame(b"40/shed,"))
        await self.expect(b"40/shed,")
        self.writer.write(_event("sync", script.id, str(seat), script.credentials[seat], SEATS))
        await self.expect(b'42/shed,["matchData"')
        return self

    async def expect(self, beginning):
        while True:
            length = (await self.reader.readexactly(2))[1]
            if length == 126:
                length = int.from_bytes(await self.reader.readexactly(2))
            message = await self.reader.readexactly(length)
            if message.startswith(beginning):
                return
            if message == b"2":  # a ping
                self.writer.write(_frame(b"3"))

    def close(self):
        self.writer.close()


def _event(*parts):
    return _frame(b"42/shed," + json.dumps(parts).encode())


def _frame(text):
    length = bytes([0x80 | len(text)]) if len(text) < 126 else b"\xfe" + len(text).to_bytes(2)
    return b"\x81" + length + bytes(4) + text  # a mask of zeros leaves the text as it is
