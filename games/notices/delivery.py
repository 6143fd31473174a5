"""Sends the notices and account mails that are due, and drops those that are no longer true."""

from datetime import timedelta
from functools import partial

from django.conf import settings
from django.utils import timezone
from django.utils.translation import gettext_lazy as _

from games.models import Notice
from games.notices import content
from players.accounts import mails
from players.delivery import SendError, channels, courier
from players.delivery.courier import Drop, Outbox, Parcel, Postpone
from players.delivery.transports import email, webhook, webpush
from players.models import AccountMail, Channel, ChannelType

AT_THE_TABLE_FOR = timedelta(minutes=5)
KEPT_FOR = timedelta(days=7)

_ABOUT_A_TURN = ("your_turn", "time_low")


def deliver_due() -> int:
    """Returns how many messages were accepted by their receivers."""
    return courier.deliver([mails.OUTBOX, Outbox(Notice, _pack)])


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
    return Notice.objects.filter(**old).delete()[0] + AccountMail.objects.filter(**old).delete()[0]


def _pack(notice: Notice) -> Parcel:
    _drop_if_outdated(notice)
    body = content.payload(notice)
    if notice.channel_id is None:
        url, secret = settings.UNO13_WEBHOOK_URL, settings.UNO13_WEBHOOK_SECRET
        if not url:
            raise Drop("The operator's webhook is no longer set.")
        return Parcel(partial(webhook.send, url=url, secret=secret, id=notice.id, body=body, trusted=True))

    channel = Channel.objects.select_related("player").filter(id=notice.channel_id, enabled=True).first()
    if channel is None or notice.kind not in channel.kinds:
        raise Drop("The channel no longer takes this notice.")
    if channel.type == ChannelType.WEBHOOK:
        send = partial(webhook.send, url=channel.url, secret=channel.secret, id=notice.id, body=body)
    elif channel.type == ChannelType.WEBPUSH:
        send = partial(webpush.send, channel=channel, key=webpush.server_key(), body=body, topic=content.topic(notice))
    else:
        _hold_mail_if_unwanted(notice, channel)
        send = partial(email.send, content.mail(notice, language=channel.spoken_language))
    return Parcel(send, on_result=partial(channels.note_result, channel))


def _drop_if_outdated(notice: Notice) -> None:
    match = notice.match
    if not notice.player.is_active:
        raise Drop("The player is suspended or deleted.")
    if notice.kind == "invited" and (match.status != "waiting" or notice.player_id not in match.table.invited):
        raise Drop("The invitation is no longer open.")
    if notice.kind in _ABOUT_A_TURN and (
        match.status != "active" or match.turn_player_id != notice.player_id or match.turn_version > notice.version
    ):
        raise Drop("The turn has been taken.")


def _hold_mail_if_unwanted(notice: Notice, channel: Channel) -> None:
    if not notice.player.email_confirmed:
        error = SendError(_("The email address is not confirmed."))
        channels.note_result(channel, error)
        raise Drop(error)
    if notice.kind in _ABOUT_A_TURN:
        # Held back rather than dropped: a player who has just walked away from the table still hears of the turn.
        seat = notice.match.table.occupant_of(notice.player_id)
        if seat and seat.last_moved_at and (idle := notice.match.now() - seat.last_moved_at) < AT_THE_TABLE_FOR:
            raise Postpone(timezone.now() + AT_THE_TABLE_FOR - idle)
