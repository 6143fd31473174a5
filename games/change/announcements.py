"""Telling the streams of what is committed: this process's at once, and the others' through Redis."""

from collections.abc import Callable, Sequence
from uuid import UUID

import msgspec
from django.conf import settings

from games.change import parcels
from games.change.parcels import Changed
from uno13_api.lib import redis_calls
from uno13_api.lib.batches import Batches

CHANNEL = "announcements"
# What follows an announcement so soon travels together: a busy process then publishes once for several moves.
PAUSE_SECONDS = 0.02


class Sealed(msgspec.Struct, tag=True, array_like=True):
    """A change, as it crosses Redis."""

    match_id: UUID
    version: int
    player_ids: Sequence[UUID]
    parcel: bytes | None


class Said(msgspec.Struct, tag=True, array_like=True):
    """There is a new message in a match's chat."""

    match_id: UUID
    number: int
    player_ids: Sequence[UUID]


Announcement = Changed | Sealed | Said

# Each is called on the announcer's thread.
hearers: list[Callable[[Announcement], None]] = []

decode = msgspec.msgpack.Decoder(list[Sealed | Said]).decode


def announce(what: Changed | Said) -> None:
    for hear in tuple(hearers):
        hear(what)
    if settings.REDIS_URL is not None:
        _outgoing.add(what)


class _Publisher:
    """While no process listens it seals nothing. The first that does reads one batch's changes from the database."""

    def __init__(self) -> None:
        self._unheard = False

    def publish(self, batch: list[Changed | Said]) -> None:
        payload = msgspec.msgpack.encode([self._sealed(each) if isinstance(each, Changed) else each for each in batch])
        channel = redis_calls.redis_channel(CHANNEL)
        self._unheard = redis_calls.attempt(lambda server: server.publish(channel, payload)) == 0

    def _sealed(self, changed: Changed) -> Sealed:
        match, people = changed.projection.match, changed.projection.people
        return Sealed(match.id, match.version, list(people), None if self._unheard else parcels.pack(changed))


_outgoing = Batches(_Publisher().publish, pause=PAUSE_SECONDS, name="announcements")
