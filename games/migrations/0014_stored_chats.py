from typing import Any

from django.db import migrations


def open_text_chat(apps: Any, schema_editor: Any) -> None:
    """As a private match gets it now. Ended matches are many, and keep their phrases."""
    matches = apps.get_model("games", "Match").objects.using(schema_editor.connection.alias)
    matches.filter(due_at__isnull=False, visibility="private", host__isnull=False).update(chat="text")


class Migration(migrations.Migration):
    dependencies = [("games", "0013_chat")]

    operations = [migrations.RunPython(open_text_chat, migrations.RunPython.noop)]
