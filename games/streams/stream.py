"""The two kinds of stream. Neither has a queue: each keeps its place, and only the newest of what it has yet to say."""

import asyncio
from abc import ABC, abstractmethod
from uuid import UUID

import msgspec

from games.models import OPEN, Match
from games.queries import access, projection
from games.queries.replies import MatchSummary, Update
from games.streams import loading, threads
from games.streams.chat import ChatFeed
from games.streams.loading import News
from uno13_api.http.failures import problem_for

REMEMBERED_DEPARTURES = 32


class Stream(ABC):
    def __init__(self, player_id: UUID, token_id: UUID, *, only: UUID | None = None) -> None:
        self.player_id = player_id
        self.token_id = token_id
        self.closed = False
        self.stirred = asyncio.Event()  # there may be something to take, or the stream is closed
        self.chat = ChatFeed(player_id, self.stirred, only=only)

    def close(self) -> None:
        self.closed = True
        self.stirred.set()

    @abstractmethod
    async def open(self) -> bytes:
        """The first events, or a Problem. Call it once the hub knows the stream, so that no change falls between."""

    @abstractmethod
    async def take(self) -> bytes:
        """The next events, if any."""


class MatchStream(Stream):
    def __init__(self, player_id: UUID, token_id: UUID, *, match_id: UUID, after: int | None) -> None:
        super().__init__(player_id, token_id, only=match_id)
        self.match_id = match_id
        self.heard = 0  # the newest version that it has sent or holds news of
        self._asked_after = after
        self._cursor = 0  # the newest version that it has sent
        self._news: News | None = None

    async def open(self) -> bytes:
        news = await threads.opening.run(self._first_news)
        self._cursor = news.after
        self.offer(news)
        self.stirred.clear()
        return self._event(news, reset=(self._asked_after or 0) > news.match.version)

    def offer(self, news: News) -> None:
        if news.match.version > self.heard:
            self.heard, self._news = news.match.version, news
            news.audience.expect(self.player_id)
            self.stirred.set()

    async def take(self) -> bytes:
        news = self._news
        if news is None or news.match.version <= self._cursor:
            self._news = None
            return b""
        try:
            if not await news.audience.admits(self.player_id):
                self.close()
                return b""
            if not news.after <= self._cursor < news.after + len(news.moves):
                news = await threads.opening.run(loading.entries_of, news.match, self._cursor)
        except Exception as error:
            if problem_for(error) is None:
                raise
            self.heard, self._news = self._cursor, None  # the database is away: the hub's check offers it again
            return b""
        if not news.moves:  # deleted meanwhile
            self.close()
            return b""
        return self._event(news)

    def _first_news(self) -> News:
        match = access.visible_match(self.match_id, self.player_id)
        # A client that is ahead, as after a restored backup, starts again from what is true.
        after = match.version if self._asked_after is None else min(self._asked_after, match.version)
        return loading.entries_of(match, after)

    def _event(self, news: News, *, reset: bool = False) -> bytes:
        match, people, viewer, cursor = news.match, news.projection.people, self.player_id, self._cursor
        self._cursor = news.after + len(news.moves)
        if self._cursor < self.heard:
            self.stirred.set()
        else:
            self._news = None
        named = viewer in people or viewer == match.host_id
        key = (viewer if named else None, cursor)  # all the others see the same
        if key not in news.events:
            entries = projection.entry_views(match, news.moves[cursor - news.after :], people, viewer)
            update = msgspec.json.encode(Update(news.projection.view(viewer), entries, reset))
            news.events[key] = b"event: update\nid: %d\ndata: %b\n\n" % (self._cursor, update)
        return news.events[key]


class PlayerStream(Stream):
    def __init__(self, player_id: UUID, token_id: UUID) -> None:
        super().__init__(player_id, token_id)
        self.heard: dict[UUID, int] = {}  # the version of each of the player's open matches
        self._departed: dict[UUID, int] = {}  # the same for the latest to end or be left, against overtaken news
        self._unsent: dict[UUID, MatchSummary] = {}

    async def open(self) -> bytes:
        for summary in await threads.opening.run(loading.summaries, self.player_id):
            self._note(summary)
        self.stirred.clear()
        return await self.take()

    def offer(self, match: Match) -> None:
        self._note(projection.summary(match, self.player_id, member=self.player_id in match.table.members))

    def offer_deletion(self, match_id: UUID) -> None:
        if match_id in self.heard:
            self._note(MatchSummary(match_id, self.heard[match_id] + 1, "cancelled", False, None, member=False))

    async def take(self) -> bytes:
        unsent, self._unsent = self._unsent, {}
        return b"".join(b"event: match\ndata: %b\n\n" % msgspec.json.encode(each) for each in unsent.values())

    def _note(self, summary: MatchSummary) -> None:
        if summary.version <= (self.heard.get(summary.id) or self._departed.get(summary.id, 0)):
            return
        if summary.member and summary.status in OPEN:
            self.heard[summary.id] = summary.version
        else:
            self.heard.pop(summary.id, None)
            self._departed[summary.id] = summary.version
            if len(self._departed) > REMEMBERED_DEPARTURES:
                del self._departed[next(iter(self._departed))]
        self._unsent[summary.id] = summary
        self.stirred.set()
