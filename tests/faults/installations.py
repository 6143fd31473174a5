"""The two ways to run, each on loopback with servers of its own, and the operator's webhook."""

import resource
import signal
import sqlite3
import threading
import time
from contextlib import ExitStack, contextmanager, suppress

from tests.faults.relay import Relay
from tests.faults.stored import Database
from tests.support.receivers import web_receiver
from tests.support.server import Site
from tests.support.services import Postgres, Redis, wait_until

PATIENCE = 180  # seconds, for anything that must happen by itself
DROPPABLE = ("invited", "your_turn", "round_started", "new_deal")
# A hurried round does not sit out ten seconds for each thing that hangs.
HASTY = "?options=-c%20statement_timeout%3D2s%20-c%20idle_in_transaction_session_timeout%3D2s"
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
        self.accepted, self.unanswered, self.last_accepted_at = [], [], 0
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
            self.last_accepted_at = time.time()
            handler.accept()
        else:
            self.unanswered.append(notice)
            self._answering.wait()


class Installation(ExitStack):
    """`webs` and `background` are processes by name, and `sender` names the one that sends notices."""

    def __init__(self, *, hurried=False):
        super().__init__()
        self.hurried = hurried

    def __enter__(self):
        try:
            self.webhook = Webhook(self.enter_context(web_receiver()))
            self._start()
        except BaseException:
            self.close()
            raise
        self.processes = self.webs | self.background
        return self

    def worked_since(self, name, moment):
        """Whether that Celery process has finished or sent a task, or delivered a notice, since then."""
        if name == self.sender and self.webhook.last_accepted_at > moment:
            return True
        heartbeat = self.site.folder / f"{name}.heartbeat"
        return heartbeat.exists() and heartbeat.stat().st_mtime > moment

    def make_way(self, proven):
        """Called while recovery is watched, with the parts that have been seen at work."""

    def stop_everything(self):
        for process in self.processes.values():
            process.signal_group(signal.SIGKILL)  # all at once, before waiting for any
        for process in self.processes.values():
            process.kill()

    def start_everything(self):
        for process in self.processes.values():
            process.start(wait=False)

    def last_words(self):
        return "\n".join(f"--- {name}\n{process.log[-1500:]}" for name, process in self.processes.items())


class OnPostgres(Installation):
    title = "PostgreSQL and Redis"
    sender = "notices"

    def _start(self):
        self.postgres, self.redis = self.enter_context(Postgres()), self.enter_context(Redis())
        self.relay = self.enter_context(Relay(self.postgres.port))
        self.site = self.enter_context(Site(self.postgres.url, self.redis.url, **self.webhook.settings))
        self.database = Database(self.site)  # the trial's own way in, past the relay
        self.site.run("migrate")
        relayed = self.postgres.url.replace(f":{self.postgres.port}/", f":{self.relay.port}/")
        self.site.env["DATABASE_URL"] = relayed + (HASTY if self.hurried else "")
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

    def stop_everything(self):
        super().stop_everything()
        self.postgres.kill()
        self.redis.kill()

    def start_everything(self):
        self.postgres.start()
        self.redis.start()
        super().start_everything()

    def freeze_in_mid_move(self, name):
        """Notices are a move's last write, so a lock on their table stops it with all else written."""
        process = self.processes[name]

        def caught():
            with self.database.connect() as connection, connection.transaction():
                connection.execute("LOCK TABLE games_notice IN SHARE MODE")
                with suppress(TimeoutError):  # let the others go on, and try again
                    wait_until(lambda: self.moves_in_hand(name, "wait_event = 'relation'"), seconds=1)
                    process.signal_group(signal.SIGSTOP)
                    return True
            time.sleep(0.2)
            return False

        wait_until(caught, seconds=PATIENCE, what=f"{name} to write")

    def moves_in_hand(self, name, condition="true"):
        """How many of that process's transactions have written to a log, and not ended."""
        return self.database.count(
            f"pg_stat_activity JOIN pg_locks USING (pid) WHERE application_name = '{name}' AND {condition}"
            " AND relation = 'games_move'::regclass AND mode = 'RowExclusiveLock'"
        )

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
        self.database = Database(self.site)
        self.webs, self.background = {"server": self.site.start("serve")}, {}

    def limit_files(self, size=resource.RLIM_INFINITY):
        """Any write of the server's beyond that many bytes into a file fails."""
        for pid in self.processes["server"].pids():
            resource.prlimit(pid, resource.RLIMIT_FSIZE, (size, resource.RLIM_INFINITY))

    def freeze_in_mid_move(self, name):
        """Stops the server for a look, again and again, until it is found holding the write lock."""
        server, give_up_at = self.processes[name], time.monotonic() + PATIENCE
        while time.monotonic() < give_up_at:
            if self._is_being_written():
                server.signal_group(signal.SIGSTOP)
                if self._is_being_written():
                    return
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
