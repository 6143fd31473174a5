"""A seek as its owner sees it. Nobody else does."""

from datetime import datetime
from typing import cast
from uuid import UUID

import msgspec

from games import engine
from games.engine.orders import Orders
from games.models.seek import Pace, Seek, SeekStatus


class SeekInfo(msgspec.Struct):
    """`match_id` comes once it is `matched`. A `live` one's `expires_at` moves on while you poll or hold a stream."""

    id: UUID
    status: SeekStatus
    match_id: UUID | None
    size: int
    pace: Pace
    preset: engine.Preset
    bots_after: int | None
    orders: Orders | None
    luck: str | None
    created_at: datetime
    expires_at: datetime


def seek_info(seek: Seek) -> SeekInfo:
    return SeekInfo(
        id=seek.id,
        status=cast("SeekStatus", seek.status),
        match_id=seek.match_id,
        size=seek.size,
        pace=cast("Pace", seek.pace),
        preset=cast("engine.Preset", seek.preset),
        bots_after=seek.bots_after,
        orders=msgspec.convert(seek.orders, Orders | None),
        luck=seek.luck or None,
        created_at=seek.created_at,
        expires_at=seek.expires_at,
    )
