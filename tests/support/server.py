"""Real `uno13` processes on free loopback ports.

    with Site() as site:                                # SQLite; or Site(database_url, redis_url, SETTING="value")
        server = site.start("serve")                    # returns once it answers
        httpx.get(f"{server.url}/healthz")
        server.kill()
        server.start()                                  # same port, same data

Single processes ("web", "rest", "worker", "notices", "beat") need `site.run("migrate")` first.
"""

import contextlib
import json
import os
import shutil
import signal
import subprocess
import sys
import tempfile
import urllib.request
from pathlib import Path

from tests.support.services import family_of, free_port, scratch_database, wait_until

ROOT = Path(__file__).resolve().parents[2]
UNO13 = [sys.executable, str(ROOT / "manage.py")]

_OURS = ("UNO13_", "DJANGO_", "PROMETHEUS_", "DATABASE_URL", "REDIS_URL", "PORT")
_direct = urllib.request.build_opener(urllib.request.ProxyHandler({}))


def bare_environment():
    """This process's environment without any of the product's settings."""
    return {name: value for name, value in os.environ.items() if not name.startswith(_OURS)}


class Site:
    """One installation: a data folder and settings. The sandbox is on and rate limits off, unless set otherwise."""

    def __init__(self, database_url="", redis_url="", *, program=UNO13, **settings):
        self.folder = Path(tempfile.mkdtemp(prefix="uno13-site-"))
        self.data_dir = self.folder / "data"
        self.program = program
        self.processes = []
        self.env = bare_environment() | {
            "DATABASE_URL": database_url,
            "REDIS_URL": redis_url,
            "UNO13_DATA_DIR": str(self.data_dir),
            "UNO13_SANDBOX": "1",
            "UNO13_RATE_LIMITS": "off",
            "UNO13_WEB_WORKERS": "1",
            "PYTHONUNBUFFERED": "1",
            **settings,
        }

    def __enter__(self):
        return self

    def __exit__(self, *exception):
        for process in self.processes:
            process.kill()
        shutil.rmtree(self.folder, ignore_errors=True)

    def start(self, *arguments, wait=True, **settings):
        process = Process(self, arguments or ("serve",), settings)
        self.processes.append(process)
        return process.start(wait=wait)

    def run(self, *arguments, check=True, **settings):
        """Runs a command to its end."""
        command, env = [*self.program, *map(str, arguments)], self.env | settings
        done = subprocess.run(command, env=env, cwd=self.folder, capture_output=True, text=True, timeout=300)
        assert not (check and done.returncode), f"{arguments} failed:\n{done.stdout}{done.stderr}"
        return done


@contextlib.contextmanager
def site_on_services(**settings):
    """A Site with a scratch database on the PostgreSQL and Redis that the test run was given."""
    with scratch_database() as database_url, Site(database_url, os.environ["REDIS_URL"], **settings) as site:
        yield site


class Process:
    def __init__(self, site, arguments, settings):
        self.site, self.arguments = site, arguments
        self.port = int(settings.get("PORT") or free_port())
        self.url = f"http://127.0.0.1:{self.port}"
        self.env = site.env | settings | {"PORT": str(self.port)}
        self.log_path = site.folder / f"{len(site.processes)}.log"
        self.popen = None

    @property
    def log(self):
        """All that it has printed, over every start."""
        return self.log_path.read_text()

    def log_lines(self):
        return [json.loads(line) for line in self.log.splitlines() if line.startswith("{") and line.endswith("}")]

    def pids(self):
        return family_of(self.popen.pid)

    def start(self, *, wait=True):
        with self.log_path.open("ab") as log:
            self.popen = subprocess.Popen(
                [*self.site.program, *self.arguments],
                env=self.env,
                cwd=self.site.folder,
                stdin=subprocess.DEVNULL,
                stdout=log,
                stderr=log,
                start_new_session=True,
            )
        if wait and self.arguments[0] in ("serve", "web", "rest"):
            self.wait_until_up()
        return self

    def wait_until_up(self):
        def up():
            assert self.popen.poll() is None, f"{self.arguments} ended:\n{self.log}"
            with _direct.open(f"{self.url}/healthz", timeout=5):
                return True

        wait_until(up, seconds=180, what=f"{self.arguments} to answer", ignoring=[OSError])

    def stop(self):
        """SIGTERM; returns the exit status."""
        self.popen.terminate()
        return self.popen.wait(60)

    def kill(self):
        """kill -9, children too."""
        if self.popen.returncode is None:
            pids = self.pids()
            self.signal_group(signal.SIGKILL)
            self.popen.wait()
            wait_until(lambda: not any(map(family_of, pids[1:])), what="killed processes to go")

    def signal_group(self, number):
        """As a terminal does with Ctrl-C."""
        with contextlib.suppress(ProcessLookupError):
            os.killpg(self.popen.pid, number)
