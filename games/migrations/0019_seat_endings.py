from django.db import migrations, models


class Migration(migrations.Migration):
    dependencies = [("games", "0018_seats_in_order")]

    operations = [
        migrations.RemoveIndex("seat", "seat_unscored"),
        migrations.RemoveIndex("seat", "seat_unranked"),
        migrations.AddField(
            "seat",
            "ending",
            models.CharField(
                choices=[("finished", "Finished"), ("abandoned", "Abandoned"), ("cancelled", "Cancelled")],
                db_default="",
                default="",
                help_text="The match's status, once it has ended.",
                max_length=9,
            ),
        ),
        migrations.RunSQL(
            "UPDATE games_seat SET ending = (SELECT status FROM games_match WHERE id = match_id)"
            " WHERE match_id IN (SELECT id FROM games_match WHERE ended_at IS NOT NULL)",
            migrations.RunSQL.noop,
        ),
        migrations.AddIndex(
            "seat", models.Index(fields=["player", "ending", "-match_created_at", "match"], name="seat_by_ending")
        ),
        migrations.AddIndex(
            "seat",
            models.Index(
                fields=["player", "-match_created_at", "match"],
                condition=models.Q(status="invited"),
                name="seat_invited",
            ),
        ),
    ]
