"""Deleting what a deleted account leaves, and what has been kept for long enough."""

from django.db.models import Q
from django.utils import timezone

from players.models import Block, FriendRequestRecord, Friendship, Player, Report
from players.social import friends, reports


def forget(player: Player) -> None:
    """Reports stay for staff, without the name of who made them."""
    either = Q(asker=player) | Q(asked=player)
    Friendship.objects.filter(either).delete()
    FriendRequestRecord.objects.filter(either).delete()
    Block.objects.filter(Q(blocker=player) | Q(blocked=player)).delete()
    Report.objects.filter(reporter=player).update(reporter=None, idempotency_key=None, body_hash="")


def prune() -> None:
    FriendRequestRecord.objects.filter(at__lt=timezone.now() - friends.TOLD_ONCE_IN).delete()
    Report.objects.filter(closed_at__lt=timezone.now() - reports.CLOSED_KEPT_FOR).delete()
