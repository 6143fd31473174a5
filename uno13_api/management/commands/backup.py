import sqlite3
from argparse import ArgumentParser
from pathlib import Path
from typing import Any

from django.core.management.base import BaseCommand, CommandError
from django.db import connection


class Command(BaseCommand):
    help = "Copies the SQLite database to a new file, consistently, while the server may be running."

    def add_arguments(self, parser: ArgumentParser) -> None:
        parser.add_argument("file", type=Path)

    def handle(self, *args: Any, **options: Any) -> None:
        target: Path = options["file"].expanduser()
        if connection.vendor != "sqlite":
            raise CommandError("This database is PostgreSQL: back it up with pg_dump.")
        source = Path(connection.settings_dict["NAME"])
        if not source.exists() or not connection.introspection.table_names():
            raise CommandError(f"There is no database at {source}. Is UNO13_DATA_DIR right?")
        try:
            target.touch(mode=0o600, exist_ok=False)
        except OSError as error:
            raise CommandError(f"Cannot create {target}: {error.strerror}.") from error
        try:
            connection.connection.execute("VACUUM INTO ?", [str(target.resolve())])
        except sqlite3.Error as error:
            target.unlink()  # half a backup must not be taken for one
            raise CommandError(f"Cannot write {target}: {error}.") from error
        self.stdout.write(f"Copied {source} to {target}.")
