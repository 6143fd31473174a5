"""What the API says about tournaments."""

from collections.abc import Sequence
from datetime import datetime
from typing import Any
from uuid import UUID

from msgspec import Struct, convert

from games import engine
from games.models import Entrant, Membership, Pairing, Tournament
from games.models.tournament import Format, TournamentStatus
from games.queries.projection import player_ref
from games.queries.replies import Visibility
from games.table import Clock
from games.tournaments import entries
from games.tournaments.standings import Line
from players.accounts.replies import PlayerRef
from players.models import Player


class TournamentView(Struct):
    """`players` counts those who have not withdrawn. `round` is the latest that has been paired, 0 before the start.
    `join_code` is for its organisers and players. `organises` says whether you may start and cancel it, and
    `takes_players` whether it can still be joined."""

    id: UUID
    name: str
    status: TournamentStatus
    organiser: PlayerRef | None
    club: UUID | None
    visibility: Visibility
    format: Format
    table_size: int
    rounds: int
    preset: engine.Preset
    rules: engine.Rules
    clock: Clock
    rated: bool
    max_players: int
    starts_at: datetime | None
    round_seconds: int | None
    round_every: int | None
    round: int
    players: int
    join_code: str | None
    joined: bool
    organises: bool
    takes_players: bool
    created_at: datetime
    started_at: datetime | None
    ended_at: datetime | None


class TournamentStanding(Struct):
    """`tiebreak` is the mean points of the opponents met. `played` counts no bye. `player` is null if deleted."""

    rank: int
    player: PlayerRef | None
    points: float
    tiebreak: float
    played: int
    withdrawn: bool


class TournamentTable(Struct):
    """`players` and `points` are by seat, and `points` is null until the match ends. A bye has no match."""

    round: int
    match_id: UUID | None
    players: list[PlayerRef | None]
    points: list[float] | None


_WORKED_OUT = {"organiser", "club", "rules", "clock", "join_code", "joined", "organises", "takes_players"}


def tournament_views(tournaments: Sequence[Tournament], viewer: UUID) -> list[TournamentView]:
    people = Player.objects.in_bulk({each.organiser_id for each in tournaments})
    joined = set(
        Entrant.objects.filter(player=viewer, tournament__in=tournaments, withdrawn=False).values_list(
            "tournament", flat=True
        )
    )
    clubs = set(Membership.objects.filter(player=viewer, role="organiser").values_list("club", flat=True))

    def view(each: Tournament) -> TournamentView:
        organises = each.club_id in clubs if each.club_id else each.organiser_id == viewer
        stored: dict[str, Any] = {
            name: getattr(each, name) for name in TournamentView.__struct_fields__ if name not in _WORKED_OUT
        }
        return TournamentView(
            organiser=player_ref(people, each.organiser_id),
            club=each.club_id,
            rules=convert(each.rules, engine.Rules),
            clock=convert(each.clock, Clock),
            join_code=each.join_code if organises or each.id in joined else None,
            joined=each.id in joined,
            organises=organises,
            takes_players=each.players < each.max_players and entries.takes_players(each),
            **stored,
        )

    return [view(each) for each in tournaments]


def standing_views(lines: Sequence[Line]) -> list[TournamentStanding]:
    people = Player.objects.in_bulk([line.player_id for line in lines])
    return [
        TournamentStanding(
            line.rank, player_ref(people, line.player_id), line.points, line.tiebreak, line.played, line.withdrawn
        )
        for line in lines
    ]


def table_views(pairings: Sequence[Pairing]) -> list[TournamentTable]:
    people = Player.objects.in_bulk({player for each in pairings for player in each.players})
    return [
        TournamentTable(
            each.round, each.match_id, [player_ref(people, UUID(player)) for player in each.players], each.points
        )
        for each in pairings
    ]
