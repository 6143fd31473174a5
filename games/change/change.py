"""A change to a locked match, gathered in memory until `games.change.transaction` writes it."""

from collections.abc import Sequence
from datetime import datetime
from uuid import UUID

from games import engine
from games.models import By, Match, Move
from games.notices.outbox import Happening
from games.queries.projection import Projection
from games.table import clocks
from games.table.events import RecordedEvent
from games.table.stored import LastMove
from players.models import NoticeKind, Player
from uno13_api.lib.prepared import unsaved


class Change:
    def __init__(self, match: Match, people: dict[UUID, Player]) -> None:
        self.match = match
        self.table = match.table
        self.now: datetime = match.now()
        self.people = people
        self.version_before = match.version
        self.entries: list[Move] = []
        self.happenings: list[Happening] = []
        self.read_only = False
        self.projection = Projection(match, people)  # to be asked only once the change is over

    def record(
        self,
        type: str,
        events: Sequence[RecordedEvent] = (),
        *,
        by: By,
        seat: int | None = None,
        move: engine.SeatMove | None = None,
        partija: int | None = None,
    ) -> Move:
        """Append one entry to the log, under the next version."""
        match = self.match
        match.version += 1
        entry = unsaved(
            Move,
            match_id=match.id,
            version=match.version,
            partija=partija or (match.state.number if match.state else None),
            seat=seat,
            type=type,
            by=by,
            at=self.now,
            move=move,
            events=[*events, *clocks.refresh(match, self.now)],
        )
        self.entries.append(entry)
        return entry

    def record_clocks(self) -> None:
        """An entry for any clock that has stopped or gone on since the last one."""
        if events := clocks.refresh(self.match, self.now):
            self.record("pause", events, by="system")

    def note_latest(self) -> None:
        """Once the entries are complete: an ending adds events to one that is already recorded."""
        if self.entries:
            self.table.updated_at = self.entries[-1].at
        if last := next((each for each in reversed(self.entries) if each.type in engine.TURN_MOVES), None):
            self.table.last_move = LastMove(
                last.version, last.partija, last.seat, last.type, last.by, last.at, last.events
            )

    def notify(self, kind: NoticeKind, player_id: UUID | None) -> None:
        """Tell a player of the entry last recorded."""
        if player_id is not None:
            self.happenings.append(Happening(kind, player_id, self.match.version))
