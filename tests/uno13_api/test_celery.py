"""Beat and the workers as real processes, each test with a Redis of its own."""

import json
import time

import psycopg
import pytest
import redis

from tests.support.server import Site
from tests.support.services import Redis, free_port, scratch_database, self_signed, wait_until
from uno13_api import celery
from uno13_api.jobs import JOBS

pytestmark = pytest.mark.services


@pytest.fixture(scope="module")
def database_url():
    with scratch_database() as url, Site(url, f"redis://127.0.0.1:{free_port()}") as site:
        site.run("migrate")
        yield url


def test_beat_builds_no_backlog_stamps_no_expiry_and_the_worker_keeps_its_connection(database_url):
    with Redis() as broker, Site(database_url, broker.url) as site:
        client = broker.client()
        beat_alive, worker_alive = site.folder / "beat", site.folder / "worker"

        def touched(path, times):
            for _ in range(times):
                wait_until(path.exists)
                path.unlink()

        site.start("beat", UNO13_HEARTBEAT_FILE=str(beat_alive))
        (queue,) = wait_until(lambda: client.keys("uno13:*:turns"))
        wait_until(lambda: client.llen(queue) >= celery.MOST_WAITING)
        touched(beat_alive, 4)
        tasks = [json.loads(each) for each in client.lrange(queue, 0, -1)]
        assert len(tasks) == celery.MOST_WAITING
        assert {task["headers"]["task"] for task in tasks} == {job.task for job in JOBS if job.queue == "turns"}
        assert {(task["headers"]["expires"], task["headers"]["eta"]) for task in tasks} == {(None, None)}

        site.start("worker", UNO13_HEARTBEAT_FILE=str(worker_alive), PGAPPNAME="worker")
        sessions = "SELECT pid FROM pg_stat_activity WHERE application_name = 'worker' AND datname = current_database()"
        with psycopg.connect(database_url, autocommit=True) as database:
            touched(worker_alive, 2)
            first = database.execute(sessions).fetchall()
            touched(worker_alive, 3)
            assert len(first) == 1
            assert database.execute(sessions).fetchall() == first


def test_beat_sleeps_until_a_task_is_due(monkeypatch):
    sent, looks = [], 0
    monkeypatch.setattr(celery.Beat, "apply_entry", lambda self, entry, producer: sent.append(entry.task))
    monkeypatch.setattr(celery.Beat, "producer", None)
    beat = celery.Beat(celery.app)
    while sent.count("games.tasks.sweep") < 4:
        time.sleep(max(beat.tick(), 0))
        looks += 1
    assert looks <= 4 * len(sent)


class SecureRedis(Redis):
    """Also speaks TLS."""

    def start(self):
        self.tls_port = free_port()
        self.certificate, key = self_signed(self.folder)
        command = f"redis-server --bind 127.0.0.1 --port {self.port} --tls-port {self.tls_port} --tls-auth-clients no"
        files = ["--tls-cert-file", self.certificate, "--tls-key-file", key, "--save", ""]
        return self._launch([*command.split(), *files], lambda: self.client().ping(), [redis.RedisError])


@pytest.mark.parametrize(
    ("host", "trusted", "outcome"),
    [("localhost", True, "connected"), ("localhost", False, "self-signed"), ("127.0.0.1", True, "mismatch")],
)
def test_celery_verifies_the_certificate_of_redis(database_url, host, trusted, outcome):
    connect = "from uno13_api.celery import app; app.connection().connect(); print('connected')"
    with SecureRedis() as broker, Site(database_url, f"rediss://{host}:{broker.tls_port}/0") as site:
        trust = {"SSL_CERT_FILE": str(broker.certificate)} if trusted else {}
        done = site.run("shell", "--no-imports", "--command", connect, check=False, **trust)
    assert outcome in (done.stdout or done.stderr.splitlines()[-1])
