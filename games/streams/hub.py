"""The streams of one process. A change is unpacked or loaded once for all, and what went unheard is looked for."""

import asyncio
import contextlib
import logging
from collections.abc import Callable, Iterable, Iterator
from typing import TypeVar
from uuid import UUID

from django.conf import settings

from games.change import parcels
from games.change.announcements import Announcement, Said, Sealed
from games.change.parcels import Changed
from games.matchmaking import seeks
from games.streams import listening, loading, threads
from games.streams.quota import Quota
from games.streams.stream import MatchStream, PlayerStream, Stream
from uno13_api.http.failures import problem_for

BATCH = 1000  # ids to a statement: small enough that moves get through between two

S = TypeVar("S", bound=Stream)
log = logging.getLogger(__name__)


class Hub:
    """Lives on the event loop."""

    def __init__(self) -> None:
        self.quota = Quota()
        self._by_token: dict[UUID, set[Stream]] = {}
        self._by_match: dict[UUID, set[MatchStream]] = {}
        self._by_player: dict[UUID, set[PlayerStream]] = {}
        self._by_reader: dict[UUID, set[Stream]] = {}  # both kinds, by player
        self._changed: dict[UUID, set[UUID]] = {}  # matches to load, and the players whom each may concern
        self._loading: dict[UUID, asyncio.Task[None]] = {}
        self._watch: asyncio.Task[None] | None = None
        self._stopped = False

    @contextlib.contextmanager
    def following(self, stream: Stream) -> Iterator[None]:
        if self._stopped:
            stream.close()
        if self._watch is None or self._watch.done():
            self._watch = asyncio.create_task(self._keep_watch())
        with contextlib.ExitStack() as listings:
            listings.enter_context(_listed(self._by_token, stream.token_id, stream))
            listings.enter_context(_listed(self._by_reader, stream.player_id, stream))
            if isinstance(stream, MatchStream):
                listings.enter_context(_listed(self._by_match, stream.match_id, stream))
            elif isinstance(stream, PlayerStream):
                listings.enter_context(_listed(self._by_player, stream.player_id, stream))
            yield

    def stop(self) -> None:
        """Ends every stream, so that the server can exit. Clients reconnect to the next one."""
        self._stopped = True
        self.quota.stop()
        for streams in self._by_token.values():
            for stream in streams:
                stream.close()
        if self._watch:
            self._watch.cancel()

    async def _keep_watch(self) -> None:
        """Only while there are streams: a process without any spends nothing on hints."""
        due = asyncio.Event()
        listener = asyncio.create_task(listening.listen(self._hear, on_subscribed=due.set))
        try:
            while self._by_token:
                with contextlib.suppress(TimeoutError):
                    await asyncio.wait_for(due.wait(), settings.UNO13_STREAM_CHECK_SECONDS)
                due.clear()
                self.quota.renew()
                with _surviving("Checking the streams failed"):
                    await self._check_tokens()
                    await self._check_matches()
                    await self._check_players()
                    await self._check_chats()
                    await self._keep_seeks_alive()
        finally:
            listener.cancel()

    async def _check_tokens(self) -> None:
        for batch in _batches(self._by_token):
            for token_id in await threads.live.run(loading.dead_tokens, batch):
                for stream in self._by_token.get(token_id, ()):
                    stream.close()

    async def _check_matches(self) -> None:
        for batch in _batches(self._by_match):
            heard = {stream: stream.heard for match_id in batch for stream in self._by_match.get(match_id, ())}
            versions = await threads.live.run(loading.versions, batch)
            for stream, known in heard.items():
                # Noted before the read, so only a restored database can be behind it. The reconnect is told to reset.
                if versions.get(stream.match_id, known) < known:
                    stream.close()
            for match_id in batch:
                if (version := versions.get(match_id)) is None or self._is_behind(match_id, version):
                    self._refresh(match_id, ())

    async def _check_players(self) -> None:
        for batch in _batches(self._by_player):
            heard = {each: dict(each.heard) for player_id in batch for each in self._by_player.get(player_id, ())}
            found = await threads.live.run(loading.open_versions, batch)
            for player_id in batch:
                versions = found.get(player_id, {})
                for stream in self._by_player.get(player_id, ()):
                    if versions == stream.heard:
                        continue
                    if any(versions.get(each, known) < known for each, known in heard.get(stream, {}).items()):
                        stream.close()  # as above; the reconnect gets the whole list
                    newer = [each for each, version in versions.items() if version > stream.heard.get(each, 0)]
                    for match_id in (*newer, *(stream.heard.keys() - versions.keys())):
                        self._refresh(match_id, [player_id])

    async def _keep_seeks_alive(self) -> None:
        listening_now = {stream.player_id for streams in self._by_token.values() for stream in streams}
        await threads.live.run(seeks.keep_alive, listening_now)

    async def _check_chats(self) -> None:
        for batch in _batches(self._by_reader):
            sent = {each: dict(each.chat.sent) for player_id in batch for each in self._by_reader.get(player_id, ())}
            found = await threads.live.run(loading.last_messages, batch)
            for stream, before in sent.items():
                stream.chat.check(found.get(stream.player_id, {}), sent_before=before)

    def _hear(self, heard: Announcement) -> None:
        """What this process announces, it hears twice: at once, and again through Redis."""
        match heard:
            case Changed(projection):
                self._hear_change(projection.match.id, projection.match.version, projection.people, lambda: heard)
            case Sealed():
                self._hear_change(heard.match_id, heard.version, heard.player_ids, lambda: parcels.unpack(heard.parcel))
            case Said():
                for player_id in heard.player_ids:
                    for stream in self._by_reader.get(player_id, ()):
                        stream.chat.offer(heard.match_id, heard.number)

    def _hear_change(
        self, match_id: UUID, version: int, player_ids: Iterable[UUID], unpack: Callable[[], Changed | None]
    ) -> None:
        watching = [
            player_id
            for player_id in player_ids
            if player_id in self._by_player
            and any(stream.heard.get(match_id, 0) < version for stream in self._by_player[player_id])
        ]
        if not watching and not self._is_behind(match_id, version):
            return
        news = (changed := unpack()) and loading.news_of(changed)
        if news is None or self._is_behind(match_id, news.after):
            self._refresh(match_id, watching)
        else:
            self._hand_out(match_id, news, self._by_match.get(match_id, ()), watching)

    def _is_behind(self, match_id: UUID, version: int) -> bool:
        return any(stream.heard < version for stream in self._by_match.get(match_id, ()))

    def _refresh(self, match_id: UUID, player_ids: Iterable[UUID]) -> None:
        self._changed.setdefault(match_id, set()).update(player_ids)
        if match_id not in self._loading:
            self._loading[match_id] = asyncio.create_task(self._load_while_changed(match_id))

    async def _load_while_changed(self, match_id: UUID) -> None:
        """One load of a match at a time: whatever changes meanwhile is covered by the next."""
        try:
            while (player_ids := self._changed.pop(match_id, None)) is not None:
                with _surviving("Loading a match for its streams failed"):
                    await self._load(match_id, player_ids)
        finally:
            del self._loading[match_id]

    async def _load(self, match_id: UUID, player_ids: set[UUID]) -> None:
        # A stream that opens from here on reads the match for itself, and no earlier than this does.
        watchers = tuple(self._by_match.get(match_id, ()))
        news = await threads.live.run(loading.latest, match_id, min((each.heard for each in watchers), default=None))
        self._hand_out(match_id, news, watchers, player_ids)

    def _hand_out(
        self, match_id: UUID, news: loading.News | None, watchers: Iterable[MatchStream], player_ids: Iterable[UUID]
    ) -> None:
        """With no news, the match has been deleted."""
        for watcher in watchers:
            if news:
                watcher.offer(news)
            else:
                watcher.close()
        for player_id in player_ids:
            for stream in self._by_player.get(player_id, ()):
                if news:
                    stream.offer(news.match)
                else:
                    stream.offer_deletion(match_id)


@contextlib.contextmanager
def _listed(index: dict[UUID, set[S]], key: UUID, stream: S) -> Iterator[None]:
    index.setdefault(key, set()).add(stream)
    try:
        yield
    finally:
        index[key].remove(stream)
        if not index[key]:
            del index[key]


@contextlib.contextmanager
def _surviving(message: str) -> Iterator[None]:
    """Nothing is lost: the next check finds the same streams behind."""
    try:
        yield
    except Exception as error:
        if problem_for(error) is None:
            log.exception(message)


def _batches(ids: Iterable[UUID]) -> list[list[UUID]]:
    listed = list(ids)
    return [listed[start : start + BATCH] for start in range(0, len(listed), BATCH)]
