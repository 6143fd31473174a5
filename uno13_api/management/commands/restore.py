import sqlite3
from argparse import ArgumentParser
from contextlib import closing
from pathlib import Path
from tempfile import mkdtemp
from typing import Any

from django.core.management.base import BaseCommand, CommandError
from django.db import connection

from players.accounts import seeds
from uno13_api.serving import shared_metrics


class Command(BaseCommand):
    help = "Puts a backup in the place of the SQLite database, and keeps the database that it replaces."
    requires_system_checks = ()

    def add_arguments(self, parser: ArgumentParser) -> None:
        parser.add_argument("file", type=Path)

    def handle(self, *args: Any, **options: Any) -> None:
        if connection.vendor != "sqlite":
            raise CommandError("This database is PostgreSQL: restore it with pg_restore.")
        if shared_metrics.anybody_running():
            raise CommandError("Stop the server first. Nothing was changed.")
        backup, target = options["file"].expanduser().resolve(), Path(connection.settings_dict["NAME"])
        aside = Path(mkdtemp(prefix="replaced-", dir=target.parent))
        copy = aside / "restored"
        try:
            with closing(sqlite3.connect(f"{backup.as_uri()}?mode=ro", uri=True)) as source:
                source.execute("SELECT 1 FROM games_match LIMIT 1")
                source.execute("VACUUM INTO ?", [str(copy)])  # reads every row, so a damaged file fails here
            with closing(sqlite3.connect(copy)) as restored, restored:
                # Matches played since the backup have revealed some of these. Older backups have none.
                if restored.execute("SELECT 1 FROM sqlite_master WHERE name = 'players_nextseed'").fetchone():
                    restored.create_function("new_seed", 0, seeds.new)
                    restored.execute("UPDATE players_nextseed SET seed = new_seed()")
        except sqlite3.Error as error:
            copy.unlink(missing_ok=True)
            aside.rmdir()
            raise CommandError(f"Cannot restore {backup}: {error}. Nothing was changed.") from error
        # A write-ahead log that stayed behind would be applied to the backup.
        for suffix in ("", "-wal", "-shm"):
            if (old := target.with_name(target.name + suffix)).exists():
                old.rename(aside / old.name)
        copy.rename(target)
        self.stdout.write(f"Restored {backup}. The database that it replaced is in {aside}.")
