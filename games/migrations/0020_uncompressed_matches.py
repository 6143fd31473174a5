"""Every move rewrites its match's row. PostgreSQL would compress one of over 2 KB, and often move a part elsewhere."""

from collections.abc import Callable
from typing import Any

from django.db import migrations


def on_postgresql(statement: str) -> Callable[[Any, Any], None]:
    def run(apps: Any, editor: Any) -> None:
        if editor.connection.vendor == "postgresql":
            editor.execute(statement)

    return run


class Migration(migrations.Migration):
    dependencies = [("games", "0019_seat_endings")]

    operations = [
        migrations.RunPython(
            on_postgresql("ALTER TABLE games_match SET (toast_tuple_target = 8160)"),
            on_postgresql("ALTER TABLE games_match RESET (toast_tuple_target)"),
        ),
    ]
