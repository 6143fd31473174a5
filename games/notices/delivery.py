"""Sends the notices and account mails that are due, and drops those that are no longer true."""

from dataclasses import replace
from datetime import timedelta

from django.utils import timezone

from games.models import Notice
from games.notices import content, gathering, phones, relevance
from players.accounts import mails, revocations
from players.delivery import routing
from players.delivery.courier import Courier, Drop, Outbox, Parcel
from players.models import AccountMail, ChannelType, Revocation
from players.models.channel import PHONE_TYPES

KEPT_FOR = timedelta(days=7)
PRUNED_AT_ONCE = 5000


def deliver_due() -> int:
    """Returns how many messages were accepted by their receivers."""
    return _courier.deliver()


def backlog() -> int:
    """How many messages are due and not yet taken by a worker."""
    now = timezone.now()
    return Notice.objects.filter(due_at__lte=now).count() + AccountMail.objects.filter(due_at__lte=now).count()


def retry(notice: Notice) -> None:
    """Makes a notice due now, under the same id and with all its tries ahead of it."""
    notice.status, notice.due_at, notice.attempts = Notice.Status.PENDING, timezone.now(), 0
    notice.save(update_fields=["status", "due_at", "attempts"])


def prune() -> int:
    """Deletes the messages that were settled long ago, and returns how many."""
    old = {"due_at__isnull": True, "created_at__lt": timezone.now() - KEPT_FOR}
    deleted = 0
    for rows in (Notice.objects.all(), AccountMail.objects.all(), Revocation.objects.all()):
        # In batches, since a statement has a time limit.
        while count := rows.filter(id__in=rows.filter(**old).values_list("id", flat=True)[:PRUNED_AT_ONCE]).delete()[0]:
            deleted += count
    return deleted


def _pack(notice: Notice) -> Parcel:
    if not notice.player.is_active:
        raise Drop("The player is suspended or deleted.")
    if reason := relevance.why_outdated(notice):
        raise Drop(reason)
    if notice.medium == ChannelType.EMAIL and notice.kind == "message":
        gathering.hold_message_mail(notice)
    if notice.medium in PHONE_TYPES:
        message = phones.for_a_phone(content.message(notice), notice)
        return routing.parcel(message, kind=notice.kind, channel_id=notice.channel_id)
    if notice.medium != ChannelType.EMAIL or notice.kind not in gathering.GATHERED_KINDS:
        return routing.parcel(content.message(notice), kind=notice.kind, channel_id=notice.channel_id)
    gathered = gathering.gather(notice)
    message = content.message(notice, others=gathered.others)
    return replace(routing.parcel(message, kind=notice.kind, channel_id=notice.channel_id), on_sent=gathered.settle)


_courier = Courier([mails.OUTBOX, revocations.OUTBOX, Outbox(Notice, _pack)])
