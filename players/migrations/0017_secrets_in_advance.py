import secrets
from typing import Any

from django.db import migrations


def make_secrets(apps: Any, schema_editor: Any) -> None:
    """Those that a read would otherwise have to store: each signed-in player's next seed, and the push key."""
    alias, next_seed = schema_editor.connection.alias, apps.get_model("players", "NextSeed")
    seeds = next_seed.objects.using(alias)
    signed_in = apps.get_model("players", "Token").objects.using(alias).values_list("player", flat=True).distinct()
    rows = (next_seed(player_id=player_id, seed=secrets.token_hex(32)) for player_id in signed_in)
    seeds.bulk_create(rows, batch_size=2000, ignore_conflicts=True)
    keys = apps.get_model("players", "PushKey").objects.using(alias)
    keys.get_or_create(id=1, defaults={"private_key": secrets.token_urlsafe(32)})


class Migration(migrations.Migration):
    dependencies = [("players", "0016_name_words_in_order")]

    operations = [migrations.RunPython(make_secrets, migrations.RunPython.noop)]
