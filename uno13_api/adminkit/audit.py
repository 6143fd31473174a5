"""The staff log: who did what to which record, and who looked at secrets."""

from typing import cast

from django.contrib.admin.models import CHANGE, LogEntry
from django.contrib.contenttypes.models import ContentType
from django.db.models import Model
from django.http import HttpRequest

from uno13_api.adminkit.users import User

LOOK = "Looked at"
FAILURE = "Failed:"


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
