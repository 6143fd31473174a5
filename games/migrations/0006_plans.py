from django.db import migrations, models


class Migration(migrations.Migration):
    dependencies = [
        ("games", "0005_outages"),
    ]

    operations = [
        migrations.AddField(
            model_name="seat",
            name="planned",
            field=models.BooleanField(db_default=False, default=False, help_text="A plan takes its turns."),
        ),
        migrations.AlterField(
            model_name="notice",
            name="kind",
            field=models.CharField(
                choices=[
                    ("invited", "invited"),
                    ("your_turn", "your_turn"),
                    ("new_deal", "new_deal"),
                    ("time_low", "time_low"),
                    ("timed_out", "timed_out"),
                    ("replaced", "replaced"),
                    ("match_over", "match_over"),
                ],
                max_length=16,
            ),
        ),
    ]
