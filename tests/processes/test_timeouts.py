"""Turns pass by themselves. The tests watch the database, since a request might be what makes a turn pass."""

import time
from concurrent.futures import ThreadPoolExecutor
from contextlib import contextmanager
from datetime import datetime

import psycopg
import pytest

from tests.faults.stored import Database
from tests.support.services import wait_until

# The second timeout ends the match, so that its log is final and short.
CLOCK = {"turn_seconds": 2, "max_timeouts": 1, "on_absence": "keep_passing"}
TWO_TIMEOUTS = ["timeout", "absent", "timeout", "absent", "abandon"]
PATIENCE = 180
HOLD_SWEEPS = "LOCK TABLE games_match IN EXCLUSIVE MODE"  # they see what is due, and wait to claim it
LOCK_WAITERS = "pg_stat_activity WHERE datname = current_database() AND wait_event_type = 'Lock'"


@pytest.fixture
def on_postgres(serving):
    return serving("postgres")


def start(served):
    anna, janis = served.players
    return anna.start_match(janis, clock=CLOCK)


def log_once_ended(served, view):
    """The entries that came after this view."""
    database, match_id = Database(served.site), view["id"].replace("-", "")
    ended = f"games_match WHERE id = '{match_id}' AND status = 'abandoned'"
    wait_until(lambda: database.count(ended), seconds=PATIENCE, what="the turns to pass")
    return served.players[0].get(f"/matches/{view['id']}/moves?after={view['version']}")["results"]


def assert_each_turn_passed_once(view, log):
    assert [entry["type"] for entry in log] == TWO_TIMEOUTS
    first, second = (entry for entry in log if entry["type"] == "timeout")
    assert (first["by"], first["seat"], second["seat"]) == ("timeout", view["partija"]["turn"], 1 - first["seat"])
    assert seconds(first["at"]) >= seconds(view["partija"]["deadline"])
    assert seconds(second["at"]) - seconds(first["at"]) >= 1.999


def seconds(moment):
    return datetime.fromisoformat(moment).timestamp()


def wait_for_lock_waiters(database, count):
    wait_until(lambda: database.count(LOCK_WAITERS) >= count, seconds=PATIENCE, what=f"{count} to wait for a lock")


@contextmanager
def next_entry_held_up(database, view):
    """Whoever locks the match first stops at its write, behind a row that is never committed."""
    insert = """INSERT INTO games_move (match_id, version, type, "by", at, events, body_hash)
                VALUES (%s, %s, '', '', now(), '[]', '')"""
    with database.connect() as connection, connection.transaction(force_rollback=True):
        connection.execute(insert, [view["id"], view["version"] + 1])
        yield


def race(served, let_run):
    """Returns the view before, the move's reply and the log after. `let_run(send)` decides when the move is sent."""
    path, view = start(served)
    player, move = served.players[view["partija"]["turn"]], {"type": "draw", "version": view["version"]}
    if view["partija"]["phase"] == "color":
        move |= {"type": "choose_color", "color": "red"}
    with ThreadPoolExecutor(1) as thread, next_entry_held_up(Database(served.site), view):
        reply = let_run(lambda: thread.submit(player.call, "POST", f"{path}/moves", move, expect=None))
    return view, reply.result(), log_once_ended(served, view)


def in_time(attempt):
    """A race needs its start within the 2-second turn. On a busy machine that can take another match."""
    return wait_until(attempt, seconds=PATIENCE, what="a race", ignoring=[psycopg.errors.UniqueViolation])


def test_a_two_second_turn_passes_with_no_request_made(served):
    _, view = start(served)

    assert_each_turn_passed_once(view, log_once_ended(served, view))


@pytest.mark.services
def test_a_turn_passes_after_redis_was_emptied(on_postgres):
    _, view = start(on_postgres)
    with Database(on_postgres.site).connect() as connection, connection.transaction():
        connection.execute("SELECT FROM games_match FOR UPDATE")  # so that no turn passes before Redis is empty
        assert on_postgres.redis.client().dbsize() > 0
        on_postgres.redis.client().flushall()

    assert_each_turn_passed_once(view, log_once_ended(on_postgres, view))


@pytest.mark.services
def test_a_worker_that_loses_redis_in_mid_sweep_goes_on_once_it_is_back(on_postgres):
    database, (_, view) = Database(on_postgres.site), start(on_postgres)
    with database.connect() as connection, connection.transaction():
        connection.execute(HOLD_SWEEPS)
        wait_for_lock_waiters(database, 1)
        on_postgres.redis.kill()

    passed = f"games_move WHERE match_id = '{view['id']}' AND type = 'timeout'"
    wait_until(lambda: database.count(passed), seconds=PATIENCE, what="that sweep to end")
    on_postgres.redis.start()

    assert_each_turn_passed_once(view, log_once_ended(on_postgres, view))


@pytest.mark.services
def test_two_workers_sweeping_at_once_pass_each_turn_once(on_postgres):
    database, second = Database(on_postgres.site), on_postgres.site.start("worker")
    views = [start(on_postgres)[1] for _ in range(10)]

    # Both workers are held in mid-sweep, with every turn overdue, and are let go together.
    with database.connect() as connection, connection.transaction():
        connection.execute(HOLD_SWEEPS)
        time.sleep(CLOCK["turn_seconds"])
        wait_for_lock_waiters(database, 2)

    for view in views:
        assert_each_turn_passed_once(view, log_once_ended(on_postgres, view))
    second.stop()


@pytest.mark.services
def test_a_move_that_waits_for_the_lock_behind_a_timeout_is_stale(on_postgres):
    database = Database(on_postgres.site)

    def timeout_first(send):
        wait_for_lock_waiters(database, 1)
        reply = send()
        wait_for_lock_waiters(database, 2)
        return reply

    view, reply, log = in_time(lambda: race(on_postgres, timeout_first))

    assert reply["code"] == "stale_version"
    assert_each_turn_passed_once(view, log)


@pytest.mark.services
def test_a_move_that_holds_the_lock_as_its_deadline_passes_stands_and_the_turn_then_passes_once(on_postgres):
    database = Database(on_postgres.site)

    def move_first(send):
        reply = send()
        wait_for_lock_waiters(database, 1)
        later = start(on_postgres)[1]  # once this one has timed out, a sweep has been past the held match
        passed = f"games_move WHERE match_id = '{later['id']}' AND type = 'timeout'"
        wait_until(lambda: database.count(passed) or database.count(LOCK_WAITERS) > 1, seconds=PATIENCE)
        return reply

    def won_race():
        view, reply, log = race(on_postgres, move_first)
        return "move_version" in reply and (view, reply, log)

    view, reply, (own, *log) = in_time(won_race)

    assert (own["version"], own["by"]) == (reply["move_version"], "player")
    assert_each_turn_passed_once(view, log)
