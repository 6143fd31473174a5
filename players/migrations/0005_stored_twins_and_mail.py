"""Stored names get their looks, twins included, and confirmed addresses their mail."""

from collections import Counter
from typing import Any

from django.db import migrations

from players.lookalikes import looks_of
from players.models import NOTICE_KINDS


def note_looks(apps: Any, schema_editor: Any) -> None:
    players = apps.get_model("players", "Player").objects.using(schema_editor.connection.alias)
    next_shown: Counter[str] = Counter()
    next_folded: Counter[str] = Counter()
    for id, username in list(players.exclude(username=None).order_by("created_at").values_list("id", "username")):
        shown, folded = looks_of(username)
        number = max(next_shown[shown], next_folded[folded])
        next_shown[shown] = next_folded[folded] = number + 1
        players.filter(id=id).update(username_look=shown, username_folded_look=folded, twin_number=number)


def turn_mail_on(apps: Any, schema_editor: Any) -> None:
    players = apps.get_model("players", "Player").objects.using(schema_editor.connection.alias)
    channels = apps.get_model("players", "Channel").objects.using(schema_editor.connection.alias)
    mail = channels.filter(type="email")
    players.filter(id__in=mail.filter(enabled=False).values("player")).update(mail_turned_off=True)
    unreached = players.filter(email_confirmed=True).exclude(id__in=mail.values("player"))
    unreached.update(has_channels=True)
    new = [
        channels.model(player_id=id, type="email", kinds=NOTICE_KINDS) for id in unreached.values_list("id", flat=True)
    ]
    channels.bulk_create(new, batch_size=500)


class Migration(migrations.Migration):
    dependencies = [("players", "0004_twins_and_channel_tokens")]

    operations = [
        migrations.RunPython(note_looks, migrations.RunPython.noop),
        migrations.RunPython(turn_mail_on, migrations.RunPython.noop),
    ]
