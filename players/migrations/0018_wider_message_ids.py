from django.db import migrations, models


class Migration(migrations.Migration):
    dependencies = [
        ("players", "0017_secrets_in_advance"),
    ]

    operations = [
        migrations.AlterField(
            model_name="report",
            name="message_id",
            field=models.PositiveBigIntegerField(null=True),
        ),
    ]
