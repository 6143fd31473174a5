"""What every part runs on: one durable PostgreSQL and one Redis of the benchmark's own."""

import contextlib
import logging
import os
import tempfile

import django
import psycopg
from django.core.management import call_command
from django.db import connection

from tests.support.server import Site
from tests.support.services import Postgres, Redis

# Room for a million moves. Durability is as installed, and `Stand.durability` reads it back.
POSTGRES_OPTIONS = {"shared_buffers": "1GB", "max_wal_size": "8GB"}
TUNABLE = (
    "UNO13_WEB_WORKERS",
    "UNO13_WEB_THREADS",
    "UNO13_PIN_WORKERS",
    "UNO13_LOG_LEVEL",
)  # passed on to the servers when set


class Stand(contextlib.ExitStack):
    """Entering it also sets Django up in this process, so parts are imported afterwards."""

    def __init__(self, *, quick=False):
        super().__init__()
        self.quick = quick
        self._databases = 0
        self._sites = []
        self._large = None

    def __enter__(self):
        with contextlib.ExitStack() as started:
            self.postgres = started.enter_context(Postgres(**({"fsync": "off"} if self.quick else POSTGRES_OPTIONS)))
            self.redis = started.enter_context(Redis())
            os.environ.update(
                DJANGO_SETTINGS_MODULE="uno13_api.settings",
                DATABASE_URL=self._new_database("migrated", "template0"),
                REDIS_URL=self.redis.url,
                UNO13_DATA_DIR=started.enter_context(tempfile.TemporaryDirectory(prefix="uno13-bench-")),
                UNO13_RATE_LIMITS="off",
            )
            django.setup()
            logging.disable(logging.INFO)  # this process's own requests
            call_command("migrate", verbosity=0)
            self.push(started.pop_all())
        return self

    def scaled(self, count):
        """A hundredth as many in a quick run, which only shows that the benchmark works."""
        return max(1, count // 100) if self.quick else count

    def empty_database(self):
        self._databases += 1
        return self._new_database(f"other{self._databases}", "template0")

    def site(self):
        """A new, migrated installation with the product's own defaults. This process's Django now works on it."""
        connection.close()
        self._databases += 1
        url = self._new_database(f"site{self._databases}", "migrated")
        site = self.enter_context(Site(url, self.redis.url, UNO13_SANDBOX="0"))
        if not self.quick:
            del site.env["UNO13_WEB_WORKERS"]
        site.env.update((name, os.environ[name]) for name in TUNABLE if name in os.environ)
        self._sites.append(site)
        return self.use(site)

    def large_site(self):
        """The same with 100,000 running matches and a million moves, made once for all the parts that need it."""
        from games.models import Outage, Pulse
        from tests.benchmarks.population import populate

        if self._large is None:
            self._large = self.site()
            populate(matches=self.scaled(100_000))
        self.use(self._large)
        # The pause since the last part's servers is no outage, for which every clock would get time back.
        Pulse.objects.all().delete()
        Outage.objects.all().delete()
        return self._large

    def use(self, site):
        connection.close()
        connection.settings_dict["NAME"] = site.env["DATABASE_URL"].rpartition("/")[2]
        return site

    def stop_processes(self):
        for site in self._sites:
            for process in site.processes:
                process.kill()

    def durability(self):
        names = ("server_version", "fsync", "synchronous_commit", "full_page_writes", "wal_sync_method")
        with psycopg.connect(self.postgres.url) as server:
            return {name: server.execute(f"SHOW {name}").fetchone()[0] for name in names}

    def _new_database(self, name, template):
        with psycopg.connect(self.postgres.url, autocommit=True) as server:
            server.execute(f"CREATE DATABASE {name} TEMPLATE {template}")
        return f"{self.postgres.url.rpartition('/')[0]}/{name}"
