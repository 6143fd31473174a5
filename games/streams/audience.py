"""Who may see one change. Those who watch through a club or a tournament may have been removed since the last."""

import asyncio
from uuid import UUID

from games.models import Match
from games.queries import access
from games.streams import threads


class Audience:
    """Asks the database once for all who are expected."""

    def __init__(self, match: Match) -> None:
        self._match = match
        self._expected: set[UUID] = set()
        self._admitted: dict[UUID, asyncio.Future[set[UUID]]] = {}

    def expect(self, player_id: UUID) -> None:
        if not access.sees_outright(self._match, player_id):
            self._expected.add(player_id)

    async def admits(self, player_id: UUID) -> bool:
        if access.sees_outright(self._match, player_id):
            return True
        if player_id not in self._admitted:
            asked, self._expected = {player_id, *self._expected}, set()
            answer = asyncio.ensure_future(threads.opening.run(access.admitted_among, self._match, asked))
            self._admitted.update(dict.fromkeys(asked, answer))
        return player_id in await asyncio.shield(self._admitted[player_id])  # a stream that ends cancels it for nobody
