"""Rows for the admin to show."""

from django.db import connection
from django.utils import timezone

from games.models import Match, Notice


def page_of(match_id):
    return f"games/match/{match_id}/change/"


def damage(model, column, **where):
    """Cuts the stored JSON of those rows short."""
    with connection.cursor() as cursor:
        for pk in model.objects.filter(**where).values_list("pk", flat=True):
            key = model._meta.pk.get_db_prep_value(pk, connection)
            cursor.execute(f'UPDATE {model._meta.db_table} SET "{column}" = %s WHERE id = %s', ['{"rules": ', key])


def notice(match_id, *, status="failed", last_error="The receiver answered 500.", due_at=None):
    return Notice.objects.create(
        match_id=match_id,
        player_id=Match.objects.values_list("host", flat=True).get(pk=match_id),
        kind="your_turn",
        version=1,
        medium="webhook",
        status=status,
        last_error=last_error,
        attempts=3,
        due_at=(due_at or timezone.now()) if status == "pending" else None,
    )
