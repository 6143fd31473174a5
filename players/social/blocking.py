"""Making and lifting a block. `games.actions.people` sees to the matches."""

from django.db import transaction
from django.utils import timezone
from django.utils.translation import gettext as _

from players.models import Block, Friendship, Player
from players.social import friends
from players.social.pairs import lock_pair
from uno13_api.http.problems import Problem

MOST_BLOCKS = 1000


@transaction.atomic
def block(*, player: Player, other: Player) -> None:
    lock_pair(player, other)
    if player.blocks_made.filter(blocked=other).exists():
        return
    if player.blocks_made.count() >= MOST_BLOCKS:
        raise Problem("limit_reached", _("A player can block %(most)d others.") % {"most": MOST_BLOCKS})
    Block.objects.create(blocker=player, blocked=other, created_at=timezone.now())
    friends.of_pair(player.id, other.id).delete()


@transaction.atomic
def unblock(*, player: Player, other: Player) -> None:
    lock_pair(player, other)
    if player.blocks_made.filter(blocked=other).delete()[0]:
        Friendship.objects.filter(asker=other, asked=player).delete()  # what was asked meanwhile stays unseen
