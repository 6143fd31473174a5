"""What the API says about matches. `games.queries.projection` fills these in for one viewer."""

from datetime import datetime
from typing import Literal
from uuid import UUID

from msgspec import UNSET, Struct, UnsetType

from games import engine
from games.bots import Level
from games.models import By
from games.table import Clock
from games.table.events import EndReason, PublicEvent, SeatStatus
from games.table.standings import Standing
from players.accounts.replies import PlayerRef
from players.availability import Pause

MatchStatus = Literal["waiting", "active", "finished", "abandoned", "cancelled"]
PartijaStatus = Literal["active", "finished", "unfinished"]
ChatMode = Literal["text", "phrases", "off"]
Visibility = Literal["private", "public"]
EntryType = Literal[
    engine.MoveType,
    "create", "join", "luck", "side", "leave", "decline", "invite", "remove", "start", "cancel", "abandon", "concede",
    "time_up",
    "absent", "reclaim", "pause", "extend", "outage", "profile", "handover", "rematch",
]  # fmt: skip


class PublicSeat(Struct):
    """`player` is null for a bot and for a deleted account. `side` is null without partners, or until chosen."""

    seat: int
    player: PlayerRef | None
    bot: Level | None
    side: int | None
    status: SeatStatus
    score: int
    card_count: int
    bank_seconds: int
    paused: Pause | None


class PartijaView(Struct):
    """The table. `deadline` is null when no clock runs: there is none, a bot is on turn, or the match has ended."""

    number: int
    dealer: int
    turn: int | None
    phase: engine.Phase | None
    direction: int
    top: engine.Card
    color: engine.Color | None
    pending: engine.Pending | None
    exposed: int | None
    draw_count: int
    discard_count: int
    deadline: datetime | None


class You(Struct, frozen=True):
    """What only this viewer sees. Each of `legal_moves` can be posted as it is. `planned` says whether your plan
    runs, and `since` is the version of your last move or plan in person."""

    seat: int
    hand: engine.Cards
    drawn: engine.Card | None
    luck: str | None
    legal_moves: tuple[engine.SeatMove, ...]
    planned: bool
    since: int
    unread: int


class MatchView(Struct, frozen=True):  # a change afterwards would escape the tag
    """A match as one viewer sees it.

    `rated` says whether it may still count for ratings or, once it has ended, whether it did. `result` is what the
    cards gave, and `standings`, best first, what that counts as. `end_reason` is why it was abandoned or cancelled.
    `host` is the host's seat, and null if the host has none or the server set the match up; `hosting` says that you
    are the host. A tournament's table ends on its scores at `ends_by`. `updated_at` is the time of the latest entry,
    and `last_move` the latest turn move. `tag` changes whenever anything here but `server_time` does.
    """

    id: UUID
    tag: str
    name: str | None
    status: MatchStatus
    version: int
    server_time: datetime
    created_at: datetime
    updated_at: datetime
    ended_at: datetime | None
    visibility: Visibility
    chat: ChatMode
    join_code: str | None
    host: int | None
    hosting: bool
    size: int
    preset: engine.Preset
    rules: engine.Rules
    clock: Clock
    seed_hash: str
    invited: list[PlayerRef]
    rematch: UUID | None
    club: UUID | None
    tournament: UUID | None
    ends_by: datetime | None
    seats: list[PublicSeat]
    partija: PartijaView | None
    you: You | None
    result: engine.Result | None
    rated: bool
    standings: list[Standing] | None
    end_reason: EndReason | None
    last_move: "Entry | None"


class Joined(engine.Tagged, frozen=True, tag="joined"):
    """A seat is added at the end. `invitation` is the position in `invited` that it uses up."""

    seat: int
    player: PlayerRef | None
    bot: Level | None
    bank_seconds: int
    invitation: int | None


class Invited(engine.Tagged, frozen=True, tag="invited"):
    """The player is added at the end of `invited`."""

    player: PlayerRef | None


class Declined(engine.Tagged, frozen=True, tag="declined"):
    """That position in `invited` is dropped."""

    player: PlayerRef | None
    invitation: int


class LuckSet(engine.Tagged, frozen=True, tag="luck_set"):
    """Only the player who sent the `luck` gets it."""

    luck: str | UnsetType = UNSET


class PlayerChanged(engine.Tagged, frozen=True, tag="player_changed"):
    """The player in this seat, or at this position in `invited`, now appears so."""

    seat: int | None
    invitation: int | None
    player: PlayerRef | None


ShownEvent = engine.SeenEvent | PublicEvent | Joined | Invited | Declined | LuckSet | PlayerChanged


class Entry(Struct):
    """One change to a match."""

    version: int
    partija: int | None
    seat: int | None
    type: EntryType
    by: By
    at: datetime
    events: list[ShownEvent]


class Update(Struct):
    """The match as it stands, and the entries that led there. With `reset`, forget all that you knew of the match."""

    match: MatchView
    moves: list[Entry]
    reset: bool


class MoveReply(Struct):
    """An update, and the version that the caller's own move got."""

    match: MatchView
    moves: list[Entry]
    move_version: int


class PartijaRecord(Struct):
    """`points` and `hands` are per seat, and null until it is finished. A blocked partija has no winner."""

    number: int
    dealer: int
    status: PartijaStatus
    winner: int | None
    points: list[int] | None
    hands: list[list[engine.Card]] | None


class Preview(Struct):
    """What an invitation link shows. `taken` counts seats held for invited players too."""

    host_name: str | None
    size: int
    taken: int
    preset: engine.Preset
    rules: engine.Rules
    clock: Clock
    status: MatchStatus
    seed_hash: str


class MatchSummary(Struct):
    """Where one of your matches stands. `member` turns false once you have neither a seat nor an invitation."""

    id: UUID
    version: int
    status: MatchStatus
    your_turn: bool
    deadline: datetime | None
    member: bool
