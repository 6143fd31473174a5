"""Loading what a viewer asks to see. Nothing here locks or writes."""

from collections.abc import Sequence
from datetime import UTC, datetime
from uuid import UUID

from django.db.models import DateTimeField, QuerySet, Value
from django.db.models.functions import Coalesce

from games import projection, store
from games.models import Match, Move
from games.projection import People
from games.shapes import Entry, MatchView
from players.models import Player

_AFTER_EVERY_DEADLINE = datetime(9000, 1, 1, tzinfo=UTC)


def people_for(match: Match, moves: Sequence[Move] = (), known: People | None = None) -> People:
    """Everyone whom the match or these entries name."""
    known = known or {}
    missing = (set(match.table.members) | projection.named_in(moves)) - known.keys()
    return {**known, **store.read_people(missing)} if missing else known


def view_of(match: Match, viewer: UUID) -> MatchView:
    return projection.match_view(match, people_for(match), viewer)


def views_of(matches: Sequence[Match], viewer: UUID) -> list[MatchView]:
    people = Player.objects.in_bulk({member for match in matches for member in match.table.members})
    return [projection.match_view(match, people, viewer) for match in matches]


def log_of(match: Match, viewer: UUID, *, after: int, limit: int) -> list[Entry]:
    moves = store.read_moves(match.id, after=after, until=min(match.version, after + limit))
    return projection.entry_views(match, moves, store.read_people(projection.named_in(moves)), viewer)


def seated_in(player: Player) -> QuerySet[Match]:
    return Match.objects.filter(seats__player=player, seats__status__in=("joined", "resigned"))


def invited_to(player: Player) -> QuerySet[Match]:
    return Match.objects.filter(seats__player=player, seats__status="invited")


def inbox_of(player: Player) -> QuerySet[Match]:
    """The matches that wait for this player, with an `urgency` to sort by that is never null."""
    urgency = Coalesce("deadline", Value(_AFTER_EVERY_DEADLINE, DateTimeField()))
    return Match.objects.filter(turn_player=player).annotate(urgency=urgency)


def lobby() -> QuerySet[Match]:
    return Match.objects.filter(visibility="public", free_seats__gt=0, sandbox=False)
