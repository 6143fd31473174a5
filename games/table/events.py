"""Events around the cards: the lobby, clocks and presence. The log holds players by id, never by name."""

from datetime import datetime
from typing import Literal, get_args
from uuid import UUID

from msgspec import UNSET, UnsetType

from games.bots import Level
from games.engine import Event, Tagged
from games.table.standings import Standing
from players.availability import Pause

SeatStatus = Literal["playing", "absent", "resigned"]
EndReason = Literal["host_left", "declined", "never_started", "deserted", "idle", "staff", "tournament_cancelled"]


class SeatTaken(Tagged, frozen=True, tag="joined"):
    seat: int
    player_id: UUID | None
    bot: Level | None
    bank_seconds: int
    invitation: int | None


class InvitationMade(Tagged, frozen=True, tag="invited"):
    player_id: UUID


class InvitationDropped(Tagged, frozen=True, tag="declined"):
    player_id: UUID
    invitation: int


class LuckGiven(Tagged, frozen=True, tag="luck_set"):
    player_id: UUID
    luck: str


class ProfileFollowed(Tagged, frozen=True, tag="player_changed"):
    player_id: UUID
    seat: int | None
    invitation: int | None


class Left(Tagged, frozen=True, tag="left"):
    """A seat was freed before the start; the later seats move down by one."""

    seat: int


class Started(Tagged, frozen=True, tag="started"):
    """The match is active. Its join code and open invitations are gone."""

    size: int
    rated: bool | UnsetType = UNSET


class SideChosen(Tagged, frozen=True, tag="side_chosen"):
    seat: int
    side: int


class Reseated(Tagged, frozen=True, tag="reseated"):
    """Follows `started` in a match with partners: seat i now holds the one who had seat `order[i]`."""

    order: tuple[int, ...]
    sides: tuple[int, ...]


class DeadlineSet(Tagged, frozen=True, tag="deadline_set"):
    deadline: datetime | None


class BankSpent(Tagged, frozen=True, tag="bank_spent"):
    """A turn ran over; `bank_seconds` is what the seat has left."""

    seat: int
    bank_seconds: int


class TimeGivenBack(Tagged, frozen=True, tag="time_given_back"):
    """The service was down for this long while the seat's clock ran. The deadline has moved on by as much."""

    seat: int
    seconds: int


class PauseChanged(Tagged, frozen=True, tag="pause_changed"):
    seat: int
    paused: Pause | None


class SeatChanged(Tagged, frozen=True, tag="seat_changed"):
    seat: int
    status: SeatStatus


class RematchMade(Tagged, frozen=True, tag="rematch_made"):
    match_id: UUID


class SeatsRanked(Tagged, frozen=True, tag="ranked"):
    """Follows `match_ended` in a finished match."""

    standings: list[Standing]
    rated: bool


class CalledOff(Tagged, frozen=True, tag="called_off"):
    """Follows `match_ended` in an abandoned or cancelled match."""

    reason: EndReason


PersonalEvent = SeatTaken | InvitationMade | InvitationDropped | LuckGiven | ProfileFollowed
PublicEvent = (
    Left
    | SideChosen
    | Started
    | Reseated
    | DeadlineSet
    | BankSpent
    | TimeGivenBack
    | PauseChanged
    | SeatChanged
    | RematchMade
    | SeatsRanked
    | CalledOff
)
PERSONAL = frozenset(get_args(PersonalEvent))
RecordedEvent = Event | PersonalEvent | PublicEvent
