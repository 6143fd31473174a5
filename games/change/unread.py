"""`Match.unread`, which lets a view count a player's unread messages with no statement of its own."""

from collections.abc import Iterable
from uuid import UUID

from django.db import transaction

from games.change import store
from games.models import ChatReader, Match
from games.queries import messages


def recount(match: Match, player_id: UUID) -> None:
    """In a locked match."""
    if not match.last_message or match.table.number_of(player_id) is None:
        return
    reader, _ = ChatReader.objects.get_or_create(match=match, player_id=player_id)
    count = 0
    if reader.read_up_to < match.last_message:
        count = (
            messages.readable(match, player_id).filter(number__gt=reader.read_up_to).exclude(player=player_id).count()
        )
    if count != match.unread.get(player_id, 0):
        match.unread = {each: number for each, number in (match.unread | {player_id: count}).items() if number}
        Match.objects.filter(pk=match.pk).update(unread=match.unread)


def recount_in(match_ids: Iterable[UUID], player_id: UUID | None = None) -> None:
    """For one player, or for all who have something unread."""
    for match_id in match_ids:
        with transaction.atomic():
            if match := store.lock_match(match_id):
                for each in [player_id] if player_id else list(match.unread):
                    recount(match, each)
