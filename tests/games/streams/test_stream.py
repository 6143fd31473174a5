"""News in the orders that real processes produce too seldom to be tested that way."""

import json
import re
from uuid import UUID

import pytest
from django.db import OperationalError

from games.queries.rows import read_match
from games.streams import loading, threads
from games.streams.hub import Hub
from games.streams.stream import MatchStream, PlayerStream
from players.accounts import tokens
from tests.games.streams.sites import change_luck
from tests.support.api import guest

pytestmark = pytest.mark.django_db


@pytest.fixture(autouse=True)
def _reading_on_this_thread(monkeypatch):
    async def run(self, job, *args):
        return job(*args)

    monkeypatch.setattr(threads.Readers, "run", run)


def result(coroutine):
    """Of a coroutine that never has to wait. With no event loop, it shares the test's database connection."""
    with pytest.raises(StopIteration) as stopped:
        coroutine.send(None)
    return stopped.value.value


def data(events):
    return [json.loads(each) for each in re.findall(rb"^data: (.*)$", events, re.MULTILINE)]


def versions(events):
    return [entry["version"] for update in data(events) for entry in update["moves"]]


@pytest.fixture
def anna():
    return guest()


@pytest.fixture
def match_id(anna):
    return UUID(anna.create(visibility="public")["id"])


def watching(caller, match_id):
    return MatchStream(caller.player.id, tokens.authenticate(caller.token).id, match_id=match_id, after=None)


def test_overtaken_news_is_ignored_and_a_gap_is_filled_from_the_log(anna, match_id):
    stream = watching(anna, match_id)
    result(stream.open())
    older = loading.latest(match_id, change_luck(anna, match_id) - 1)
    newer = loading.latest(match_id, change_luck(anna, match_id, 2) - 1)
    stream.offer(newer)
    stream.offer(older)
    assert versions(result(stream.take())) == [2, 3, 4]
    stream.offer(older)
    assert result(stream.take()) == b""


def test_a_gap_that_cannot_be_read_now_is_offered_again(anna, match_id, monkeypatch):
    def fail(*arguments):
        raise OperationalError

    stream = watching(anna, match_id)
    result(stream.open())
    news = loading.latest(match_id, change_luck(anna, match_id, 2) - 1)
    stream.offer(news)
    with monkeypatch.context() as outage:
        outage.setattr(loading, "entries_of", fail)
        assert result(stream.take()) == b""
    stream.offer(news)
    assert versions(result(stream.take())) == [2, 3]


def test_a_change_is_read_once_for_all_its_watchers(anna, match_id, django_assert_num_queries):
    hub, streams = Hub(), [watching(each, match_id) for each in (anna, guest(), guest(), guest())]
    hub._by_match[match_id] = set(streams)
    for stream in streams:
        result(stream.open())
    change_luck(anna, match_id)
    with django_assert_num_queries(3):  # the match, its entries, its people
        result(hub._load(match_id, set()))
        updates = [data(result(stream.take()))[0] for stream in streams]
    assert ["luck" in update["moves"][0]["events"][0] for update in updates] == [True, False, False, False]


def test_my_stream_does_not_bring_an_ended_match_back_on_overtaken_news(anna, match_id):
    stream = PlayerStream(anna.player.id, tokens.authenticate(anna.token).id)
    waiting = read_match(match_id)
    anna.post(f"/matches/{match_id}/leave", expect=204)
    stream.offer(read_match(match_id))
    stream.offer(waiting)
    assert [each["status"] for each in data(result(stream.take()))] == ["cancelled"]
    assert stream.heard == {}
