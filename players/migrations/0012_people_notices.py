from django.db import migrations

from players.migrations._new_kinds import subscribe


class Migration(migrations.Migration):
    dependencies = [("players", "0011_stored_push_devices")]

    operations = [subscribe("friend_request", beside="invited"), subscribe("message", beside="your_turn")]
