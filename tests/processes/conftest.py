import functools
from contextlib import ExitStack
from urllib.parse import quote

import httpx
import pytest

from tests.support.server import Site
from tests.support.services import Redis, scratch_database


class Remote:
    """A player who has registered over real HTTP."""

    def __init__(self, http, username):
        self._http, self._headers = http, {}
        made = self.call("POST", "/players", {"username": username, "password": "four red sevens"}, expect=201)
        self.id, self._headers = made["player"]["id"], {"Authorization": f"Bearer {made['token']}"}

    def call(self, method, path, body=None, *, expect=200, key=None):
        headers = self._headers | ({"Idempotency-Key": key} if key else {})
        reply = self._http.request(method, path, json=body, headers=headers)
        assert expect in (None, reply.status_code), reply.text
        return reply.json()

    def get(self, path):
        return self.call("GET", path)

    def start_match(self, other, **settings):
        """Returns the match's path, and its view as `other` first sees it."""
        made = self.call("POST", "/matches", {"invite": [other.id], **settings}, expect=201)
        path = f"/matches/{made['id']}"
        return path, other.call("POST", f"{path}/join")


class Served:
    """`uno13 serve` with two registered players. On PostgreSQL it has a Redis of its own."""

    def __init__(self, stack, mode):
        urls = ()
        if mode == "postgres":
            self.redis = stack.enter_context(Redis())
            # The tests hold locks to stage races, for as long as a busy machine needs.
            unlimited = quote("-c lock_timeout=0 -c statement_timeout=0")
            urls = f"{stack.enter_context(scratch_database())}?options={unlimited}", self.redis.url
        self.site = stack.enter_context(Site(*urls))
        self.server = self.site.start("serve")
        # No connection is kept, so none goes stale in a restart.
        limits = httpx.Limits(max_keepalive_connections=0)
        http = httpx.Client(base_url=f"{self.server.url}/api/v1", trust_env=False, timeout=60, limits=limits)
        stack.enter_context(http)
        self.players = [Remote(http, name) for name in ("anna", "janis")]


@pytest.fixture(scope="package")
def serving():
    with ExitStack() as stack:
        yield functools.cache(lambda mode: Served(stack, mode))


@pytest.fixture(params=["sqlite", pytest.param("postgres", marks=pytest.mark.services)])
def served(request, serving):
    return serving(request.param)
