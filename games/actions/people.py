"""Friend requests and blocks, with what they mean for notices and matches."""

from django.db import transaction

from games.change import seating, unread
from games.change.transaction import changing
from games.models import ChatReader, Match
from games.notices import outbox
from players.models import Player
from players.social import blocking, friends


@transaction.atomic
def befriend(*, player: Player, other: Player) -> friends.FriendStatus:
    asked = friends.ask(player=player, other=other)
    if asked.worth_a_notice:
        outbox.tell("friend_request", [other], sender=player)
    return asked.status


def block(*, player: Player, other: Player) -> None:
    """The block commits first and the matches follow, so a repeat finishes what a crash left."""
    blocking.block(player=player, other=other)
    for host, invitee in ((player, other), (other, player)):
        held = Match.objects.filter(host=host, status="waiting", seats__player=invitee, seats__status="invited")
        for match_id in list(held.values_list("pk", flat=True)):
            with changing(match_id) as change:
                if change.match.status == "waiting" and invitee.id in change.table.invited:
                    seating.withdraw(change, invitee.id, by="player")  # as any invitation is declined
    _recount_shared_chats(player, other)


def unblock(*, player: Player, other: Player) -> None:
    blocking.unblock(player=player, other=other)
    _recount_shared_chats(player, other)


def _recount_shared_chats(player: Player, other: Player) -> None:
    chats = ChatReader.objects.filter(player__in=(player, other)).filter(match__seats__player=player)
    match_ids = set(chats.filter(match__seats__player=other).values_list("match", flat=True))
    for each in (player, other):
        unread.recount_in(match_ids, each.id)
