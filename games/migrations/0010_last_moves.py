"""Notes, in each match, when its log last grew and its latest turn move."""

import json
from typing import Any

from django.db import migrations
from django.db.models import OuterRef, Subquery, TextField
from django.db.models.functions import Cast

from games.models.fields import EventsField

TURN_MOVES = ("play", "draw", "pass", "accept", "challenge", "choose_color", "timeout")
AT_ONCE = 500


def note_last_moves(apps: Any, schema_editor: Any) -> None:
    connection = schema_editor.connection
    matches, moves = (apps.get_model("games", name).objects.using(connection.alias) for name in ("Match", "Move"))
    log = moves.filter(match=OuterRef("pk")).order_by("-version")
    # As text, so that this goes on working whatever later becomes of the struct.
    rows = matches.order_by("pk").values_list(
        "pk",
        Cast("table", TextField()),
        Subquery(log.values("at")[:1]),
        Subquery(log.filter(type__in=TURN_MOVES).values("pk")[:1]),
    )
    batch = list(rows[:AT_ONCE])
    while batch:
        found = moves.filter(pk__in=[row[3] for row in batch if row[3]]).annotate(text=Cast("events", TextField()))
        entries = {
            each.pop("pk"): each
            for each in found.values("pk", "version", "partija", "seat", "type", "by", "at", "text")
        }
        changed = [
            (noted, matches.model._meta.pk.get_db_prep_value(match_id, connection))
            for match_id, text, at, move_id in batch
            if (noted := _noted(text, at, entries.get(move_id)))
        ]
        with connection.cursor() as cursor:
            cursor.executemany('UPDATE games_match SET "table" = %s WHERE id = %s', changed)
        batch = list(rows.filter(pk__gt=batch[-1][0])[:AT_ONCE])


def _noted(text: str, at: Any, entry: dict[str, Any] | None) -> str | None:
    try:
        table = json.loads(text) | {"updated_at": at.isoformat()}
        if entry:
            events = entry.pop("text")
            EventsField.decoder.decode(events)  # or a damaged entry would spoil its match too
            table["last_move"] = entry | {"at": entry["at"].isoformat(), "events": json.loads(events)}
    except Exception:
        return None  # a damaged row is for the admin, and must not stop the upgrade
    return json.dumps(table, separators=(",", ":"))


class Migration(migrations.Migration):
    dependencies = [("games", "0009_host_and_name")]

    operations = [migrations.RunPython(note_last_moves, migrations.RunPython.noop)]
