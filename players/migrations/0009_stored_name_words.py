from itertools import islice
from typing import Any

from django.db import migrations

from players import names


def index_names(apps: Any, schema_editor: Any) -> None:
    alias, name_word = schema_editor.connection.alias, apps.get_model("players", "NameWord")
    registered = apps.get_model("players", "Player").objects.using(alias).exclude(username=None)
    rows = (
        name_word(player_id=player_id, word=word)
        for player_id, username, display_name in registered.values_list("id", "username", "display_name").iterator()
        for word in names.search_words(username, display_name)
    )
    while batch := list(islice(rows, 2000)):
        name_word.objects.using(alias).bulk_create(batch)


class Migration(migrations.Migration):
    dependencies = [("players", "0008_friends_blocks_and_reports")]

    operations = [migrations.RunPython(index_names, migrations.RunPython.noop)]
