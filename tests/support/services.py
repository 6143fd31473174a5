"""PostgreSQL and Redis servers of a test's own, which it may empty, freeze or kill; and scratch databases."""

import contextlib
import getpass
import os
import shutil
import signal
import socket
import subprocess
import tempfile
import time
import uuid
from pathlib import Path
from urllib.parse import urlsplit

import psycopg
import redis

_handed_out = set()


def free_port():
    while True:
        with socket.socket() as probe:
            probe.bind(("127.0.0.1", 0))
            port = probe.getsockname()[1]
        if port not in _handed_out:
            _handed_out.add(port)
            return port


def wait_until(condition, *, seconds=60, what="the condition", ignoring=()):
    """Polls real processes, and returns the condition's first true value."""
    deadline = time.monotonic() + seconds
    while True:
        with contextlib.suppress(*ignoring):
            if value := condition():
                return value
        if time.monotonic() > deadline:
            raise TimeoutError(f"Waited {seconds} s for {what}")
        time.sleep(0.05)


def postgres_program(name):
    """Debian keeps the server's programs off the PATH."""
    candidates = sorted(Path("/usr/lib/postgresql").glob(f"*/bin/{name}"), key=lambda path: float(path.parts[-3]))
    found = str(candidates[-1]) if candidates else shutil.which(name)
    assert found, f"{name} is not installed"
    return found


def family_of(pid):
    """That process and its descendants, zombies left out."""
    table = subprocess.run(["ps", "-A", "-o", "pid=,ppid=,stat="], capture_output=True, text=True, check=True).stdout
    rows = [line.split() for line in table.splitlines()]
    parents = {int(child): int(parent) for child, parent, state in rows if not state.startswith("Z")}
    family = [pid] if pid in parents else []
    for member in family:
        family += [child for child, parent in parents.items() if parent == member]
    return family


@contextlib.contextmanager
def scratch_database():
    """The URL of an empty database on the server that DATABASE_URL names."""
    server = urlsplit(os.environ["DATABASE_URL"])
    name = f"uno13_scratch_{uuid.uuid4().hex[:12]}"
    with psycopg.connect(server._replace(path="/postgres").geturl(), autocommit=True) as connection:
        connection.execute(f"CREATE DATABASE {name}")
        try:
            yield server._replace(path=f"/{name}").geturl()
        finally:
            connection.execute(f"DROP DATABASE {name} WITH (FORCE)")


class Service:
    """A context manager. After `stop` or `kill`, `start` brings it back on the same port with the same files."""

    stop_signal = signal.SIGTERM

    def __init__(self):
        self.port = free_port()
        self.folder = Path(tempfile.mkdtemp(prefix="uno13-service-"))
        self.process = None

    def __enter__(self):
        try:
            return self.start()
        except BaseException:
            self.__exit__()
            raise

    def __exit__(self, *exception):
        self.stop()
        shutil.rmtree(self.folder, ignore_errors=True)

    def stop(self):
        if self.process and self.process.poll() is None:
            self.thaw()
            self.process.send_signal(self.stop_signal)
            self.process.wait(60)

    def kill(self):
        self.freeze()  # so that it forks no more
        self._signal_all(signal.SIGKILL)
        self.process.wait()

    def freeze(self):
        self._signal_all(signal.SIGSTOP)

    def thaw(self):
        self._signal_all(signal.SIGCONT)

    def _signal_all(self, number):
        for pid in family_of(self.process.pid):
            with contextlib.suppress(ProcessLookupError):
                os.kill(pid, number)

    def _launch(self, command, ready, errors, **options):
        def up():
            if self.process is None or self.process.poll() is not None:
                # Again, too, if it gave up: what a killed server held may take a moment to be released.
                with (self.folder / "log").open("ab") as log:
                    self.process = subprocess.Popen(command, stdout=log, stderr=log, cwd=self.folder, **options)
            return ready()

        try:
            wait_until(up, what=command[0], ignoring=errors)
        except TimeoutError as error:
            raise TimeoutError(f"{error}:\n{(self.folder / 'log').read_text()[-2000:]}") from None
        return self


