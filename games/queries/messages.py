"""Which of a match's messages a player may read."""

from datetime import datetime, timedelta
from typing import Self
from uuid import UUID

from django.db.models import Exists, OuterRef, Q, QuerySet
from msgspec import Struct

from games.models import Match, Message
from players.accounts.replies import PlayerRef
from players.models import Block
from uno13_api.http.fields import Long

OPEN_AFTER_THE_END = timedelta(days=7)


class ChatMessage(Struct):
    """It has a `text` or a `phrase`. `seat` is where its player sits now: null if they left before the start."""

    id: Long
    seat: int | None
    player: PlayerRef
    text: str | None
    phrase: str | None
    at: datetime

    @classmethod
    def of(cls, message: Message, match: Match) -> Self:
        seat, player = match.table.number_of(message.player_id), PlayerRef.of(message.player)
        return cls(message.number, seat, player, message.text or None, message.phrase or None, message.at)


class MatchMessage(ChatMessage):
    """A message, with the match that it belongs to."""

    match_id: UUID


def has_closed(match: Match) -> bool:
    return match.ended_at is not None and match.now() > match.ended_at + OPEN_AFTER_THE_END


def readable(match: Match, viewer: UUID) -> QuerySet[Message]:
    if match.table.number_of(viewer) is None or has_closed(match):
        return Message.objects.none()
    # What a blocker said before the block stays: its vanishing would tell of the block.
    silenced = Block.objects.filter(
        Q(blocker=viewer, blocked=OuterRef("player"))
        | Q(blocker=OuterRef("player"), blocked=viewer, created_at__lte=OuterRef("at"))
    )
    return match.messages.filter(~Exists(silenced), player__deleted_at=None).select_related("player")


def with_match(message: Message, match: Match) -> MatchMessage:
    shown = ChatMessage.of(message, match)
    return MatchMessage(shown.id, shown.seat, shown.player, shown.text, shown.phrase, shown.at, match.id)
