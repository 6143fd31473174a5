"""The vacation allowance: 30 days in any 365."""

from datetime import datetime, timedelta

from django.db import transaction
from django.utils import timezone
from django.utils.translation import gettext as _

from players.accounts.lifecycle import mark_changed
from players.models import Player, Vacation
from players.models.locks import lock
from uno13_api.http.problems import Problem
from uno13_api.http.rates import spend

ALLOWANCE = timedelta(days=30)
YEAR = timedelta(days=365)


def days_left(player: Player, now: datetime) -> int:
    """Whole days, give or take an hour: a vacation begun by mistake does not cost a day."""
    return (_time_left(player, now) + timedelta(hours=1)).days


def _time_left(player: Player, now: datetime) -> timedelta:
    year_ago = now - YEAR
    taken = Vacation.objects.filter(player=player, end__gt=year_ago)
    return max(timedelta(0), ALLOWANCE - sum((each.end - max(each.start, year_ago) for each in taken), timedelta(0)))


@transaction.atomic
def set_vacation(*, player: Player, days: int) -> Player:
    """Be away for that many days from now; 0 comes back. What was booked and not used is returned."""
    player = lock(player)
    now = timezone.now()
    was_away = Vacation.objects.filter(player=player, end__gt=now).update(end=now)
    if not days and not was_away:
        return player
    if days > (left := days_left(player, now)):
        raise Problem("limit_reached", _("Whole vacation days left: %(days)d.") % {"days": left})
    spend("profile", player.id)  # each change is an entry in every open match
    if not was_away:
        player.vacation_start = now
    player.vacation_end = now + min(timedelta(days=days), _time_left(player, now))
    if days:
        Vacation.objects.create(player=player, start=now, end=player.vacation_end)
    player.save(update_fields=["vacation_start", "vacation_end"])
    mark_changed(player)
    return player
