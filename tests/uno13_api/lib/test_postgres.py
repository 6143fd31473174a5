"""Every wait on PostgreSQL ends, on a direct connection and behind a real PgBouncer."""

import contextlib
import os
from concurrent.futures import ThreadPoolExecutor
from urllib.parse import quote

import environ
import psycopg
import pytest
from django.db import OperationalError, connections, transaction

from tests.support.server import Site
from tests.support.services import PgBouncer, Postgres, scratch_database, wait_until
from tests.uno13_api.live import LiveMatch, page
from uno13_api.lib.postgres import connection as limits
from uno13_api.lib.postgres.base import DatabaseWrapper
from uno13_api.lib.postgres.connection import Command
from uno13_api.lib.prepared import execute, write

pytestmark = pytest.mark.services


@pytest.fixture(scope="module")
def postgres():
    with Postgres(synchronous_commit="off") as server, psycopg.connect(server.url, autocommit=True) as other:
        other.execute("CREATE TABLE held AS SELECT 1 AS id")
        yield server


@pytest.fixture(params=["direct", "pooled"])
def url(request, postgres):
    with PgBouncer(postgres.url) if request.param == "pooled" else contextlib.nullcontext(postgres) as server:
        yield server.url


@pytest.fixture
def connect(monkeypatch, django_db_blocker):
    """Connects as a serving process does, with some limits shortened."""

    def connect(url, **shortened):
        monkeypatch.setattr(limits, "_limits", dict(limits._limits))
        limits.limit_time()
        limits._limits.update(shortened)
        options = connections.configure_settings({"default": environ.Env.db_url_config(url)})["default"]
        connections["own"] = DatabaseWrapper(options, "own")
        return connections["own"]

    with django_db_blocker.unblock():
        yield connect
        connections["own"].close()
    del connections["own"]


def by_cursor(db, sql):
    with db.cursor() as cursor:
        cursor.execute(sql)
        return cursor.fetchall()


def prepared(db, sql):
    return execute(db, sql, [])


def in_force(db):
    names = ("lock_timeout", "statement_timeout", "idle_in_transaction_session_timeout", "synchronous_commit")
    with transaction.atomic("own"):
        return [by_cursor(db, f"SHOW {name}")[0][0] for name in names]


def test_the_limits_and_durability_hold_in_every_transaction(connect, url):
    db = connect(url)
    assert [in_force(db) for _ in range(4)] == [["5s", "10s", "10s", "on"]] * 4


def test_options_in_the_url_replace_only_what_they_name(connect, postgres):
    db = connect(f"{postgres.url}?options={quote('-c search_path=public -c statement_timeout=1min')}")
    assert in_force(db) == ["5s", "1min", "10s", "on"]
    assert db.connection.patience == 62


@pytest.mark.parametrize("run", [by_cursor, prepared])
def test_a_client_that_stalls_loses_its_locks_and_is_told_of_an_outage(connect, url, postgres, run):
    db = connect(url, idle_in_transaction_session_timeout=500)

    def stall():
        with transaction.atomic("own"), psycopg.connect(postgres.url, autocommit=True) as other:
            run(db, "UPDATE held SET id = 2 RETURNING id")
            other.execute("SET lock_timeout = '30s'")
            assert other.execute("SELECT id FROM held FOR UPDATE").fetchall() == [(1,)]
            run(db, "SELECT 1")

    with pytest.raises(OperationalError):
        stall()
    db.close_if_unusable_or_obsolete()
    assert run(db, "SELECT id FROM held") == [(1,)]


@pytest.mark.parametrize("run", [by_cursor, prepared])
def test_a_server_that_hangs_with_its_connections_open_is_given_up_on(connect, url, postgres, run):
    db = connect(url)
    run(db, "SELECT 1")
    assert db.connection.patience == 12
    db.connection.patience = 0.3
    postgres.freeze()
    try:
        with pytest.raises(OperationalError):
            run(db, "SELECT 1")
    finally:
        postgres.thaw()
    db.close_if_unusable_or_obsolete()
    assert run(db, "SELECT 2") == [(2,)]


def test_a_statement_sent_behind_one_that_waits_sees_what_was_committed_meanwhile(connect, url, postgres):
    db = connect(url)
    with psycopg.connect(postgres.url, autocommit=True) as other, ThreadPoolExecutor(1) as thread:

        def commit_once_waited_for():
            wait_until(lambda: other.execute("SELECT count(*) FROM pg_locks WHERE NOT granted").fetchone()[0])
            other.execute("COMMIT")

        other.execute("CREATE TABLE meanwhile (id int)")
        other.execute("BEGIN; INSERT INTO meanwhile VALUES (1); SELECT FROM held FOR UPDATE")
        thread.submit(commit_once_waited_for)
        with transaction.atomic("own"):
            _, counted = db.connection.run(Command(b"SELECT FROM held FOR UPDATE"), Command(b"TABLE meanwhile"))
        other.execute("DROP TABLE meanwhile")
    assert counted.ntuples == 1


def test_a_commit_that_carries_a_write_to_an_ended_session_is_an_outage(connect, url, postgres):
    db = connect(url)

    def write_too_late():
        with transaction.atomic("own"), psycopg.connect(postgres.url, autocommit=True) as other:
            [(session,)] = prepared(db, "SELECT pg_backend_pid()")
            write(db, "UPDATE held SET id = 2", [])
            other.execute("SELECT pg_terminate_backend(%s, 30000)", [session])

    with pytest.raises(OperationalError):
        write_too_late()
    db.close_if_unusable_or_obsolete()
    assert prepared(db, "SELECT id FROM held") == [(1,)]


def test_the_whole_service_migrates_and_plays_behind_pgbouncer():
    with scratch_database() as direct, PgBouncer(direct) as pool, Site(pool.url, os.environ["REDIS_URL"]) as site:
        server = site.start("serve")
        LiveMatch(server).play(server, moves=12)
        LiveMatch(server, clock={"turn_seconds": 2}).wait_for_a_timeout(server)
        wait_until(lambda: page(server, "/readyz").status_code == 200)
        assert [line for line in server.log_lines() if line["level"] == "error"] == []
