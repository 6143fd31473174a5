"""What a match keeps beside the engine's state: who sits where, their clocks, orders and plans.

It is stored whole on the match row, so a new field needs a default for the rows that lack it.
"""

from datetime import datetime
from typing import Literal
from uuid import UUID

from msgspec import Struct, field

from games.bots import Level, Memory
from games.engine import Rules
from games.engine.orders import Orders
from games.engine.plans import RunningPlan, StopReason
from games.table.events import EndReason, RecordedEvent
from games.table.standings import Standing
from players.availability import ALWAYS, Availability, Pause

OnAbsence = Literal["bot", "resign", "keep_passing"]

STAND_IN: Level = "normal"


class Clock(Struct, frozen=True):
    turn_seconds: int | None
    bank_seconds: int
    max_timeouts: int
    on_absence: OnAbsence
    pauses: bool
    bot_seconds: int


def resolve_clock(
    *,
    turn_seconds: int | None = 86400,
    bank_seconds: int = 0,
    max_timeouts: int = 3,
    on_absence: OnAbsence = "bot",
    pauses: bool | None = None,
    bot_seconds: int = 0,
) -> Clock:
    if pauses is None:
        pauses = turn_seconds is not None and turn_seconds >= 3600
    return Clock(turn_seconds, bank_seconds, max_timeouts, on_absence, pauses, bot_seconds)


class Occupant(Struct, omit_defaults=True):
    """Who sits in a seat, and how they stand. The seat's number is the position in `Table.occupants`."""

    player_id: UUID | None = None
    bot: Level | None = None
    luck: str = ""
    side: int | None = None  # with partners: the one chosen, and from the start the one sat on
    orders: Orders | None = None
    plan: RunningPlan | None = None
    plan_from: int = 0  # the plan takes no turn that began before this version
    stopped: StopReason | None = None  # why the last plan ended
    since: int = 0  # the version of the player's last move or plan in person
    bank: int = 0
    timeouts: int = 0
    absent: bool = False
    stand_in: bool = False
    memory: Memory | None = None
    availability: Availability = ALWAYS
    paused: Pause | None = None
    last_moved_at: datetime | None = None
    gave_orders: bool = False  # in person, after the deal
    partijas_won: int = 0

    @property
    def played_by(self) -> Level | None:
        """The bot that moves for this seat, if one does."""
        return STAND_IN if self.stand_in else self.bot


class Turn(Struct, omit_defaults=True):
    """The running clock: `left` seconds of the turn remained at `since`. Below zero, the bank is being spent."""

    seat: int
    since: datetime
    left: float
    availability: Availability = ALWAYS
    warned: bool = False
    settled_to: datetime | None = None  # outages before this are not owed to it; None is `since`
    stopped: bool = False  # while the match rests


class LastMove(Struct, frozen=True):
    """A copy of the latest turn move's entry, hidden cards and all, so that no view has to read the log."""

    version: int
    partija: int | None
    seat: int | None
    type: str
    by: str
    at: datetime
    events: list[RecordedEvent]


class Table(Struct, kw_only=True, omit_defaults=True):
    rules: Rules
    clock: Clock
    occupants: list[Occupant] = field(default_factory=list, name="places")
    invited: list[UUID] = []
    onlookers: list[UUID] = []  # turned this rematch down. The match before it links here, so they may still look
    kept_sides: dict[UUID, int] = {}  # in a rematch, until each player has sat down
    missed: dict[UUID, int] = {}  # regulars who are not playing, and how many matches in a row they have missed
    kept_orders: dict[UUID, Orders] = {}  # from the match before, until a rematch starts
    revisions: dict[UUID, int] = {}  # of each player, as this match last followed them
    first_turn_seconds: int | None = None  # among strangers: the one turn that a player gets to show up
    friendly: bool = False  # never to be rated, whoever plays
    rated: bool = False
    turn: Turn | None = None
    stale_before: int = 0  # the version of the latest turn move or resignation
    active_at: datetime
    updated_at: datetime | None = None  # of the latest entry
    last_move: LastMove | None = None
    automatic_at: datetime | None = None  # when bots may move
    unattended: int = 0  # moves since anybody last acted in person
    resting_until: datetime | None = None  # automatic moves were cut short, and go on then
    standings: list[Standing] | None = None
    end_reason: EndReason | None = None
    ends_by: datetime | None = None  # a tournament's table then ends on its scores
    time_offset: int = 0  # seconds that a sandbox match runs ahead

    def number_of(self, player_id: UUID | None) -> int | None:
        if player_id is not None:
            for number, occupant in enumerate(self.occupants):
                if occupant.player_id == player_id:
                    return number
        return None

    def occupant_of(self, player_id: UUID) -> Occupant | None:
        number = self.number_of(player_id)
        return None if number is None else self.occupants[number]

    def awaits(self, seat: int) -> bool:
        """Whether this seat's player has one turn to show up in, and has yet to."""
        occupant = self.occupants[seat]
        return bool(self.first_turn_seconds and occupant.player_id and not occupant.last_moved_at)

    @property
    def seated(self) -> list[UUID]:
        return [occupant.player_id for occupant in self.occupants if occupant.player_id]

    @property
    def has_bots(self) -> bool:
        return any(occupant.bot for occupant in self.occupants)

    @property
    def members(self) -> list[UUID]:
        return self.seated + self.invited

    @property
    def taken(self) -> int:
        return len(self.occupants) + len(self.invited)
