"""Tokens that a request looks up for those waiting behind it."""

from concurrent.futures import ThreadPoolExecutor

import pytest
from django.test import Client

from players.api import authentication
from players.models import Player
from tests.games.streams.sites import migrated, site_in_this_mode
from tests.support.api import registered
from tests.support.streams import Remote
from uno13_api.http.waiting import FOUND_AHEAD, WAITING


@pytest.fixture(autouse=True)
def however_slow_the_machine(monkeypatch):
    monkeypatch.setattr(authentication, "FRESH_SECONDS", 600)


class Queue:
    def __init__(self, *tokens):
        self.waiting = [
            {"HTTP_AUTHORIZATION": f"Bearer {token}", FOUND_AHEAD: {}, WAITING: lambda most: self.waiting[:most]}
            for token in tokens
        ]

    def answer_next(self):
        """The caller's id, or the refusal's code."""
        reply = Client().get("/api/v1/me", **self.waiting.pop(0)).json()
        return reply.get("code") or reply["id"]


@pytest.fixture
def lookups(monkeypatch):
    asked, look_up = [], authentication.tokens.look_up
    monkeypatch.setattr(authentication.tokens, "look_up", lambda raws: asked.append(len(raws)) or look_up(raws))
    return asked


def test_each_is_answered_as_it_would_be_alone(db, lookups):
    anna, bruno, suspended = registered(), registered(), registered()
    Player.objects.filter(pk=suspended.id).update(suspended=True)
    queue = Queue(anna.token, bruno.token, suspended.token, "", "unknown", bruno.token, anna.token)
    answers = [queue.answer_next() for _ in range(7)]
    assert answers == [anna.id, bruno.id, "suspended", "unauthenticated", "unauthenticated", bruno.id, anna.id]
    assert lookups == [4, 3]


def test_a_long_queue_is_looked_up_a_few_at_a_time(db, lookups):
    callers = [registered() for _ in range(10)]
    queue = Queue(*(each.token for each in callers))
    assert [queue.answer_next() for _ in callers] == [each.id for each in callers]
    assert lookups == [8, 2]


def test_a_token_that_ends_during_a_long_wait_is_refused(db, monkeypatch):
    anna, bruno = registered(), registered()
    queue = Queue(anna.token, bruno.token)
    queue.answer_next()
    bruno.delete("/tokens/current")
    monkeypatch.setattr(authentication, "FRESH_SECONDS", 0)
    assert queue.answer_next() == "unauthenticated"


def test_in_a_crowd_everybody_is_themselves_and_a_token_ends_with_the_reply_that_says_so():
    def visit(_):
        guest = Remote.guest(server)
        assert [guest.get("/me")["id"] for _ in range(5)] == [guest.id] * 5
        guest.delete("/tokens/current")
        return guest.get("/me", 401)["code"]

    with site_in_this_mode() as site, ThreadPoolExecutor(16) as crowd:
        server = migrated(site).start("web")
        assert set(crowd.map(visit, range(48))) == {"unauthenticated"}
