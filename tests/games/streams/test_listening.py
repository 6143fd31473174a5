"""Streams across processes, on a Redis of their own."""

import asyncio

import psycopg
import pytest

from games.streams import listening
from tests.games.streams.sites import change_luck, migrated
from tests.support.api import started
from tests.support.server import Site
from tests.support.services import Redis, scratch_database, wait_until
from tests.support.streams import Remote

pytestmark = pytest.mark.services


@pytest.fixture(scope="module")
def redis():
    with Redis() as redis:
        yield redis


@pytest.fixture(scope="module")
def site(redis):
    with scratch_database() as database, Site(database, redis.url, UNO13_STREAMS_PER_PLAYER="3") as site:
        yield migrated(site)


@pytest.fixture(scope="module")
def hinted(site):
    """Checks only when it subscribes, so what it learns later, it learns from hints."""
    return site.start("web", UNO13_STREAM_CHECK_SECONDS="3600")


@pytest.fixture(scope="module")
def checking(site):
    return site.start("web", UNO13_STREAM_CHECK_SECONDS="1")


def subscribed(redis):
    wait_until(redis.client().pubsub_channels, what="a subscriber")


def test_moves_through_other_processes_reach_a_stream(site, redis, hinted, checking):
    rest = site.start("rest")
    anna, boris = Remote.guest(checking), Remote.guest(rest)
    table = started(anna, boris)
    with anna.at(hinted).stream(f"/matches/{table.id}/stream?after=0") as stream:
        subscribed(redis)
        assert stream.entries_until(table.play_on(20)["version"]) == anna.log(table.id)
    assert "uno13 web" in boris.get("/me/stream", 503)["detail"]
    ticket = boris.post("/stream-tickets", expect=201)["ticket"]
    with Remote(hinted).stream(f"/me/stream?ticket={ticket}") as stream:
        assert stream.event().data["id"] == table.id
    rest.kill()


def test_a_timeout_made_by_celery_reaches_a_stream(site, redis, hinted):
    anna, boris = Remote.guest(hinted), Remote.guest(hinted)
    table = started(anna, boris, clock={"turn_seconds": 2})
    with anna.stream(f"/matches/{table.id}/stream") as stream:
        stream.event()
        subscribed(redis)
        celery = [site.start("worker"), site.start("beat")]
        assert stream.event().data["moves"][0]["by"] == "timeout"
    for process in celery:
        process.kill()


def test_the_limit_on_streams_holds_across_processes(hinted, checking):
    anna = Remote.guest(hinted)
    with anna.stream("/me/stream"), anna.stream("/me/stream") as leaving, anna.at(checking).stream("/me/stream"):
        assert anna.at(checking).get("/me/stream", 409)["code"] == "limit_reached"
        leaving.close()
        wait_until(lambda: anna.at(checking).stream("/me/stream"), ignoring=[AssertionError]).close()


def test_a_process_that_stops_gives_its_streams_up_at_once(site, hinted):
    leaving = site.start("web", UNO13_STREAM_CHECK_SECONDS="3600")
    anna = Remote.guest(leaving)
    with anna.stream("/me/stream"), anna.stream("/me/stream"), anna.stream("/me/stream"):
        anna.at(hinted).get("/me/stream", 409)
        leaving.stop()
    anna.at(hinted).stream("/me/stream").close()


def test_nothing_is_missed_or_repeated_while_redis_is_down_or_once_it_is_back(site, redis, hinted, checking):
    writer = site.start("rest")
    anna = Remote.guest(writer)
    match_id = anna.create()["id"]
    path = f"/matches/{match_id}/stream?after=0"
    with anna.at(hinted).stream(path) as resubscribing, anna.at(checking).stream(path) as staying:
        with anna.at(checking).stream(path) as leaving:
            before = leaving.entries_until(change_luck(anna, match_id, 3))
        redis.stop()
        try:
            last = change_luck(anna, match_id, 3)
            assert staying.entries_until(last) == anna.log(match_id)
            with anna.at(checking).stream(path, Last_Event_ID=before[-1]["version"]) as back:
                assert before + back.entries_until(last) == anna.log(match_id)
        finally:
            redis.start()
        assert resubscribing.entries_until(last) == anna.log(match_id)
        # This process has not seen Redis fail, so it is not resting from it.
        assert change_luck(anna.at(site.start("rest")), match_id) == resubscribing.event().id


def test_a_process_tells_its_own_streams_while_redis_is_down(site, redis):
    server = site.start("web", UNO13_STREAM_CHECK_SECONDS="3600")
    anna = Remote.guest(server)
    match_id = anna.create()["id"]
    redis.stop()
    try:
        with anna.stream(f"/matches/{match_id}/stream") as stream:
            stream.event()
            assert change_luck(anna, match_id) == stream.event().id
    finally:
        redis.start()
    server.kill()


def test_a_quiet_redis_is_kept_and_a_silent_one_is_subscribed_to_anew(redis, settings, monkeypatch, caplog):
    settings.REDIS_URL = redis.url
    monkeypatch.setattr(listening, "QUIET_SECONDS", 1)
    monkeypatch.setattr(listening, "RECONNECT_SECONDS", 0)

    async def listen_through_a_freeze():
        subscriptions = asyncio.Queue()
        listener = asyncio.create_task(listening.listen(print, lambda: subscriptions.put_nowait(None)))
        await subscriptions.get()
        await asyncio.sleep(2.5)
        assert (subscriptions.empty(), caplog.messages) == (True, [])
        redis.freeze()
        while "Streams have lost Redis" not in caplog.messages:
            await asyncio.sleep(0.05)
        redis.thaw()
        await subscriptions.get()
        listener.cancel()

    asyncio.run(asyncio.wait_for(listen_through_a_freeze(), 60))


def test_streams_go_on_after_the_database_has_cut_their_connections(site, hinted):
    anna = Remote.guest(site.start("rest"))
    match_id = anna.create()["id"]
    with anna.at(hinted).stream(f"/matches/{match_id}/stream") as stream:
        stream.entries_until(change_luck(anna, match_id, 3))
        with psycopg.connect(site.env["DATABASE_URL"]) as database:
            others = "datname = current_database() AND pid <> pg_backend_pid()"
            database.execute(f"SELECT pg_terminate_backend(pid, 5000) FROM pg_stat_activity WHERE {others}")
        assert wait_until(lambda: change_luck(anna, match_id), ignoring=[AssertionError]) == stream.event().id
        anna.at(hinted).stream("/me/stream").close()
