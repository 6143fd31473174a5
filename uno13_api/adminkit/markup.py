"""Small pieces of HTML. Each escapes what it is given."""

from collections.abc import Iterable
from datetime import UTC, datetime
from typing import Literal

from django.urls import reverse
from django.utils import timezone
from django.utils.html import format_html, format_html_join
from django.utils.safestring import SafeString

from uno13_api.adminkit.users import User

Tone = Literal["plain", "good", "warn", "bad"]

_UNITS = (("d", 86400), ("h", 3600), ("min", 60), ("s", 1))


def badge(text: object, tone: Tone = "plain") -> SafeString:
    return format_html('<span class="badge badge-{}">{}</span>', tone, text)


def joined(parts: Iterable[object], separator: str = " ") -> SafeString:
    return format_html_join(separator, "{}", ((part,) for part in parts))


def lines(parts: Iterable[object]) -> SafeString:
    return format_html_join("", "{}<br>", ((part,) for part in parts))


def page_url(model: str, pk: object) -> str:
    """`model` is as in the admin's URL names: "games_match"."""
    return reverse(f"admin:{model}_change", args=[pk])


def link(url: str, text: object) -> SafeString:
    return format_html('<a href="{}">{}</a>', url, text)


def name(player: User) -> SafeString:
    # <bdi> keeps a right-to-left name from reordering the sentence around it.
    return format_html("<bdi>{}</bdi>", player)


def player_link(player: User) -> SafeString:
    return link(page_url("players_player", player.pk), name(player))


def moment(at: datetime | None) -> str:
    return "–" if at is None else format_html('<span class="nowrap">{}</span>', f"{at.astimezone(UTC):%F %T}")


def from_now(at: datetime | None, now: datetime | None = None) -> str:
    if at is None:
        return "–"
    seconds = round((at - (now or timezone.now())).total_seconds())
    text = f"in {duration(seconds)}" if seconds >= 0 else f"{duration(-seconds)} ago"
    return format_html('<span class="nowrap" title="{} UTC">{}</span>', f"{at.astimezone(UTC):%F %T}", text)


def duration(seconds: int) -> str:
    """In its two largest units: "1 d 2 h"."""
    parts: list[str] = []
    for unit, size in _UNITS:
        count, seconds = divmod(seconds, size)
        if count or parts:
            parts.append(f"{count} {unit}" if count else "")
    return " ".join(parts[:2]).strip() or "0 s"
