"""The staff log: who did what to which record, and who looked at secrets."""

import re
from collections.abc import Collection
from typing import cast
from uuid import UUID

from django.contrib.admin.models import CHANGE, LogEntry
from django.contrib.auth import get_user_model
from django.contrib.contenttypes.models import ContentType
from django.db.models import Model, Q
from django.http import HttpRequest

from uno13_api.adminkit import searching
from uno13_api.adminkit.users import User

LOOK = "Looked at"
FAILURE = "Failed:"
PERMISSION = "admin.view_logentry"

_PLAYERS_TITLE = re.compile(r"\bPlayer [0-9a-f]{8}\b")


def operator(request: HttpRequest) -> User:
    return cast("User", request.user)


def title_of(record: Model) -> str:
    """By id and never by name, so that the log keeps no name of a deleted account."""
    return f"{str(record._meta.verbose_name).capitalize()} {str(record.pk)[:8]}"


def write(request: HttpRequest, record: Model, message: str) -> LogEntry:
    return LogEntry.objects.create(
        user_id=operator(request).pk,
        content_type=ContentType.objects.get_for_model(record),
        object_id=str(record.pk),
        object_repr=title_of(record),
        action_flag=CHANGE,
        change_message=message,
    )


def naming(player_ids: Collection[UUID]) -> Q:
    """The entries whose words name one of these players. One pattern reads each entry once, however many they are."""
    if not player_ids:
        return searching.NOTHING
    starts = "|".join(str(each)[:8] for each in player_ids)
    return Q(change_message__contains="Player ") & Q(change_message__regex=f"Player ({starts})")


def show_names(entries: Collection[LogEntry]) -> None:
    """Puts today's names beside the players' ids in these entries, which are only to be shown, never saved."""
    titles = {
        title for each in entries for title in _PLAYERS_TITLE.findall(f"{each.object_repr} {each.change_message}")
    }
    if not titles:
        return
    names: dict[str, list[str]] = {}
    for player in get_user_model().objects.filter(Q(*map(searching.by_id, titles), _connector=Q.OR)):
        names.setdefault(title_of(player), []).append(str(player))

    def named(title: re.Match[str]) -> str:
        # Two ids can begin alike.
        return f"{' or '.join(names[title[0]])} ({title[0]})" if title[0] in names else title[0]

    for entry in entries:
        entry.object_repr = _PLAYERS_TITLE.sub(named, entry.object_repr)
        entry.change_message = _PLAYERS_TITLE.sub(named, entry.change_message)
