"""Telling the streams that a match has changed. Only a hint: they read the change from the database."""

from collections.abc import Sequence
from uuid import UUID

import msgspec

from uno13_api.http import hints

CHANNEL = "matches"


def announce(match_id: UUID, version: int, player_ids: Sequence[UUID]) -> None:
    hints.publish(CHANNEL, msgspec.json.encode((match_id, version, player_ids)))
