"""Django passes over a module whose name begins with an underscore: this one only serves migrations."""

from typing import Any

from django.db import migrations


def subscribe(kind: str, *, beside: str) -> migrations.RunPython:
    """The channels that take one kind of notice also get the new kind that goes with it."""

    def forwards(apps: Any, schema_editor: Any) -> None:
        channels = apps.get_model("players", "Channel").objects.using(schema_editor.connection.alias)
        for kinds in list(channels.values_list("kinds", flat=True).distinct()):
            if beside in kinds and kind not in kinds:
                channels.filter(kinds=kinds).update(kinds=[*kinds, kind])

    return migrations.RunPython(forwards, migrations.RunPython.noop)
