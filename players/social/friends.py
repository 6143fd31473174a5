"""Asking for, accepting and ending friendships."""

from datetime import timedelta
from typing import Literal, NamedTuple
from uuid import UUID

from django.db import transaction
from django.db.models import Q, QuerySet
from django.utils import timezone
from django.utils.translation import gettext as _

from players.models import Block, FriendRequestRecord, Friendship, Player
from players.social import blocks
from players.social.pairs import lock_pair
from uno13_api.http.problems import Problem, invalid
from uno13_api.http.rates import spend

FriendStatus = Literal["sent", "received", "friends"]

MOST_FRIENDS = 1000  # with the requests that one has sent; those received use up nothing
TOLD_ONCE_IN = timedelta(days=30)
MOST_NOTICES_A_DAY = 10


class Asked(NamedTuple):
    status: FriendStatus
    worth_a_notice: bool = False


@transaction.atomic
def ask(*, player: Player, other: Player) -> Asked:
    """Asks, or accepts. To somebody who has blocked the player it looks the same, and is never shown."""
    lock_pair(player, other)
    standing = blocks.of_any(player.id, [other.id])
    if (player.id, other.id) in standing:
        raise invalid({"player": [_("You have blocked this player. Unblock them first.")]})
    row = of_pair(player.id, other.id).first()
    if row and (row.accepted or row.asker_id == player.id):
        return Asked(status_of(row, player.id))
    if Friendship.objects.filter(Q(asker=player) | Q(asked=player, accepted=True)).count() >= MOST_FRIENDS:
        message = _("A player can have %(most)d friends, counting the requests that they have sent.")
        raise Problem("limit_reached", message % {"most": MOST_FRIENDS})
    if row:
        of_pair(player.id, other.id).update(accepted=True)
        return Asked("friends")
    spend("friend_requests", player.id)
    Friendship.objects.create(asker=player, asked=other, created_at=timezone.now())
    return Asked("sent", worth_a_notice=not standing and _within_share(player, other))


@transaction.atomic
def end(*, player: Player, other: Player) -> None:
    lock_pair(player, other)
    of_pair(player.id, other.id).delete()


def of_pair(one: UUID, other: UUID) -> QuerySet[Friendship]:
    return Friendship.objects.filter(Q(asker=one, asked=other) | Q(asker=other, asked=one))


def seen_by(player: Player) -> QuerySet[Friendship]:
    blocked = Block.objects.filter(blocker=player).values("blocked")
    rows = Friendship.objects.filter(Q(asker=player) | Q(asked=player)).exclude(asker__in=blocked)
    return rows.select_related("asker", "asked")


def status_of(row: Friendship, viewer: UUID) -> FriendStatus:
    return "friends" if row.accepted else "sent" if row.asker_id == viewer else "received"


def status_with(player: Player, other: Player) -> FriendStatus | None:
    row = seen_by(player).filter(Q(asker=other) | Q(asked=other)).first() if other != player else None
    return status_of(row, player.id) if row else None


def are_friends(one: UUID, other: UUID) -> bool:
    return of_pair(one, other).filter(accepted=True).exists()


def _within_share(asker: Player, asked: Player) -> bool:
    """Past it, a request is only listed."""
    now = timezone.now()
    told = FriendRequestRecord.objects.filter(asked=asked)
    if (
        told.filter(asker=asker, at__gt=now - TOLD_ONCE_IN).exists()
        or told.filter(at__gt=now - timedelta(days=1)).count() >= MOST_NOTICES_A_DAY
    ):
        return False
    FriendRequestRecord.objects.create(asker=asker, asked=asked, at=now)
    return True
