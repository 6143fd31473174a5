"""A player's notice channels. Every change locks the player, which keeps the limit and `has_channels` true."""

from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from uuid import UUID

from django.db import transaction
from django.db.models import Q
from django.utils import translation
from django.utils.translation import gettext as _

from players.delivery import Gone, SendError, require_mail
from players.delivery.transports import phones, webhook
from players.delivery.transports.registry import TRANSPORTS
from players.models import NOTICE_KINDS, Channel, ChannelType, Player, Token
from players.models.channel import PUSH_TYPES, device_digest
from players.models.locks import lock, lock_owner
from uno13_api.http.problems import Problem, invalid

MAX_CHANNELS = 20


def add(
    *,
    token: Token,
    type: str,
    kinds: Sequence[str] | None,
    url: str = "",
    public_key: str = "",
    auth: str = "",
    device_token: str = "",
    sandbox: bool = False,
) -> Channel:
    """Adding the same address again renews its channel, so a retry or a page reload never doubles the notices."""
    with _changing(token.player) as locked:
        lock_owner(token)
        if type == ChannelType.EMAIL:
            require_mail()
            if not locked.email:
                raise invalid({"type": [_("Add an email address to your profile first.")]})
        channel = locked.channels.filter(type=type, url=url, device_token=device_token).first()
        if channel is None:
            _make_room(locked)
            channel = Channel(player=locked, type=type, url=url, device_token=device_token, kinds=list(NOTICE_KINDS))
        if kinds is not None:
            channel.kinds = _in_order(kinds)
        channel.secret = (channel.secret or webhook.new_secret()) if type == ChannelType.WEBHOOK else auth
        channel.public_key, channel.language = public_key, translation.get_language() or ""
        channel.enabled, channel.last_error = True, "" if TRANSPORTS[type].is_set_up() else str(phones.NOT_SET_UP)
        channel.sandbox, channel.ticket, channel.ticket_at = sandbox, "", None
        if type == ChannelType.WEBHOOK:
            channel.added_by = token.id
        elif type != ChannelType.EMAIL:
            channel.token, channel.device = token, device_digest(url or device_token)
        channel.save()
    if channel.device:
        # A device is its latest player's. After the commit, so that of two who add it at once, both can't keep it.
        Channel.objects.filter(device=channel.device).exclude(player=locked).delete()
    return channel


def change(
    *, player: Player, channel_id: UUID, kinds: Sequence[str] | None = None, enabled: bool | None = None
) -> Channel:
    with _changing(player) as locked:
        channel = _own(locked, channel_id)
        if kinds is not None:
            channel.kinds = _in_order(kinds)
        if enabled is not None:
            channel.enabled = enabled
        channel.save(update_fields=["kinds", "enabled"])
    return channel


def remove(*, player: Player, channel_id: UUID) -> None:
    with _changing(player) as locked:
        channel = _own(locked, channel_id)
        channel.delete()
        if channel.type == ChannelType.EMAIL:
            locked.mail_turned_off = True


def unsubscribe(player: Player) -> None:
    with _changing(player) as locked:
        locked.channels.filter(type=ChannelType.EMAIL).update(enabled=False)
        locked.mail_turned_off = True


def start_mail(player: Player) -> None:
    """For an address just confirmed. It gets its channel even past the limit, since nobody is there to make room."""
    with _changing(player) as locked:
        if not locked.mail_turned_off:
            new = {"kinds": list(NOTICE_KINDS), "language": translation.get_language() or ""}
            locked.channels.update_or_create(type=ChannelType.EMAIL, defaults={"last_error": ""}, create_defaults=new)


def end_other_devices(player: Player, *, keep: Token | None) -> None:
    """Whoever knew the old password may have left a webhook behind."""
    with _changing(player) as locked:
        others = locked.channels.exclude(type=ChannelType.EMAIL)
        (others.exclude(Q(token=keep) | Q(added_by=keep.id)) if keep else others).delete()


def end_token(*, asking: Token, token_id: UUID) -> None:
    """Signs a device out, and its push channels go with it."""
    with _changing(asking.player) as locked:
        if not locked.tokens.filter(id=token_id).delete()[0]:
            raise Problem("not_found")
        # A push channel from before they had tokens may be the lost phone's.
        if token_id != asking.id or not locked.tokens.exists():
            locked.channels.filter(type=ChannelType.WEBPUSH, token=None).delete()


def end_pushes(token: Token) -> None:
    """For a device that has signed in as someone else without signing out."""
    with _changing(token.player) as locked:
        locked.channels.filter(token=token).delete()


def note_result(channel: Channel, error: SendError | None) -> None:
    """Shows the owner how the last try went. A receiver that is gone gets no more."""
    row = Channel.objects.filter(id=channel.id)
    with translation.override(channel.spoken_language):
        last_error = str(error or "")
    if isinstance(error, Gone):
        with transaction.atomic():
            if player := Player.objects.select_for_update(no_key=True).filter(id=channel.player_id).first():
                row.update(enabled=False, last_error=last_error)
                _note_channels(player)
    elif last_error != channel.last_error:
        row.update(last_error=last_error)


@contextmanager
def _changing(player: Player) -> Iterator[Player]:
    with transaction.atomic():
        locked = lock(player)
        yield locked
        _note_channels(locked)


def _note_channels(locked: Player) -> None:
    locked.has_channels = locked.channels.filter(enabled=True).exists()
    if mail := locked.channels.filter(type=ChannelType.EMAIL).first():
        locked.mail_turned_off = not mail.enabled
    locked.save(update_fields=["has_channels", "mail_turned_off"])


def _make_room(player: Player) -> None:
    if player.channels.count() < MAX_CHANNELS:
        return
    # Browsers and phones drop their subscriptions without asking, so dead ones gather by themselves.
    dead = player.channels.filter(type__in=PUSH_TYPES, enabled=False).exclude(last_error="")
    if not dead.delete()[0]:
        detail = _("You can have at most %(limit)d channels. Delete one first.") % {"limit": MAX_CHANNELS}
        raise Problem("limit_reached", detail)


def _own(player: Player, channel_id: UUID) -> Channel:
    if channel := player.channels.filter(id=channel_id).first():
        return channel
    raise Problem("not_found")


def _in_order(kinds: Sequence[str]) -> list[str]:
    return [kind for kind in NOTICE_KINDS if kind in kinds]
