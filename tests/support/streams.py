"""Calling real processes over HTTP, and reading their Server-Sent Events."""

import http.client
import json
import time
from typing import NamedTuple

from tests.support.api import Caller

PATIENCE = 40


class Event(NamedTuple):
    name: str
    id: int | None
    data: dict


class Reply:
    def __init__(self, server, method, path, body=None, headers=None):
        self._connection = http.client.HTTPConnection("127.0.0.1", server.port, timeout=PATIENCE)
        self._connection.request(method, f"/api/v1{path}", body, headers or {})
        self._response = self._connection.getresponse()
        self.status, self.headers = self._response.status, self._response.headers

    def __enter__(self):
        return self

    def __exit__(self, *exception):
        self.close()

    def close(self):
        self._response.close()
        self._connection.close()

    def json(self):
        with self:
            return json.loads(self._response.read() or "null")

    def rest(self):
        """All that is still to come. Raises if the reply is cut off instead of ended."""
        return self._response.read()

    def block(self):
        """The fields up to the next empty line; a comment's name is "". None once the stream has ended."""
        fields = {}
        while line := self._response.readline().decode():
            if line == "\n":
                return fields
            name, _, value = line.rstrip("\n").partition(": ")
            fields[name] = value
        return None

    def event(self):
        """The next event, or None once the stream has ended."""
        deadline = time.monotonic() + PATIENCE
        while (fields := self.block()) is not None:
            if "data" in fields:
                return Event(fields["event"], int(fields["id"]) if "id" in fields else None, json.loads(fields["data"]))
            assert time.monotonic() < deadline, "Only heartbeats came."
        return None

    def entries_until(self, version):
        """The entries of every update up to that version."""
        entries = []
        while True:
            event = self.event()
            entries += event.data["moves"]
            if event.id >= version:
                return entries


class Remote(Caller):
    """A Caller whose requests go to a real process."""

    def __init__(self, server, token=None, player_id=None):
        self.server, self.token, self._id = server, token, player_id

    @classmethod
    def guest(cls, server):
        made = cls(server).post("/guests", expect=201)
        return cls(server, made["token"], made["player"]["id"])

    @property
    def id(self):
        return self._id

    def at(self, server):
        return Remote(server, self.token, self._id)

    def call(self, method, path, body=None, *, expect=None, headers=None):
        headers = ({"Authorization": f"Bearer {self.token}"} if self.token else {}) | (headers or {})
        if body is not None:
            body, headers = json.dumps(body), headers | {"Content-Type": "application/json"}
        reply = Reply(self.server, method, path.rpartition("/api/v1")[2], body, headers)
        if expect is None:
            return reply
        assert reply.status == expect, reply.json() if reply.status != 200 else "200"
        return reply.json()

    def stream(self, path, **headers):
        reply = self.call("GET", path, headers={name.replace("_", "-"): str(value) for name, value in headers.items()})
        assert reply.status == 200, reply.json()
        return reply
