from django.db import migrations, models


class Migration(migrations.Migration):
    dependencies = [
        ("games", "0020_uncompressed_matches"),
    ]

    operations = [
        migrations.AlterField(
            model_name="chatreader",
            name="read_up_to",
            field=models.PositiveBigIntegerField(default=0),
        ),
        migrations.AlterField(
            model_name="match",
            name="last_message",
            field=models.PositiveBigIntegerField(db_default=0, default=0),
        ),
        migrations.AlterField(
            model_name="message",
            name="number",
            field=models.PositiveBigIntegerField(help_text="Its `id` in the API."),
        ),
    ]
