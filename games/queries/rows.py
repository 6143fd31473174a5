"""The reads that every move and stream makes. The ORM compiles each once."""

from collections.abc import Collection
from functools import lru_cache
from typing import Any
from uuid import UUID

from django.db.models import QuerySet

from games.models import Match, Move
from players.models import Player
from uno13_api.lib import id_lists
from uno13_api.lib.prepared import Named, Prepared, loaded


def _in_range() -> QuerySet[Move]:
    return Move.objects.filter(match=Named("match"), version__gt=Named("after"), version__lte=Named("until"))


def _under_key() -> QuerySet[Move]:
    return Move.objects.filter(match=Named("match"), seat=Named("seat"), idempotency_key=Named("key"))


_MATCH = Prepared(lambda: Match.objects.filter(pk=Named("id")))
_MATCHES = Prepared(lambda: Match.objects.filter(pk__in=id_lists.unpacked(Named("ids"))))
_IN_RANGE = Prepared(_in_range)
_UNDER_KEY = Prepared(_under_key)
_IN_RANGE_OR_UNDER_KEY = Prepared(lambda: _in_range().union(_under_key()))

# All that a match asks of its players. Any other field would be fetched by a statement of its own.
PERSON = ["id", "username", "display_name", "deleted_at", "suspended", "has_channels", "revision"]
PERSON += ["time_zone", "quiet_start", "quiet_end", "quiet_from", "vacation_start", "vacation_end"]
_MANY_PEOPLE = Prepared(lambda: Player.objects.filter(pk__in=id_lists.unpacked(Named("ids"))).values_list(*PERSON))


def read_match(match_id: UUID) -> Match | None:
    row = _MATCH.first(id=Match._meta.pk.to_python(match_id))
    return loaded(Match, row) if row else None


def read_matches(match_ids: Collection[UUID]) -> dict[UUID, Match]:
    rows = _MATCHES.rows(ids=id_lists.packed(match_ids)) if match_ids else []
    return {match.id: match for match in (loaded(Match, row) for row in rows)}


def read_people(player_ids: Collection[UUID]) -> dict[UUID, Player]:
    ids = {f"id{number}": each for number, each in enumerate(player_ids)}
    rows = _people(len(ids)).rows(**ids) if ids else []
    people = [loaded(Player, row, PERSON) for row in rows]
    return {player.id: player for player in people}


def read_many_people(player_ids: Collection[UUID]) -> dict[UUID, Player]:
    """For a list of matches, whose players are too many for a parameter each."""
    rows = _MANY_PEOPLE.rows(ids=id_lists.packed(player_ids)) if player_ids else []
    return {player.id: player for player in (loaded(Player, row, PERSON) for row in rows)}


def read_moves(match_id: UUID, *, after: int, until: int, or_key: tuple[int, str] | None = None) -> list[Move]:
    """The entries in that range, oldest first, and with them the one that a seat made under an idempotency key."""
    if after >= until:
        rows = _UNDER_KEY.rows(match=match_id, seat=or_key[0], key=or_key[1]) if or_key else []
    elif or_key:
        rows = _IN_RANGE_OR_UNDER_KEY.rows(match=match_id, after=after, until=until, seat=or_key[0], key=or_key[1])
    else:
        rows = _IN_RANGE.rows(match=match_id, after=after, until=until)
    return sorted((loaded(Move, row) for row in rows), key=lambda move: move.version)


@lru_cache(maxsize=32)
def _people(count: int) -> Prepared:
    # Not one array parameter: PostgreSQL would plan that anew each time.
    some: list[Any] = [Named(f"id{number}") for number in range(count)]
    return Prepared(lambda: Player.objects.filter(pk__in=some).values_list(*PERSON))
