"""What the API says about players."""

from datetime import datetime
from typing import Literal, Self, cast
from uuid import UUID

from msgspec import UNSET, Struct, UnsetType, convert

from players.accounts import seeds
from players.models import Channel, Identity, Player, Token
from players.models import NoticeKind as NoticeKind
from players.models.player import InvitationsFrom

Medium = Literal["email", "webpush", "webhook", "fcm", "apns", "expo"]


class PlayerRef(Struct, frozen=True):
    """A player, as anybody sees them. Guests have no username."""

    id: UUID
    username: str | None
    display_name: str

    @classmethod
    def of(cls, player: Player) -> Self:
        return cls(player.id, player.username, player.display_name)


class QuietHours(Struct):
    """HH:MM in the player's time zone."""

    start: str
    end: str


class DefaultOrders(Struct):
    """The standing orders that a new seat begins with."""

    forced: bool = False
    play_drawn: bool = False
    only_card: bool = False
    call_uno: bool = False
    catch: bool = False
    jump_in: bool = False
    draw4: Literal["ask", "accept", "challenge"] = "ask"


class Profile(Struct):
    """The caller's own account. While `language` is null, Accept-Language decides.

    `next_seed_hash` will be the `seed_hash` of the next match that you create. `muted_until` is set while staff
    keep you from chatting.
    """

    id: UUID
    username: str | None
    display_name: str
    guest: bool
    has_password: bool
    email: str | None
    email_confirmed: bool
    language: str | None
    time_zone: str
    quiet_hours: QuietHours | None
    orders: DefaultOrders
    rating: int | None
    next_seed_hash: str
    invitations: InvitationsFrom
    muted_until: datetime | None

    @classmethod
    def of(cls, player: Player) -> Self:
        start, end = player.quiet_start, player.quiet_end
        return cls(
            id=player.id,
            username=player.username,
            display_name=player.display_name,
            guest=player.is_guest,
            has_password=player.has_usable_password(),
            email=player.email or None,
            email_confirmed=player.email_confirmed,
            language=player.language or None,
            time_zone=player.time_zone,
            quiet_hours=QuietHours(f"{start:%H:%M}", f"{end:%H:%M}") if start and end else None,
            orders=convert(player.default_orders, DefaultOrders),
            rating=player.rating,
            next_seed_hash=seeds.next_hash(player),
            invitations=cast("InvitationsFrom", player.invitations),
            muted_until=player.muted_until if player.is_muted else None,
        )


class SignedIn(Struct):
    """The token is shown this once. Send it as `Authorization: Bearer <token>`."""

    player: Profile
    token: str


class TokenInfo(Struct):
    """A signed-in device. `device` is its User-Agent, and `device_name` that for people: "Firefox, Windows".

    `last_used_at` is right to within a day.
    """

    id: UUID
    device: str
    device_name: str
    current: bool
    created_at: datetime
    last_used_at: datetime

    @classmethod
    def of(cls, token: Token, *, current: bool) -> Self:
        return cls(token.id, token.device, token.device_name, current, token.created_at, token.last_used_at)


class IdentityInfo(Struct):
    """An account with a sign-in provider. `subject` is the provider's id for it."""

    provider: str
    subject: str
    created_at: datetime

    @classmethod
    def of(cls, identity: Identity) -> Self:
        return cls(identity.provider, identity.subject, identity.created_at)


class ChannelInfo(Struct):
    """A way to send the caller notices. A webhook's `secret` is shown only when it is created."""

    id: UUID
    type: Medium
    kinds: list[NoticeKind]
    enabled: bool
    url: str | None
    last_error: str | None
    secret: str | UnsetType = UNSET

    @classmethod
    def of(cls, channel: Channel, *, with_secret: bool = False) -> Self:
        return cls(
            id=channel.id,
            type=cast("Medium", channel.type),
            kinds=channel.kinds,
            enabled=channel.enabled,
            url=channel.url or None,
            last_error=channel.last_error or None,
            secret=channel.secret if with_secret else UNSET,
        )


class PushPublicKey(Struct):
    """The `applicationServerKey` for `PushManager.subscribe()`, in base64url."""

    public_key: str
