import uuid

import django.db.models.deletion
import django.utils.timezone
from django.conf import settings
from django.db import migrations, models


class Migration(migrations.Migration):
    dependencies = [
        ("games", "0015_matched_notices"),
        migrations.swappable_dependency(settings.AUTH_USER_MODEL),
    ]

    operations = [
        migrations.AddField(
            model_name="seat",
            name="points",
            field=models.FloatField(help_text="In the season of the match's club.", null=True),
        ),
        migrations.AlterField(
            model_name="notice",
            name="kind",
            field=models.CharField(
                choices=[
                    ("invited", "invited"),
                    ("declined", "declined"),
                    ("matched", "matched"),
                    ("your_turn", "your_turn"),
                    ("new_deal", "new_deal"),
                    ("time_low", "time_low"),
                    ("timed_out", "timed_out"),
                    ("replaced", "replaced"),
                    ("match_over", "match_over"),
                    ("friend_request", "friend_request"),
                    ("message", "message"),
                    ("round_started", "round_started"),
                    ("tournament_over", "tournament_over"),
                ],
                max_length=16,
            ),
        ),
        migrations.CreateModel(
            name="Club",
            fields=[
                ("id", models.UUIDField(default=uuid.uuid4, primary_key=True, serialize=False)),
                ("name", models.CharField(max_length=60)),
                ("visibility", models.CharField(default="private", max_length=7)),
                ("join_code", models.CharField(max_length=8, unique=True)),
                ("members", models.PositiveIntegerField(default=0, help_text="With none left, it is closed for good.")),
                ("idempotency_key", models.CharField(max_length=255, null=True)),
                ("body_hash", models.CharField(default="", max_length=64)),
                ("created_at", models.DateTimeField(db_index=True, default=django.utils.timezone.now)),
                (
                    "barred",
                    models.ManyToManyField(
                        help_text="Removed by an organiser.", related_name="+", to=settings.AUTH_USER_MODEL
                    ),
                ),
                (
                    "founder",
                    models.ForeignKey(
                        db_index=False,
                        on_delete=django.db.models.deletion.PROTECT,
                        related_name="+",
                        to=settings.AUTH_USER_MODEL,
                    ),
                ),
            ],
            options={
                "permissions": (("manage_club", "Can appoint a club's organiser, or close it"),),
                "default_permissions": ("view",),
            },
        ),
        migrations.AddField(
            model_name="match",
            name="club",
            field=models.ForeignKey(
                db_index=False,
                null=True,
                on_delete=django.db.models.deletion.PROTECT,
                related_name="+",
                to="games.club",
            ),
        ),
        migrations.CreateModel(
            name="Membership",
            fields=[
                ("id", models.BigAutoField(auto_created=True, primary_key=True, serialize=False, verbose_name="ID")),
                (
                    "role",
                    models.CharField(
                        choices=[("member", "member"), ("organiser", "organiser")], default="member", max_length=9
                    ),
                ),
                ("joined_at", models.DateTimeField(default=django.utils.timezone.now)),
                (
                    "club",
                    models.ForeignKey(
                        db_index=False,
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="memberships",
                        to="games.club",
                    ),
                ),
                (
                    "player",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.CASCADE, related_name="+", to=settings.AUTH_USER_MODEL
                    ),
                ),
            ],
            options={
                "default_permissions": (),
            },
        ),
        migrations.CreateModel(
            name="Tournament",
            fields=[
                ("id", models.UUIDField(default=uuid.uuid4, primary_key=True, serialize=False)),
                ("name", models.CharField(max_length=60)),
                (
                    "status",
                    models.CharField(
                        choices=[
                            ("waiting", "waiting"),
                            ("active", "active"),
                            ("finished", "finished"),
                            ("cancelled", "cancelled"),
                        ],
                        default="waiting",
                        max_length=9,
                    ),
                ),
                ("visibility", models.CharField(default="private", max_length=7)),
                ("join_code", models.CharField(max_length=8, unique=True)),
                ("format", models.CharField(choices=[("swiss", "swiss"), ("league", "league")], max_length=6)),
                ("table_size", models.PositiveSmallIntegerField()),
                ("rounds", models.PositiveSmallIntegerField()),
                ("preset", models.CharField(max_length=16)),
                ("rules", models.JSONField()),
                ("clock", models.JSONField()),
                ("rated", models.BooleanField(default=True)),
                ("max_players", models.PositiveSmallIntegerField(default=1000)),
                ("starts_at", models.DateTimeField(null=True)),
                ("round_seconds", models.PositiveIntegerField(null=True)),
                ("round_every", models.PositiveIntegerField(null=True)),
                (
                    "players",
                    models.PositiveSmallIntegerField(default=0, help_text="Those who have joined, and not withdrawn."),
                ),
                ("round", models.PositiveSmallIntegerField(default=0, help_text="The latest that has been paired.")),
                ("schedule", models.JSONField(default=list, help_text="A league's rounds, as tables of player ids.")),
                (
                    "due_at",
                    models.DateTimeField(help_text="When it next needs the job, unless a table ends first.", null=True),
                ),
                ("last_error", models.TextField(default="")),
                ("idempotency_key", models.CharField(max_length=255, null=True)),
                ("body_hash", models.CharField(default="", max_length=64)),
                ("created_at", models.DateTimeField(db_index=True, default=django.utils.timezone.now)),
                ("started_at", models.DateTimeField(null=True)),
                ("ended_at", models.DateTimeField(null=True)),
                (
                    "club",
                    models.ForeignKey(
                        null=True,
                        on_delete=django.db.models.deletion.PROTECT,
                        related_name="tournaments",
                        to="games.club",
                    ),
                ),
                (
                    "organiser",
                    models.ForeignKey(
                        db_index=False,
                        on_delete=django.db.models.deletion.PROTECT,
                        related_name="+",
                        to=settings.AUTH_USER_MODEL,
                    ),
                ),
            ],
            options={
                "permissions": (("manage_tournament", "Can remove a tournament's player, or cancel it"),),
                "default_permissions": ("view",),
            },
        ),
        migrations.CreateModel(
            name="Pairing",
            fields=[
                ("id", models.BigAutoField(auto_created=True, primary_key=True, serialize=False, verbose_name="ID")),
                ("round", models.PositiveSmallIntegerField()),
                ("number", models.PositiveSmallIntegerField()),
                ("players", models.JSONField(help_text="Their ids, by seat. One alone has a bye.")),
                ("points", models.JSONField(help_text="By seat, once the table has ended.", null=True)),
                ("idle", models.JSONField(default=list, help_text="The ids of those who made no move or plan.")),
                (
                    "announces",
                    models.BooleanField(
                        default=True, help_text="False for rounds that began together with an earlier one."
                    ),
                ),
                ("just_ended", models.BooleanField(default=False, help_text="The tournament has yet to look at that.")),
                (
                    "match",
                    models.OneToOneField(
                        null=True, on_delete=django.db.models.deletion.PROTECT, related_name="pairing", to="games.match"
                    ),
                ),
                (
                    "tournament",
                    models.ForeignKey(
                        db_index=False,
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="pairings",
                        to="games.tournament",
                    ),
                ),
            ],
            options={
                "default_permissions": (),
            },
        ),
        migrations.CreateModel(
            name="Entrant",
            fields=[
                ("id", models.BigAutoField(auto_created=True, primary_key=True, serialize=False, verbose_name="ID")),
                ("orders", models.JSONField(help_text="Null takes the profile's.", null=True)),
                ("luck", models.CharField(default="", max_length=128)),
                ("withdrawn", models.BooleanField(default=False)),
                ("removed", models.BooleanField(default=False, help_text="By an organiser or staff, and so for good.")),
                (
                    "player",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.PROTECT, related_name="+", to=settings.AUTH_USER_MODEL
                    ),
                ),
                (
                    "tournament",
                    models.ForeignKey(
                        db_index=False,
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="entrants",
                        to="games.tournament",
                    ),
                ),
            ],
            options={
                "default_permissions": (),
            },
        ),
        migrations.AddField(
            model_name="match",
            name="tournament",
            field=models.ForeignKey(
                db_index=False,
                null=True,
                on_delete=django.db.models.deletion.PROTECT,
                related_name="+",
                to="games.tournament",
            ),
        ),
        migrations.AddField(
            model_name="notice",
            name="tournament",
            field=models.ForeignKey(
                db_index=False,
                null=True,
                on_delete=django.db.models.deletion.PROTECT,
                related_name="+",
                to="games.tournament",
            ),
        ),
        migrations.AddIndex(
            model_name="match",
            index=models.Index(
                condition=models.Q(("club__isnull", False)), fields=["club", "created_at"], name="match_club"
            ),
        ),
        migrations.AddIndex(
            model_name="match",
            index=models.Index(
                condition=models.Q(("status", "active"), ("tournament__isnull", False)),
                fields=["tournament"],
                name="match_tournament",
            ),
        ),
        migrations.AddConstraint(
            model_name="club",
            constraint=models.UniqueConstraint(fields=("founder", "idempotency_key"), name="club_created_once"),
        ),
        migrations.AddConstraint(
            model_name="membership",
            constraint=models.UniqueConstraint(fields=("club", "player"), name="membership_once"),
        ),
        migrations.AddIndex(
            model_name="tournament",
            index=models.Index(condition=models.Q(("due_at__isnull", False)), fields=["due_at"], name="tournament_due"),
        ),
        migrations.AddConstraint(
            model_name="tournament",
            constraint=models.UniqueConstraint(fields=("organiser", "idempotency_key"), name="tournament_created_once"),
        ),
        migrations.AddConstraint(
            model_name="tournament",
            constraint=models.CheckConstraint(
                condition=models.Q(
                    models.Q(("status", "waiting"), _negated=True), ("due_at__isnull", False), _connector="OR"
                ),
                name="tournament_will_start",
            ),
        ),
        migrations.AddIndex(
            model_name="pairing",
            index=models.Index(
                condition=models.Q(("just_ended", True)), fields=["tournament"], name="pairing_just_ended"
            ),
        ),
        migrations.AddConstraint(
            model_name="pairing",
            constraint=models.UniqueConstraint(fields=("tournament", "round", "number"), name="pairing_once"),
        ),
        migrations.AddConstraint(
            model_name="entrant",
            constraint=models.UniqueConstraint(fields=("tournament", "player"), name="entrant_once"),
        ),
    ]
