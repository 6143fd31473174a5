"""The messages that a stream has yet to send. As with the log, it keeps its place and reads from the database."""

import asyncio
from collections.abc import Mapping
from uuid import UUID

import msgspec

from games.streams import loading, threads
from uno13_api.http.failures import problem_for


class ChatFeed:
    def __init__(self, player_id: UUID, stirred: asyncio.Event, *, only: UUID | None) -> None:
        self.sent: dict[UUID, int] = {}  # by match, the last message that it has dealt with
        self._player_id, self._stirred, self._only = player_id, stirred, only
        self._heard: dict[UUID, int] = {}

    async def open(self) -> None:
        """What was said before now is for the client to fetch."""
        found = await threads.opening.run(loading.last_messages, [self._player_id])
        self.sent = {each: last for each, last in found.get(self._player_id, {}).items() if self._follows(each)}

    def offer(self, match_id: UUID, last: int) -> None:
        if self._follows(match_id) and last > self.sent.get(match_id, 0):
            self._heard[match_id] = max(last, self._heard.get(match_id, 0))
            self._stirred.set()

    def check(self, stored: Mapping[UUID, int], *, sent_before: Mapping[UUID, int]) -> None:
        """The database is behind what was sent before it was read only if a chat has closed, or it was restored."""
        for match_id, sent in sent_before.items():
            if match_id not in stored:
                self.sent.pop(match_id, None)
            elif stored[match_id] < sent:
                self.sent[match_id] = stored[match_id]
        for match_id, last in stored.items():
            self.offer(match_id, last)

    async def take(self) -> bytes:
        heard, self._heard = self._heard, {}
        events = []
        for match_id, last in heard.items():
            if last <= (after := self.sent.get(match_id, 0)):
                continue
            try:
                found, until = await threads.opening.run(loading.messages, match_id, self._player_id, after)
            except Exception as error:
                if problem_for(error) is None:
                    raise
                break  # the database is away: the hub's check offers them again
            self.sent[match_id] = until
            events += [b"event: message\ndata: %b\n\n" % msgspec.json.encode(each) for each in found]
            if after < until:
                self.offer(match_id, last)
        return b"".join(events)

    def stir_if_behind(self) -> None:
        if self._heard:
            self._stirred.set()

    def _follows(self, match_id: UUID) -> bool:
        return self._only in (None, match_id)
