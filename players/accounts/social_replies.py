"""What the API says about friends and reports."""

from datetime import datetime
from typing import Self, cast
from uuid import UUID

from msgspec import Struct

from players.accounts.replies import PlayerRef
from players.models import Friendship, Report, ReportReason
from players.social import friends
from uno13_api.http.fields import Long


class Friend(Struct):
    """A friend, or a request that you have `sent` or `received`."""

    player: PlayerRef
    status: friends.FriendStatus

    @classmethod
    def of(cls, row: Friendship, viewer: UUID) -> Self:
        return cls(PlayerRef.of(row.asked if row.asker_id == viewer else row.asker), friends.status_of(row, viewer))


class ReportInfo(Struct):
    """A report that you made. Its player is never told who made it."""

    id: UUID
    player_id: UUID
    reason: ReportReason
    match_id: UUID | None
    message_id: Long | None
    text: str | None
    created_at: datetime

    @classmethod
    def of(cls, row: Report) -> Self:
        reason = cast("ReportReason", row.reason)
        return cls(row.id, row.player_id, reason, row.match_id, row.message_id, row.text or None, row.created_at)
