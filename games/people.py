"""What concerns a player across all their matches: vacations, deletion, statistics."""

from datetime import datetime

from django.db.models import Count, Q, Sum
from msgspec import Struct

from games import reading, sweep
from games.changes import changing
from games.models import Seat
from games.orders import Orders
from games.shapes import MatchView
from players import accounts, vacations
from players.models import Player
from players.own_data import AccountData, account_data


class Stats(Struct):
    """Counted over finished matches."""

    matches: int
    wins: int
    losses: int
    partijas_won: int


class OwnSeat(Struct):
    match: MatchView
    orders: Orders | None
    rating_after: int | None


class OwnData(Struct):
    """Everything that is kept about you."""

    account: AccountData
    stats: Stats
    vacations: list[tuple[datetime, datetime]]
    matches: list[OwnSeat]


def set_vacation(*, player: Player, days: int) -> Player:
    player = vacations.set_vacation(player=player, days=days)
    _visit_matches(player)
    return player


def delete_account(*, player: Player) -> None:
    accounts.anonymize(player)
    _visit_matches(player)


def stats_of(player: Player) -> Stats:
    totals = Seat.objects.filter(player=player, outcome__in=("won", "lost")).aggregate(
        matches=Count("pk"), wins=Count("pk", filter=Q(outcome="won")), partijas=Sum("partijas_won", default=0)
    )
    return Stats(totals["matches"], totals["wins"], totals["matches"] - totals["wins"], totals["partijas"])


def data_of(player: Player) -> OwnData:
    seats = list(Seat.objects.filter(player=player).select_related("match").order_by("match__created_at"))
    views = reading.views_of([seat.match for seat in seats], player.id)
    places = [seat.match.table.seat_of(player.id) for seat in seats]
    return OwnData(
        account=account_data(player),
        stats=stats_of(player),
        vacations=list(player.vacations.order_by("start").values_list("start", "end")),
        matches=[
            OwnSeat(view, place.orders if place else None, seat.rating_after)
            for seat, view, place in zip(seats, views, places, strict=True)
        ],
    )


def _visit_matches(player: Player) -> None:
    """Each match follows the change as it is locked. After a crash here, the sweep visits the rest."""
    for match_id in sweep.open_matches_of(player.id):
        with changing(match_id):
            pass
