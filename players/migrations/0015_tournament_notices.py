from django.db import migrations

from players.migrations._new_kinds import subscribe


class Migration(migrations.Migration):
    dependencies = [("players", "0014_identities_and_sign_up_links")]

    operations = [subscribe("round_started", beside="your_turn"), subscribe("tournament_over", beside="match_over")]
