import uuid

import django.db.models.deletion
import django.utils.timezone
from django.conf import settings
from django.db import migrations, models

import games.models.fields


class Migration(migrations.Migration):
    initial = True

    dependencies = [
        migrations.swappable_dependency(settings.AUTH_USER_MODEL),
    ]

    operations = [
        migrations.CreateModel(
            name="Match",
            fields=[
                ("id", models.UUIDField(default=uuid.uuid4, primary_key=True, serialize=False)),
                ("format_version", models.PositiveSmallIntegerField(default=1)),
                ("rules_version", models.PositiveSmallIntegerField(default=1)),
                (
                    "status",
                    models.CharField(
                        choices=[
                            ("waiting", "Waiting"),
                            ("active", "Active"),
                            ("finished", "Finished"),
                            ("abandoned", "Abandoned"),
                            ("cancelled", "Cancelled"),
                        ],
                        default="waiting",
                        max_length=9,
                    ),
                ),
                ("version", models.PositiveIntegerField(default=0)),
                (
                    "visibility",
                    models.CharField(
                        choices=[("private", "Private"), ("public", "Public")], default="private", max_length=7
                    ),
                ),
                ("join_code", models.CharField(max_length=8)),
                ("size", models.PositiveSmallIntegerField()),
                ("free_seats", models.PositiveSmallIntegerField(default=0)),
                ("preset", models.CharField(max_length=16)),
                ("seed", models.CharField(max_length=64)),
                ("position", games.models.fields.PositionField(help_text="Where a sandbox match began.", null=True)),
                ("sandbox", models.BooleanField(default=False)),
                ("idempotency_key", models.CharField(max_length=255, null=True)),
                ("body_hash", models.CharField(default="", max_length=64)),
                ("table", games.models.fields.TableField()),
                ("state", games.models.fields.StateField(null=True)),
                (
                    "turn_version",
                    models.PositiveIntegerField(default=0, help_text="The version at which this turn began."),
                ),
                ("deadline", models.DateTimeField(null=True)),
                ("due_at", models.DateTimeField(help_text="The earliest work of any kind for the sweep.", null=True)),
                (
                    "failures",
                    models.PositiveIntegerField(default=0, help_text="Sweeps in a row that failed on this match."),
                ),
                ("last_error", models.TextField(default="")),
                ("created_at", models.DateTimeField(default=django.utils.timezone.now)),
                ("started_at", models.DateTimeField(null=True)),
                ("ended_at", models.DateTimeField(null=True)),
                (
                    "host",
                    models.ForeignKey(
                        db_index=False,
                        on_delete=django.db.models.deletion.PROTECT,
                        related_name="+",
                        to=settings.AUTH_USER_MODEL,
                    ),
                ),
                (
                    "rematch",
                    models.ForeignKey(
                        db_index=False,
                        null=True,
                        on_delete=django.db.models.deletion.SET_NULL,
                        related_name="+",
                        to="games.match",
                    ),
                ),
                (
                    "turn_player",
                    models.ForeignKey(
                        db_index=False,
                        null=True,
                        on_delete=django.db.models.deletion.PROTECT,
                        related_name="+",
                        to=settings.AUTH_USER_MODEL,
                    ),
                ),
            ],
            options={
                "verbose_name_plural": "matches",
                "permissions": (
                    ("see_secrets", "Can see the hands and seed of a running match"),
                    ("force_timeout", "Can force a timeout"),
                    ("extend_deadline", "Can extend deadlines"),
                    ("seat_bot", "Can put a bot in a seat"),
                    ("cancel_match", "Can cancel a match"),
                    ("verify_match", "Can verify a match by replay"),
                    ("export_match", "Can export an ended match"),
                ),
            },
        ),
        migrations.CreateModel(
            name="Move",
            fields=[
                ("id", models.BigAutoField(auto_created=True, primary_key=True, serialize=False, verbose_name="ID")),
                ("version", models.PositiveIntegerField()),
                ("partija", models.PositiveIntegerField(null=True)),
                ("seat", models.PositiveSmallIntegerField(null=True)),
                ("type", models.CharField(max_length=16)),
                (
                    "by",
                    models.CharField(
                        choices=[
                            ("player", "player"),
                            ("timeout", "timeout"),
                            ("order", "order"),
                            ("bot", "bot"),
                            ("admin", "admin"),
                            ("system", "system"),
                        ],
                        max_length=8,
                    ),
                ),
                ("at", models.DateTimeField()),
                ("move", games.models.fields.MoveField(help_text="What the engine was given, if anything.", null=True)),
                ("events", games.models.fields.EventsField()),
                ("idempotency_key", models.CharField(max_length=255, null=True)),
                ("body_hash", models.CharField(default="", max_length=64)),
                (
                    "match",
                    models.ForeignKey(
                        db_index=False,
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="moves",
                        to="games.match",
                    ),
                ),
            ],
        ),
        migrations.CreateModel(
            name="Notice",
            fields=[
                ("id", models.UUIDField(default=uuid.uuid4, editable=False, primary_key=True, serialize=False)),
                (
                    "status",
                    models.CharField(
                        choices=[
                            ("pending", "Pending"),
                            ("sent", "Sent"),
                            ("dropped", "Dropped"),
                            ("failed", "Failed"),
                        ],
                        default="pending",
                        max_length=8,
                    ),
                ),
                (
                    "receiver",
                    models.CharField(
                        help_text="Rows with one receiver wait for each other, and no others.", max_length=36
                    ),
                ),
                (
                    "due_at",
                    models.DateTimeField(
                        default=django.utils.timezone.now, help_text="The next try, or the end of a lease.", null=True
                    ),
                ),
                ("attempts", models.PositiveSmallIntegerField(default=0)),
                ("last_error", models.TextField(blank=True)),
                ("created_at", models.DateTimeField(db_index=True, default=django.utils.timezone.now)),
                (
                    "kind",
                    models.CharField(
                        choices=[
                            ("invited", "invited"),
                            ("your_turn", "your_turn"),
                            ("time_low", "time_low"),
                            ("timed_out", "timed_out"),
                            ("replaced", "replaced"),
                            ("match_over", "match_over"),
                        ],
                        max_length=16,
                    ),
                ),
                ("version", models.PositiveIntegerField()),
                (
                    "medium",
                    models.CharField(
                        choices=[
                            ("email", "Email"),
                            ("webpush", "Webpush"),
                            ("webhook", "Webhook"),
                            ("operator", "Operator's webhook"),
                        ],
                        max_length=8,
                    ),
                ),
                ("channel_id", models.UUIDField(null=True)),
                (
                    "match",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.CASCADE, related_name="notices", to="games.match"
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
                "permissions": (("retry_notice", "Can retry a notice"),),
                "abstract": False,
            },
        ),
        migrations.CreateModel(
            name="Partija",
            fields=[
                ("id", models.BigAutoField(auto_created=True, primary_key=True, serialize=False, verbose_name="ID")),
                ("number", models.PositiveIntegerField()),
                ("dealer", models.PositiveSmallIntegerField()),
                (
                    "status",
                    models.CharField(
                        choices=[("active", "Active"), ("finished", "Finished"), ("unfinished", "Unfinished")],
                        default="active",
                        max_length=10,
                    ),
                ),
                ("winner", models.PositiveSmallIntegerField(null=True)),
                ("points", models.JSONField(null=True)),
                ("hands", models.JSONField(null=True)),
                ("dealt_version", models.PositiveIntegerField()),
                (
                    "dealt_state",
                    games.models.fields.StateField(
                        help_text="The table at that version, from which any later one can be replayed."
                    ),
                ),
                ("dealt_at", models.DateTimeField()),
                ("ended_at", models.DateTimeField(null=True)),
                (
                    "match",
                    models.ForeignKey(
                        db_index=False,
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="partijas",
                        to="games.match",
                    ),
                ),
            ],
        ),
        migrations.CreateModel(
            name="Seat",
            fields=[
                ("id", models.BigAutoField(auto_created=True, primary_key=True, serialize=False, verbose_name="ID")),
                ("number", models.PositiveSmallIntegerField(help_text="Given at the start.", null=True)),
                ("bot", models.CharField(default="", max_length=8)),
                (
                    "status",
                    models.CharField(
                        choices=[("invited", "Invited"), ("joined", "Joined"), ("resigned", "Resigned")],
                        default="joined",
                        max_length=8,
                    ),
                ),
                ("outcome", models.CharField(choices=[("won", "Won"), ("lost", "Lost")], default="", max_length=4)),
                ("score", models.PositiveIntegerField(help_text="At the end of the match.", null=True)),
                ("partijas_won", models.PositiveIntegerField(null=True)),
                ("rating_after", models.IntegerField(null=True)),
                (
                    "match",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.CASCADE, related_name="seats", to="games.match"
                    ),
                ),
                (
                    "player",
                    models.ForeignKey(
                        db_index=False,
                        null=True,
                        on_delete=django.db.models.deletion.PROTECT,
                        related_name="seats",
                        to=settings.AUTH_USER_MODEL,
                    ),
                ),
            ],
        ),
        migrations.AddIndex(
            model_name="match",
            index=models.Index(fields=["created_at"], name="match_by_age"),
        ),
        migrations.AddIndex(
            model_name="match",
            index=models.Index(condition=models.Q(("due_at__isnull", False)), fields=["due_at"], name="match_due"),
        ),
        migrations.AddIndex(
            model_name="match",
            index=models.Index(
                condition=models.Q(("turn_player__isnull", False)), fields=["turn_player"], name="match_inbox"
            ),
        ),
        migrations.AddIndex(
            model_name="match",
            index=models.Index(
                condition=models.Q(("free_seats__gt", 0), ("visibility", "public")),
                fields=["created_at"],
                name="match_lobby",
            ),
        ),
        migrations.AddIndex(
            model_name="match",
            index=models.Index(
                condition=models.Q(("rematch__isnull", False)), fields=["rematch"], name="match_rematch"
            ),
        ),
        migrations.AddIndex(
            model_name="match",
            index=models.Index(condition=models.Q(("sandbox", True)), fields=["created_at"], name="match_sandbox"),
        ),
        migrations.AddIndex(
            model_name="match",
            index=models.Index(condition=models.Q(("failures__gt", 0)), fields=["failures"], name="match_failing"),
        ),
        migrations.AddConstraint(
            model_name="match",
            constraint=models.UniqueConstraint(fields=("join_code",), name="match_join_code_once"),
        ),
        migrations.AddConstraint(
            model_name="match",
            constraint=models.UniqueConstraint(fields=("host", "idempotency_key"), name="match_created_once"),
        ),
        migrations.AddConstraint(
            model_name="match",
            constraint=models.CheckConstraint(
                condition=models.Q(("status__in", ["waiting", "active", "finished", "abandoned", "cancelled"])),
                name="match_status_known",
            ),
        ),
        migrations.AddConstraint(
            model_name="match",
            constraint=models.CheckConstraint(condition=models.Q(("size__range", (2, 10))), name="match_size_possible"),
        ),
        migrations.AddConstraint(
            model_name="match",
            constraint=models.CheckConstraint(
                condition=models.Q(
                    models.Q(("status__in", ("active", "finished")), _negated=True),
                    ("state__isnull", False),
                    _connector="OR",
                ),
                name="match_dealt_once_begun",
            ),
        ),
        migrations.AddConstraint(
            model_name="match",
            constraint=models.CheckConstraint(
                condition=models.Q(
                    models.Q(
                        ("due_at__isnull", False), ("ended_at__isnull", True), ("status__in", ("waiting", "active"))
                    ),
                    models.Q(
                        models.Q(("status__in", ("waiting", "active")), _negated=True),
                        ("deadline__isnull", True),
                        ("due_at__isnull", True),
                        ("ended_at__isnull", False),
                    ),
                    _connector="OR",
                ),
                name="match_due_until_ended",
            ),
        ),
        migrations.AddConstraint(
            model_name="move",
            constraint=models.UniqueConstraint(fields=("match", "version"), name="move_version_once"),
        ),
        migrations.AddConstraint(
            model_name="move",
            constraint=models.UniqueConstraint(
                condition=models.Q(("idempotency_key__isnull", False)),
                fields=("match", "seat", "idempotency_key"),
                name="move_key_once",
            ),
        ),
        migrations.AddIndex(
            model_name="notice",
            index=models.Index(condition=models.Q(("due_at__isnull", False)), fields=["due_at"], name="notice_due"),
        ),
        migrations.AddConstraint(
            model_name="notice",
            constraint=models.CheckConstraint(
                condition=models.Q(
                    models.Q(("due_at__isnull", False), ("status", "pending")),
                    models.Q(models.Q(("status", "pending"), _negated=True), ("due_at__isnull", True)),
                    _connector="OR",
                ),
                name="notice_due_while_pending",
            ),
        ),
        migrations.AddConstraint(
            model_name="partija",
            constraint=models.UniqueConstraint(fields=("match", "number"), name="partija_number_once"),
        ),
        migrations.AddConstraint(
            model_name="partija",
            constraint=models.UniqueConstraint(
                condition=models.Q(("status", "active")), fields=("match",), name="partija_one_active"
            ),
        ),
        migrations.AddIndex(
            model_name="seat",
            index=models.Index(condition=models.Q(("score__isnull", True)), fields=["player"], name="seat_unscored"),
        ),
        migrations.AddConstraint(
            model_name="seat",
            constraint=models.UniqueConstraint(fields=("player", "match"), name="seat_one_per_player"),
        ),
        migrations.AddConstraint(
            model_name="seat",
            constraint=models.UniqueConstraint(fields=("match", "number"), name="seat_number_once"),
        ),
        migrations.AddConstraint(
            model_name="seat",
            constraint=models.CheckConstraint(
                condition=models.Q(
                    models.Q(("bot", ""), ("player__isnull", False)),
                    models.Q(("player__isnull", True), models.Q(("bot", ""), _negated=True)),
                    _connector="OR",
                ),
                name="seat_person_or_bot",
            ),
        ),
    ]
