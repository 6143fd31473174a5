"""Row-by-row copying, since dumpdata cuts times to milliseconds and loaddata holds the whole file in memory."""

from argparse import ArgumentParser
from collections.abc import Iterator
from contextlib import contextmanager
from itertools import islice
from pathlib import Path
from typing import Any

from django.apps import apps
from django.contrib.auth import get_user_model
from django.core.management import call_command
from django.core.management.base import BaseCommand, CommandError
from django.core.management.color import no_style
from django.db import DatabaseError, connection, connections, transaction
from django.db.migrations.recorder import MigrationRecorder
from django.db.models import Model
from django.db.utils import load_backend

SOURCE = "sqlite_source"
BATCH = 500


class Command(BaseCommand):
    help = "Copies everything in an SQLite database into the unused PostgreSQL database at DATABASE_URL."

    def add_arguments(self, parser: ArgumentParser) -> None:
        parser.add_argument("file", type=Path)

    def handle(self, *args: Any, **options: Any) -> None:
        if connection.vendor != "postgresql":
            raise CommandError("Set DATABASE_URL and REDIS_URL to say where the data goes.")
        with _opened(options["file"].expanduser()) as applied:
            call_command("migrate", interactive=False, verbosity=0)
            if applied != set(MigrationRecorder(connection).applied_migrations()):
                raise CommandError("That file is from another version. Run `uno13 migrate` on it first.")
            models = list(apps.get_models(include_auto_created=True))
            with transaction.atomic(), connection.cursor() as cursor:
                if get_user_model()._base_manager.exists():
                    raise CommandError("The PostgreSQL database already has players. Nothing was changed.")
                # Migrating made content types and permissions, under other ids than the file's rows refer to.
                for statement in connection.ops.sql_flush(no_style(), [model._meta.db_table for model in models]):
                    cursor.execute(statement)
                counts = {model._meta.label: _copy(model) for model in models}
                for statement in connection.ops.sequence_reset_sql(no_style(), models):
                    cursor.execute(statement)
                cursor.execute("ANALYZE")
        for label, count in counts.items():
            self.stdout.write(f"{count:>10} {label}")


@contextmanager
def _opened(path: Path) -> Iterator[set[tuple[str, str]]]:
    """Holds one snapshot of the file open as the database SOURCE, and gives its migrations."""
    if not path.is_file():
        raise CommandError(f"There is no file {path}.")
    engine = "django.db.backends.sqlite3"
    options = connections.configure_settings({"default": {"ENGINE": engine, "NAME": str(path)}})["default"]
    source = connections[SOURCE] = load_backend(engine).DatabaseWrapper(options, SOURCE)
    try:
        try:
            with source.cursor() as cursor:
                cursor.execute("BEGIN")
                applied = set(cursor.execute("SELECT app, name FROM django_migrations").fetchall())
        except DatabaseError as error:
            raise CommandError(f"{path} is not a UNO13 database: {error}.") from error
        yield applied
    finally:
        source.close()
        del connections[SOURCE]


def _copy(model: type[Model]) -> int:
    fields = [field for field in model._meta.concrete_fields if not field.generated]
    rows, count = model._base_manager.using(SOURCE).iterator(BATCH), 0
    while batch := list(islice(rows, BATCH)):
        # Raw, as loaddata inserts: bulk_create would stamp auto_now fields anew.
        model._base_manager._insert(batch, fields=fields, raw=True)  # type: ignore[attr-defined]
        count += len(batch)
    return count
