from django.db import migrations, models
from django.db.models.functions import Now

from games.models.seat import MatchCreatedAtField


class Migration(migrations.Migration):
    dependencies = [("games", "0017_watchable_matches")]

    operations = [
        migrations.AddField(
            "seat",
            "match_created_at",
            MatchCreatedAtField(db_default=Now(), help_text="Puts a player's matches in order in one index."),
        ),
        migrations.RunSQL(
            "UPDATE games_seat SET match_created_at = (SELECT created_at FROM games_match WHERE id = match_id)",
            migrations.RunSQL.noop,
        ),
        migrations.AddIndex("seat", models.Index(fields=["player", "-match_created_at", "match"], name="seat_history")),
        migrations.AddIndex(
            "seat",
            models.Index(
                fields=["player", "-match_created_at", "match"],
                condition=models.Q(rank__isnull=True),
                name="seat_unranked",
            ),
        ),
    ]
