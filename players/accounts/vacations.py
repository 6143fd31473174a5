"""The vacation allowance: 30 days in any 365."""

from datetime import UTC, datetime, timedelta

from django.db import transaction
from django.utils.translation import gettext as _
from msgspec import Struct

from players.accounts.lifecycle import mark_changed
from players.models import Player, Vacation
from players.models.locks import lock
from uno13_api.http.problems import Problem, invalid
from uno13_api.http.rates import spend

ALLOWANCE = timedelta(days=30)
YEAR = timedelta(days=365)


class VacationSpan(Struct):
    starts_at: datetime
    until: datetime


def days_left(player: Player, now: datetime) -> int:
    """Whole days, give or take an hour: a vacation begun by mistake does not cost a day."""
    return (_time_left(player, now) + timedelta(hours=1)).days


def _time_left(player: Player, now: datetime) -> timedelta:
    year_ago = now - YEAR
    taken = Vacation.objects.filter(player=player, end__gt=year_ago)
    return max(timedelta(0), ALLOWANCE - sum((each.end - max(each.start, year_ago) for each in taken), timedelta(0)))


def span_of(player: Player, now: datetime) -> VacationSpan | None:
    """The vacation that is under way or booked."""
    if player.vacation_start and player.vacation_end and player.vacation_end > now:
        return VacationSpan(player.vacation_start, player.vacation_end)
    return None


@transaction.atomic
def set_vacation(*, player: Player, days: int, now: datetime, starts_at: datetime | None = None) -> Player:
    """Be away for that many days, in place of any vacation before; 0 comes back. What was not used is returned."""
    player = lock(player)
    if starts_at and not now - timedelta(days=1) <= starts_at <= now + YEAR:
        raise invalid({"starts_at": [_("A vacation can begin from today to a year ahead.")]})
    start = max(now, starts_at or now).astimezone(UTC)
    was_booked = Vacation.objects.filter(player=player, start__gt=now).delete()[0]
    was_away = Vacation.objects.filter(player=player, end__gt=now).update(end=now)
    if not (days or was_away or was_booked):
        return player
    if was_away and start > now:
        raise Problem("limit_reached", _("You can book the next vacation once this one is over."))
    if days > (left := days_left(player, now)):
        raise Problem("limit_reached", _("Whole vacation days left: %(days)d.") % {"days": left})
    spend("profile", player.id)  # each change is an entry in every open match
    if not was_away:
        player.vacation_start = start
    player.vacation_end = start + min(timedelta(days=days), _time_left(player, now))
    if days:
        Vacation.objects.create(player=player, start=start, end=player.vacation_end)
    player.save(update_fields=["vacation_start", "vacation_end"])
    mark_changed(player)
    return player
