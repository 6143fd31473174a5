from django.db import migrations

from players.migrations._new_kinds import subscribe


class Migration(migrations.Migration):
    dependencies = [("players", "0005_stored_twins_and_mail")]

    operations = [subscribe("new_deal", beside="your_turn")]
