"""Calling the API as a careful client does: the same request again, at any web process, until it gets a verdict."""

import json
import socket
import struct
import threading
import time
from bisect import bisect
from contextlib import suppress
from typing import NamedTuple

import httpx

CUTS = ("in the body", "after the request", "in the reply")
SHORT_PATIENCE = 1  # seconds, for a web process that is about to freeze


class Exchange(NamedTuple):
    web: str
    is_move: bool
    began: float
    seconds: float
    status: int | None  # None when no reply came
    code: str | None
    retry_after: bool

    @property
    def ended(self):
        return self.began + self.seconds


class Over(Exception):
    """The run has ended, so there is no point in trying again."""


class Wire:
    def __init__(self, webs):
        self.webs = webs
        self.http = httpx.Client(trust_env=False, limits=httpx.Limits(max_connections=200))
        self.over = threading.Event()
        self.cutting = False
        self.distrusted = None  # the web process that clients soon give up on, as a load balancer would
        self.exchanges, self.cuts = [], []

    def pause(self, seconds):
        if self.over.wait(seconds):
            raise Over

    def ended_since(self, moment):
        return self.exchanges[bisect(self.exchanges, moment, key=lambda each: each.ended) :]

    def begun_since(self, moment):
        return [each for each in self.ended_since(moment) if each.began > moment]

    def call(self, rng, method, path, body=None, *, token=None, key=None):
        """Returns the first verdict, and its JSON. A server that froze before it read the body answers 408."""
        headers = {"Content-Type": "application/json"}
        headers |= {"Authorization": f"Bearer {token}"} if token else {}
        headers |= {"Idempotency-Key": key} if key else {}
        content = b"" if body is None else json.dumps(body).encode()
        if self.cutting and key:
            with suppress(OSError):
                self._send_and_cut(rng, path, headers, content)
        while True:
            web, began = rng.choice(list(self.webs)), time.time()
            url, patience = self.url(web, path), SHORT_PATIENCE if web == self.distrusted else 60
            try:
                reply = self.http.request(method, url, content=content, headers=headers, timeout=patience)
            except httpx.TransportError:
                reply = None
            self.note(web, began, reply, is_move=path.endswith("/moves"))
            if reply is not None and reply.status_code < 500 and reply.status_code != 408:
                return reply.status_code, reply.json() if reply.content else None
            self.pause(0.1)

    def url(self, web, path):
        return f"{self.webs[web].url}/api/v1{path}"

    def note(self, web, began, reply, *, is_move=False):
        status, code, retry_after = None, None, False
        if reply is not None:
            status, retry_after = reply.status_code, "Retry-After" in reply.headers
            if reply.headers.get("Content-Type", "").startswith("application/problem+json"):
                code = json.loads(reply.read())["code"]
        self.exchanges.append(Exchange(web, is_move, began, time.time() - began, status, code, retry_after))

    def _send_and_cut(self, rng, path, headers, content):
        where = rng.choice(CUTS)
        lines = [f"POST /api/v1{path} HTTP/1.1", "Host: 127.0.0.1", f"Content-Length: {len(content)}"]
        request = (
            "\r\n".join([*lines, *(f"{name}: {value}" for name, value in headers.items()), "", ""]).encode() + content
        )
        with socket.create_connection(("127.0.0.1", rng.choice(list(self.webs.values())).port), timeout=60) as peer:
            if rng.random() < 0.5:
                peer.setsockopt(socket.SOL_SOCKET, socket.SO_LINGER, struct.pack("ii", 1, 0))  # ends with a reset
            peer.sendall(request[: -rng.randint(1, len(content))] if where == "in the body" else request)
            if where != "in the reply":
                time.sleep(rng.uniform(0, 0.005))
            elif peer.recv(12) != b"HTTP/1.1 201":
                return  # counts only if the server did it, so that the retry is a true repeat
        self.cuts.append((where, headers["Idempotency-Key"]))
