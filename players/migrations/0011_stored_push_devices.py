import hashlib
from typing import Any

from django.db import migrations


def note_devices(apps: Any, schema_editor: Any) -> None:
    channels = apps.get_model("players", "Channel").objects.using(schema_editor.connection.alias)
    for channel_id, url in list(channels.filter(type="webpush").values_list("id", "url")):
        channels.filter(id=channel_id).update(device=hashlib.sha256(url.encode()).hexdigest())


class Migration(migrations.Migration):
    dependencies = [("players", "0010_phones")]

    operations = [migrations.RunPython(note_devices, migrations.RunPython.noop)]
