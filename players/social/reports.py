"""Filing a report, and closing one."""

from collections.abc import Sequence
from datetime import datetime, timedelta
from uuid import UUID

import msgspec
from django.db import transaction
from django.utils import timezone
from django.utils.translation import gettext as _

from players.models import Player, Report, ReportReason
from players.social.pairs import lock_pair
from uno13_api.http.problems import Problem
from uno13_api.http.rates import spend

MAX_TEXT = 1000
MOST_OPEN_REPORTS = 50
CLOSED_KEPT_FOR = timedelta(days=365)


class Quote(msgspec.Struct):
    id: int
    at: datetime
    text: str


class Evidence(msgspec.Struct):
    """The reported player's own words and nobody else's, since it outlives their accounts."""

    username: str | None
    display_name: str
    messages: Sequence[Quote] = ()


class Complaint(msgspec.Struct, kw_only=True):
    player: Player
    reason: ReportReason
    text: str = ""
    match_id: UUID | None = None
    message_id: int | None = None


def filed_before(reporter: Player, key: str | None) -> Report | None:
    return Report.objects.filter(reporter=reporter, idempotency_key=key).first() if key else None


@transaction.atomic
def file(
    *, reporter: Player, complaint: Complaint, quotes: Sequence[Quote], key: str | None = None, body_hash: str = ""
) -> Report:
    player = complaint.player
    lock_pair(reporter, player)
    if first := filed_before(reporter, key):
        return first
    if Report.objects.filter(reporter=reporter, status="open").count() >= MOST_OPEN_REPORTS:
        message = _("You have %(most)d reports that staff have yet to look at.")
        raise Problem("limit_reached", message % {"most": MOST_OPEN_REPORTS})
    spend("reports", reporter.id)
    return Report.objects.create(
        reporter=reporter,
        **msgspec.structs.asdict(complaint),
        evidence=msgspec.to_builtins(Evidence(player.username, player.display_name, quotes)),
        created_at=timezone.now(),
        idempotency_key=key,
        body_hash=body_hash,
    )


def evidence_of(report: Report) -> Evidence:
    return msgspec.convert(report.evidence, Evidence)


def close(report: Report, status: str) -> None:
    """Of two operators at once, the second is refused."""
    if not Report.objects.filter(id=report.id, status="open").update(status=status, closed_at=timezone.now()):
        raise Problem("not_found", "Somebody has just closed this report.")
