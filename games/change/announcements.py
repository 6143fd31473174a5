"""Telling the streams that a match has changed, once the change is committed."""

from collections.abc import Sequence
from typing import NamedTuple
from uuid import UUID

import msgspec

from uno13_api.lib import redis_calls

CHANNEL = "matches"
CHAT_CHANNEL = "messages"


class Announcement(NamedTuple):
    """`number` is the match's version, or the message's id."""

    match_id: UUID
    number: int
    player_ids: Sequence[UUID]
    parcel: bytes = b""


_decoder = msgspec.msgpack.Decoder(Announcement)


def decode(payload: bytes) -> Announcement:
    return _decoder.decode(payload)


def announce(match_id: UUID, version: int, player_ids: Sequence[UUID], parcel: bytes) -> None:
    redis_calls.publish(CHANNEL, msgspec.msgpack.encode(Announcement(match_id, version, player_ids, parcel)))


def announce_message(match_id: UUID, number: int, player_ids: Sequence[UUID]) -> None:
    redis_calls.publish(CHAT_CHANNEL, msgspec.msgpack.encode(Announcement(match_id, number, player_ids)))
