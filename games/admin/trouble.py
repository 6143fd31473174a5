"""What counts as needing an operator. The front page's figures and the lists' filters share these conditions."""

from datetime import timedelta

from django.db.models import Q
from django.utils import timezone

from games.models import Match

GRACE = timedelta(seconds=10)  # a healthy sweep is a second or two late
NOTICE_GRACE = timedelta(minutes=1)

FAILING_MATCH = Q(failures__gt=0)
FAILING_NOTICE = Q(status="failed") | (Q(status="pending") & ~Q(last_error=""))


def overdue_match() -> Q:
    # A failing match is put off to later, so its `due_at` alone would not tell.
    late = timezone.now() - GRACE
    return Q(due_at__lt=late) | (FAILING_MATCH & Q(deadline__lt=late))


def is_overdue(match: Match) -> bool:
    late = timezone.now() - GRACE
    return any(at and at < late for at in (match.due_at, match.deadline if match.failures else None))


def overdue_notice() -> Q:
    return Q(due_at__lt=timezone.now() - NOTICE_GRACE)
