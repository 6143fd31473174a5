"""Noting how far a player has read."""

from uuid import UUID

from games.change import unread
from games.models import ChatReader
from games.queries import access
from players.models import Player


def mark_read(*, match_id: UUID, player: Player, up_to: int) -> None:
    """It never goes back, so devices may report in any order; nor past what has been said."""
    match = access.visible_match(match_id, player.id)
    access.require_seat(match, player.id)
    up_to = min(up_to, match.last_message)
    ChatReader.objects.filter(match=match, player=player, read_up_to__lt=up_to).update(read_up_to=up_to)
    if match.unread.get(player.id):
        unread.recount_in([match_id], player.id)
