"""The two ways to run, each on loopback with servers of its own, and the operator's webhook."""

import signal
import sqlite3
import threading
import time
from contextlib import ExitStack, contextmanager, suppress

from tests.faults.stored import Database
from tests.support.receivers import web_receiver
from tests.support.server import Site
from tests.support.services import Postgres, Redis, wait_until

PATIENCE = 180  # seconds, for anything that must happen by itself
DROPPABLE = ("invited", "your_turn", "round_started")
HOLD_UP_PAIRING = """
    CREATE OR REPLACE FUNCTION hold_up() RETURNS trigger LANGUAGE plpgsql
        AS 'BEGIN PERFORM pg_advisory_xact_lock_shared(13); RETURN NULL; END';
    CREATE OR REPLACE TRIGGER hold_up AFTER INSERT ON games_pairing
        FOR EACH ROW WHEN (NEW.round > 1) EXECUTE FUNCTION hold_up()
"""


class Webhook:
    """Accepts every notice, unless it is told to leave some unanswered."""

    def __init__(self, receiver):
        self.settings = {"UNO13_WEBHOOK_URL": receiver.url, "UNO13_WEBHOOK_SECRET": "whsec_" + "A" * 44}
        self.accepted, self.unanswered = [], []
        self._receiver, self._answering = receiver, threading.Event()
        self._answering.set()
        receiver.answer = self._answer

    @contextmanager
    def stalling(self):
        """Enters once a notice that must not be dropped is in mid-send."""
        before = len(self.unanswered)
        self._answering.clear()
        try:
            wait_until(lambda: len(self.unanswered) > before, seconds=PATIENCE, what="a notice to be sent")
            yield
        finally:
            self._answering.set()

    def _answer(self, handler):
        calls, notice_id = reversed(self._receiver.calls), handler.headers["webhook-id"]
        notice = next(call for call in calls if call.headers["webhook-id"] == notice_id).json
        if self._answering.is_set() or notice["kind"] in DROPPABLE:
            self.accepted.append(notice)
            handler.accept()
        else:
            self.unanswered.append(notice)
            self._answering.wait()


class Installation(ExitStack):
    """`webs` and `background` are processes by name, and `sender` names the one that sends notices."""

    def __enter__(self):
        try:
            self.webhook = Webhook(self.enter_context(web_receiver()))
            self._start()
        except BaseException:
            self.close()
            raise
        self.database = Database(self.site)
        self.processes = self.webs | self.background
        return self

    def worked_since(self, name, moment):
        """Whether that Celery process has finished or sent a task since then."""
        heartbeat = self.site.folder / f"{name}.heartbeat"
        return heartbeat.exists() and heartbeat.stat().st_mtime > moment

    def make_way(self, proven):
        """Called while recovery is watched, with the parts that have been seen at work."""

    def last_words(self):
        return "\n".join(f"--- {name}\n{process.log[-1500:]}" for name, process in self.processes.items())


class OnPostgres(Installation):
    title = "PostgreSQL and Redis"
    sender = "notices"

    def _start(self):
        self.postgres, self.redis = self.enter_context(Postgres()), self.enter_context(Redis())
        self.site = self.enter_context(Site(self.postgres.url, self.redis.url, **self.webhook.settings))
        self.site.run("migrate")
        self.webs = {name: self._launch(name) for name in ("web 1", "web 2")}
        self.background = {name: self._launch(name) for name in ("worker 1", "worker 2", "notices", "beat")}
        for web in self.webs.values():
            web.wait_until_up()

    def _launch(self, name):
        heartbeat = str(self.site.folder / f"{name}.heartbeat")
        return self.site.start(name.split()[0], wait=False, PGAPPNAME=name, UNO13_HEARTBEAT_FILE=heartbeat)

    def make_way(self, proven):
        """Redis may give every sweep to the same worker, so that one is paused until the other has had one too."""
        for name, other in (("worker 1", "worker 2"), ("worker 2", "worker 1")):
            pause = {name, "timeouts"} <= set(proven) and other not in proven
            self.background[name].signal_group(signal.SIGSTOP if pause else signal.SIGCONT)

    def kill_in_mid_transaction(self, name):
        """Notices are a move's last write, so a lock on their table stops it with all else written."""
        waiting = f"pg_stat_activity WHERE application_name = '{name}' AND wait_event = 'relation'"

        def caught():
            with self.database.connect() as connection, connection.transaction():
                connection.execute("LOCK TABLE games_notice IN SHARE MODE")
                with suppress(TimeoutError):  # let the others go on, and try again
                    wait_until(lambda: self.database.count(waiting), seconds=3)
                    self.processes[name].kill()
                    return True
            return False

        wait_until(caught, seconds=PATIENCE, what=f"{name} to write")

    def kill_while_pairing(self):
        """A trigger holds up whichever worker has just written a later round. Returns that worker."""
        held = "SELECT application_name AS name FROM pg_stat_activity WHERE wait_event = 'advisory'"
        with self.database.connect() as connection:
            connection.execute(HOLD_UP_PAIRING)
            connection.execute("SELECT pg_advisory_lock(13)")
            wait_until(lambda: self.database.count(f"({held}) AS held"), seconds=PATIENCE, what="a round to be paired")
            worker = self.processes[self.database.rows(held)[0].name]
            worker.kill()
        return worker


class OnSQLite(Installation):
    title = "SQLite"
    sender = "server"

    def _start(self):
        self.site = self.enter_context(Site(**self.webhook.settings))
        self.webs, self.background = {"server": self.site.start("serve")}, {}

    def kill_in_mid_transaction(self, name):
        """Stops the server for a look, again and again, until it is found holding the write lock."""
        server, give_up_at = self.processes[name], time.monotonic() + PATIENCE
        while time.monotonic() < give_up_at:
            if self._is_being_written():
                server.signal_group(signal.SIGSTOP)
                if self._is_being_written():
                    return server.kill()
                server.signal_group(signal.SIGCONT)
            time.sleep(0.005)
        raise TimeoutError(f"Waited {PATIENCE} s for {name} to write")

    def _is_being_written(self):
        with self.database.connect(patience=0) as connection:
            try:
                connection.execute("BEGIN IMMEDIATE")
            except sqlite3.OperationalError:
                return True
        return False
