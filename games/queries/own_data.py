"""The download of one's own data."""

from datetime import datetime
from typing import Any
from uuid import UUID

from msgspec import Struct

from games.engine.orders import Orders
from games.engine.plans import Plan
from games.models import Allowance, Entrant, Membership, Message, Seat, Seek
from games.queries import lists, messages, viewing
from games.queries.messages import MatchMessage
from games.queries.replies import MatchView
from games.queries.seeks import SeekInfo, seek_info
from games.queries.statistics import Stats, stats_of
from players.accounts.own_data import AccountData, account_data
from players.models import Player


class OwnSeat(Struct):
    match: MatchView
    orders: Orders | None
    plan: Plan | None
    rating_after: int | None


class CountedInvitation(Struct):
    """One that the day's limits count: it caused a notice (`told`), or was declined or withdrawn (`untaken`)."""

    inviter: UUID
    invitee: UUID
    kind: str
    at: datetime


class OwnClub(Struct):
    id: UUID
    name: str
    role: str
    joined_at: datetime


class OwnTournament(Struct):
    id: UUID
    name: str
    withdrawn: bool
    orders: dict[str, Any] | None
    luck: str


class OwnData(Struct):
    """Everything that is kept about you."""

    account: AccountData
    stats: Stats
    vacations: list[tuple[datetime, datetime]]
    matches: list[OwnSeat]
    clubs: list[OwnClub]
    tournaments: list[OwnTournament]
    seeks: list[SeekInfo]
    invitations: list[CountedInvitation]
    messages: list[MatchMessage]
    automatic_moves_whole_at: datetime | None


def data_of(player: Player) -> OwnData:
    seats = list(Seat.objects.filter(player=player).select_related("match").order_by("match__created_at"))
    views = viewing.views_of([seat.match for seat in seats], player.id)
    occupants = [seat.match.table.occupant_of(player.id) for seat in seats]
    return OwnData(
        account=account_data(player),
        stats=stats_of(player),
        vacations=list(player.vacations.order_by("start").values_list("start", "end")),
        invitations=[
            CountedInvitation(each.inviter_id, each.invitee_id, each.kind, each.at)
            for each in lists.invitation_records_of(player).order_by("at")
        ],
        messages=[
            messages.with_match(each, each.match)
            for each in Message.objects.filter(player=player).prefetch_related("match", "player").order_by("at", "id")
        ],
        automatic_moves_whole_at=Allowance.objects.filter(player=player).values_list("whole_at", flat=True).first(),
        clubs=[
            OwnClub(*row)
            for row in Membership.objects.filter(player=player).values_list("club", "club__name", "role", "joined_at")
        ],
        tournaments=[
            OwnTournament(*row)
            for row in Entrant.objects.filter(player=player).values_list(
                "tournament", "tournament__name", "withdrawn", "orders", "luck"
            )
        ],
        seeks=[seek_info(each) for each in Seek.objects.filter(player=player).order_by("created_at")],
        matches=[
            OwnSeat(
                view,
                occupant.orders if occupant else None,
                occupant.plan.plan if occupant and occupant.plan else None,
                seat.rating_after,
            )
            for seat, view, occupant in zip(seats, views, occupants, strict=True)
        ],
    )
