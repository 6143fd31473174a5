"""Expo tells of some dead tokens only in a receipt, a while after it took the message."""

from datetime import timedelta

from django.utils import timezone

from players.delivery import SendError, channels
from players.delivery.transports import expo
from players.models import Channel

READY_AFTER = timedelta(minutes=15)
KEPT_FOR = timedelta(days=1)  # by Expo
AT_ONCE = 1000  # the most that Expo takes


def expect(channel: Channel, ticket: str) -> None:
    """One ticket at a time is enough to learn that a token is dead."""
    Channel.objects.filter(id=channel.id, ticket_at=None).update(ticket=ticket, ticket_at=timezone.now())


def read_due() -> None:
    now = timezone.now()
    Channel.objects.filter(ticket_at__lt=now - KEPT_FOR).update(ticket="", ticket_at=None)
    due = Channel.objects.filter(ticket_at__lt=now - READY_AFTER).select_related("player").order_by("ticket_at")
    if not (waiting := {channel.ticket: channel for channel in due[:AT_ONCE]}):
        return
    try:
        found = expo.receipts(list(waiting))
    except SendError:
        return  # the next run asks again
    for ticket, error in found.items():
        # A channel that was renewed meanwhile has no ticket, and is alive whatever the receipt says.
        if Channel.objects.filter(id=waiting[ticket].id, ticket=ticket).update(ticket="", ticket_at=None) and error:
            channels.note_result(waiting[ticket], error)
