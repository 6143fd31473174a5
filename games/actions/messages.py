"""Deleting messages: a deleted account's, and those of chats that have closed."""

from django.db import transaction
from django.utils import timezone

from games.change import unread
from games.models import ChatReader, Match, Message
from games.queries.messages import OPEN_AFTER_THE_END
from players.models import Player


def forget(player: Player) -> None:
    said = Message.objects.filter(player=player)
    match_ids = set(said.values_list("match", flat=True))
    said.delete()
    unread.recount_in(match_ids)


def prune() -> None:
    closed = ChatReader.objects.filter(match__ended_at__lt=timezone.now() - OPEN_AFTER_THE_END)
    for match_id in set(closed.values_list("match", flat=True)):
        with transaction.atomic():
            Match.objects.filter(pk=match_id).update(unread={}, last_message=0)
            Message.objects.filter(match=match_id).delete()
            ChatReader.objects.filter(match=match_id).delete()
    # A deletion that crashed half-way, or that a message overtook.
    for player in Player.objects.filter(deleted_at__isnull=False, id__in=Message.objects.values("player")):
        forget(player)
