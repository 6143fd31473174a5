"""Loading what a viewer asks to see."""

from collections.abc import Sequence
from uuid import UUID

from games.models import Match, Move
from games.queries import projection
from games.queries.projection import People
from games.queries.replies import Entry, MatchView
from games.queries.rows import read_many_people, read_moves, read_people


def people_for(match: Match, moves: Sequence[Move] = (), known: People | None = None) -> People:
    """Everyone whom the match or these entries name."""
    known = known or {}
    missing = (set(match.table.members) | projection.named_in(moves)) - known.keys()
    return {**known, **read_people(missing)} if missing else known


def view_of(match: Match, viewer: UUID) -> MatchView:
    return projection.match_view(match, people_for(match), viewer)


def views_of(matches: Sequence[Match], viewer: UUID) -> list[MatchView]:
    people = read_many_people({member for match in matches for member in match.table.members})
    return [projection.match_view(match, people, viewer) for match in matches]


def log_of(match: Match, viewer: UUID, *, after: int, limit: int) -> list[Entry]:
    moves = read_moves(match.id, after=after, until=min(match.version, after + limit))
    return projection.entry_views(match, moves, read_people(projection.named_in(moves)), viewer)
