from django.db import migrations

from players.migrations._new_kinds import subscribe


class Migration(migrations.Migration):
    dependencies = [("players", "0012_people_notices")]

    operations = [subscribe("matched", beside="your_turn")]