class Redis(Service):
    @property
    def url(self):
        return f"redis://127.0.0.1:{self.port}/0"

    def client(self):
        return redis.Redis.from_url(self.url, socket_timeout=5)

    def start(self):
        command = ["redis-server", "--bind", "127.0.0.1", "--port", str(self.port), "--save", ""]
        return self._launch(command, lambda: self.client().ping(), [redis.RedisError])


class Postgres(Service):
    """Durable, as installed. `options` are server settings, such as max_connections=200."""

    stop_signal = signal.SIGINT  # does not wait for clients to leave

    def __init__(self, **options):
        super().__init__()
        self.options = {"listen_addresses": "127.0.0.1", "port": self.port, "unix_socket_directories": "", **options}
        self._user = {}
        if os.geteuid() == 0:  # PostgreSQL refuses to run as root
            self._user = {"user": "nobody"}
            shutil.chown(self.folder, "nobody")

    @property
    def url(self):
        return f"postgres://uno13@127.0.0.1:{self.port}/postgres"

    def start(self):
        data = self.folder / "data"
        if not data.exists():
            command = [
                postgres_program("initdb"),
                data,
                "-U",
                "uno13",
                "-A",
                "trust",
                "-E",
                "UTF8",
                "--no-locale",
                "-N",
            ]
            subprocess.run(command, check=True, stdout=subprocess.DEVNULL, cwd=self.folder, **self._user)
        # A killed server that nobody has reaped still looks alive to the next one.
        (data / "postmaster.pid").unlink(missing_ok=True)
        command = [postgres_program("postgres"), "-D", data, *(f"--{k}={v}" for k, v in self.options.items())]
        return self._launch(command, self._answers, [psycopg.OperationalError], **self._user)

    def _answers(self):
        psycopg.connect(self.url, connect_timeout=2).close()
        return True


class PgBouncer(Service):
    """In transaction mode and otherwise as installed, before one database. Its few sessions go to clients in turn."""

    def __init__(self, database_url):
        super().__init__()
        target = psycopg.conninfo.conninfo_to_dict(database_url)
        user = target.setdefault("user", getpass.getuser())
        self.url = f"postgres://{user}@127.0.0.1:{self.port}/{target['dbname']}"
        (self.folder / "pgbouncer.ini").write_text(
            f"[databases]\n{target['dbname']} = {psycopg.conninfo.make_conninfo(**target)}\n"
            f"[pgbouncer]\nlisten_addr = 127.0.0.1\nlisten_port = {self.port}\nunix_socket_dir =\nauth_type = any\n"
            "pool_mode = transaction\ndefault_pool_size = 3\nserver_round_robin = 1\n"
        )
        self._user = {}
        if os.geteuid() == 0:  # it refuses to run as root
            self._user = {"user": "nobody"}
            shutil.chown(self.folder, "nobody")

    def start(self):
        command = [system_program("pgbouncer"), "pgbouncer.ini"]
        return self._launch(command, self._answers, [psycopg.OperationalError], **self._user)

    def _answers(self):
        psycopg.connect(self.url, connect_timeout=2).close()
        return True


def system_program(name):
    found = shutil.which(name) or shutil.which(name, path="/usr/sbin")
    assert found, f"{name} is not installed"
    return found


def self_signed(folder):
    """The files of a certificate for `localhost` that nobody trusts unless told to, and of its key."""
    certificate, key = folder / "certificate.pem", folder / "key.pem"
    request = "openssl req -x509 -newkey ec -pkeyopt ec_paramgen_curve:P-256 -nodes -subj /CN=localhost"
    files = ["-addext", "subjectAltName=DNS:localhost", "-out", certificate, "-keyout", key]
    subprocess.run([*request.split(), *files], check=True, capture_output=True)
    return certificate, key
