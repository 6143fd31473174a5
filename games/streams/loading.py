"""What streams read. All but `news_of` use the database, and run on `games.streams.threads`."""

from collections.abc import Collection
from dataclasses import dataclass, field
from functools import cached_property
from uuid import UUID

from django.db.models import OuterRef, Subquery
from django.db.models.expressions import RawSQL

from games.change.parcels import Changed
from games.models import ChatReader, Match, Move
from games.queries import lists, projection, viewing
from games.queries.messages import MatchMessage, readable, with_match
from games.queries.projection import Projection
from games.queries.replies import MatchSummary
from games.queries.rows import read_match, read_moves
from games.streams.audience import Audience
from players.models import Token
from uno13_api.lib import id_lists
from uno13_api.lib.prepared import Named, Prepared, columns

MOST_ENTRIES = 100  # in one event

_SUMMARY_COLUMNS = [
    name for name in columns(Match) if name in ("id", "status", "version", "turn_player_id", "deadline")
]
_SUMMARIES = Prepared(
    lambda: (
        lists.matches_of(lists.open_seats().filter(player=Named("player")))
        .order_by("created_at")
        .values_list(*_SUMMARY_COLUMNS)
    )
)


@dataclass
class News:
    """A match, and its entries after version `after`, secrets and all. Its watchers share one."""

    projection: Projection
    after: int
    moves: list[Move]
    events: dict[tuple[UUID | None, int], bytes] = field(default_factory=dict)  # encoded, by viewer and cursor

    @property
    def match(self) -> Match:
        return self.projection.match

    @cached_property
    def audience(self) -> Audience:
        return Audience(self.match)


def news_of(changed: Changed) -> News | None:
    """None unless the change holds all that one event needs."""
    match, people, moves = changed.projection.match, changed.projection.people, changed.moves
    if len(moves) > MOST_ENTRIES or not people.keys() >= {*match.table.members, *projection.named_in(moves)}:
        return None
    return News(changed.projection, match.version - len(moves), moves)


def latest(match_id: UUID, after: int | None) -> News | None:
    """The match, with the newest of its entries after that version; with None, the match alone."""
    match = read_match(match_id)
    if match is None:
        return None
    if after is None:
        return News(Projection(match, {}), match.version, [])
    return entries_of(match, max(after, match.version - MOST_ENTRIES))


def entries_of(match: Match, after: int) -> News:
    """The oldest of the entries after that version."""
    moves = read_moves(match.id, after=after, until=min(match.version, after + MOST_ENTRIES))
    return News(Projection(match, viewing.people_for(match, moves)), after, moves)


def summaries(player_id: UUID) -> list[MatchSummary]:
    matches = [Match.from_db("default", _SUMMARY_COLUMNS, row) for row in _SUMMARIES.rows(player=player_id)]
    return [projection.summary(match, player_id, member=True) for match in matches]


def dead_tokens(token_ids: Collection[UUID]) -> set[UUID]:
    live = Token.objects.filter(id__in=_among(token_ids), player__suspended=False)
    if live.count() == len(token_ids):
        return set()
    return set(token_ids) - set(live.values_list("id", flat=True))


def versions(match_ids: Collection[UUID]) -> dict[UUID, int]:
    return dict(Match.objects.filter(id__in=_among(match_ids)).values_list("id", "version"))


def open_versions(player_ids: Collection[UUID]) -> dict[UUID, dict[UUID, int]]:
    """The version of each open match of each player."""
    found: dict[UUID, dict[UUID, int]] = {}
    seats = lists.open_seats().filter(player__in=_among(player_ids))
    its_version = Subquery(Match.objects.filter(pk=OuterRef("match")).values("version"))
    for player_id, match_id, version in seats.values_list("player", "match", its_version):
        found.setdefault(player_id, {})[match_id] = version
    return found


def last_messages(player_ids: Collection[UUID]) -> dict[UUID, dict[UUID, int]]:
    """The number of the last message in each chat of each player."""
    found: dict[UUID, dict[UUID, int]] = {}
    readers = ChatReader.objects.filter(player__in=_among(player_ids))
    for player_id, match_id, last in readers.values_list("player", "match", "match__last_message"):
        found.setdefault(player_id, {})[match_id] = last
    return found


def messages(match_id: UUID, player_id: UUID, after: int) -> tuple[list[MatchMessage], int]:
    """The oldest after that number which the player may read, and the number up to which that has looked."""
    match = read_match(match_id)
    if match is None:
        return [], after
    later = readable(match, player_id).filter(number__gt=after, number__lte=match.last_message).order_by("number")
    rows = list(later[:MOST_ENTRIES])
    until = rows[-1].number if len(rows) == MOST_ENTRIES else match.last_message
    return [with_match(row, match) for row in rows], until


def _among(ids: Collection[UUID]) -> RawSQL:
    return id_lists.unpacked(id_lists.packed(ids))
