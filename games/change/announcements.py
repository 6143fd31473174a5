"""Telling the streams that a match has changed, once the change is committed."""

from collections.abc import Sequence
from uuid import UUID

import msgspec

from uno13_api.lib import redis_calls

CHANNEL = "matches"
CHAT_CHANNEL = "messages"


def announce(match_id: UUID, version: int, player_ids: Sequence[UUID]) -> None:
    redis_calls.publish(CHANNEL, msgspec.json.encode((match_id, version, player_ids)))


def announce_message(match_id: UUID, number: int, player_ids: Sequence[UUID]) -> None:
    redis_calls.publish(CHAT_CHANNEL, msgspec.json.encode((match_id, number, player_ids)))
