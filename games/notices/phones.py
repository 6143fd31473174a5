"""What a phone shows beside a notice's title: which match it is about, and how many wait for the player."""

from dataclasses import replace

from django.utils.text import format_lazy
from django.utils.translation import gettext_lazy
from django_stubs_ext import StrOrPromise

from games.models import Match, Notice
from games.queries import lists
from players.delivery.message import Message
from players.models import Player

NAMES_SHOWN = 3


def for_a_phone(message: Message, notice: Notice) -> Message:
    waiting = lists.inbox_of(notice.player).count() + lists.invited_to(notice.player).count()
    about = notice.sender.display_name if notice.sender else notice.tournament.name if notice.tournament else ""
    return replace(message, body=_which(notice.match, notice.player) if notice.match else about, badge=waiting)


def _which(match: Match, reader: Player) -> StrOrPromise:
    if match.name:
        return match.name
    others = Player.objects.filter(seats__match=match, deleted_at=None).exclude(id=reader.id).order_by("seats__id")
    names = list(others.values_list("display_name", flat=True))
    if not names:
        return gettext_lazy("Open the match to see more.")
    shown = ", ".join(names[:NAMES_SHOWN]) + ("…" if len(names) > NAMES_SHOWN else "")
    return format_lazy(gettext_lazy("At the table: {names}"), names=shown)
