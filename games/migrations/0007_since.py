"""Notes, in each running match, the version of every seat's last move in person."""

import json
from typing import Any

from django.db import migrations
from django.db.models import Max, TextField, Value
from django.db.models.functions import Cast


def note_last_moves(apps: Any, schema_editor: Any) -> None:
    alias = schema_editor.connection.alias
    matches, moves = (apps.get_model("games", name).objects.using(alias) for name in ("Match", "Move"))
    # As text, so that this goes on working whatever later becomes of the struct.
    for match_id, text in matches.filter(status="active").values_list("pk", Cast("table", TextField())).iterator():
        in_person = moves.filter(match=match_id, by="player", move__isnull=False)
        try:
            table = json.loads(text)
            for seat, version in in_person.values_list("seat").annotate(Max("version")):
                table["places"][seat]["since"] = version
        except (ValueError, LookupError, TypeError):
            continue  # a damaged row is for the admin, and must not stop the upgrade
        matches.filter(pk=match_id).update(table=Value(json.dumps(table), TextField()))


class Migration(migrations.Migration):
    dependencies = [("games", "0006_plans")]

    operations = [migrations.RunPython(note_last_moves, migrations.RunPython.noop)]
