"""Bringing a client's copies of its matches up to date, in a fixed number of queries."""

from collections.abc import Mapping
from typing import NamedTuple
from uuid import UUID

from msgspec import Struct

from games.models import Match
from games.queries import access, lists, viewing
from games.queries.replies import MatchView
from games.queries.rows import read_matches

MOST_VIEWS = 100  # in one reply
MOST_KNOWN = 1000  # with their tags, they fit in a body
MOST_INVITATIONS = 400  # others can make any number, and those with a player's own matches must fit in `known`


class Changes(Struct):
    """`matches` are new or changed, and `gone` are known ones that you can no longer see. With `more`, bring `known` up
    to date and call again."""

    matches: list[MatchView]
    gone: list[UUID]
    more: bool


class Comparison(NamedTuple):
    matches: list[Match]
    gone: list[UUID]
    partial: bool


def to_compare(player_id: UUID, known: Mapping[UUID, str]) -> Comparison:
    own = _own_ids(player_id)
    unknown = [each for each in own if each not in known]
    # Unknown matches need no comparing. While they fill a reply, the known ones wait for a later call.
    partial = len(unknown) > MOST_VIEWS
    not_own = [each for each in known if each not in own]
    wanted = [*(unknown[:MOST_VIEWS] if partial else own), *not_own]
    found = read_matches(wanted)
    seen = access.seen_among([found[each] for each in wanted if each in found], player_id)
    unseen = set(wanted) - {match.id for match in seen}
    return Comparison(seen, sorted(each for each in unseen if each in known), partial)


def changes(comparison: Comparison, player_id: UUID, known: Mapping[UUID, str]) -> Changes:
    changed = [view for view in viewing.views_of(comparison.matches, player_id) if view.tag != known.get(view.id)]
    return Changes(changed[:MOST_VIEWS], comparison.gone, more=len(changed) > MOST_VIEWS or comparison.partial)


def _own_ids(player_id: UUID) -> dict[UUID, None]:
    """Invitations and then seats, each newest first."""
    invited, seated = (
        seats.filter(player=player_id).order_by("-match_created_at", "match").values_list("match", flat=True)
        for seats in (lists.invited_seats(), lists.open_seats().exclude(status="invited"))
    )
    # In this order, so that an invitation which is accepted between the two reads is found twice, and not never.
    return dict.fromkeys([*invited[:MOST_INVITATIONS], *seated])
