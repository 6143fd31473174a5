from django.db import migrations, models

import players.models.fields


class Migration(migrations.Migration):
    dependencies = [
        ("players", "0015_tournament_notices"),
    ]

    operations = [
        migrations.AlterField(
            model_name="nameword",
            name="word",
            field=players.models.fields.CodePointField(max_length=120),
        ),
        migrations.AddIndex(
            model_name="nameword",
            index=models.Index(fields=["word", "player"], name="name_word_in_order"),
        ),
    ]
