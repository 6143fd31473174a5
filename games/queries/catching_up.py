"""Bringing a client's copies of its matches up to date, in a fixed number of queries."""

from collections.abc import Mapping
from uuid import UUID

from msgspec import Struct

from games.models import OPEN, Match
from games.queries import access, viewing
from games.queries.replies import MatchView

MOST_VIEWS = 100  # in one reply
MOST_KNOWN = 1000  # with their tags, they fit in a body
MOST_INVITATIONS = 400  # others can make any number, and those with a player's own matches must fit in `known`


class Changes(Struct):
    """`matches` are new or changed, and `gone` are known ones that you can no longer see. With `more`, bring `known` up
    to date and call again."""

    matches: list[MatchView]
    gone: list[UUID]
    more: bool


def matches_to_compare(player_id: UUID, known: Mapping[UUID, str]) -> list[Match]:
    own = Match.objects.filter(status__in=OPEN).order_by("-created_at", "id")
    # A seat gets its score when the match ends, so a long history is passed over without a look at its matches.
    seated = own.filter(seats__player=player_id, seats__score=None, seats__status__in=("joined", "resigned"))
    invited = own.filter(seats__player=player_id, seats__score=None, seats__status="invited")
    # In this order, so that an invitation which is accepted between the two reads is found twice, and not never.
    found = {match.id: match for match in invited[:MOST_INVITATIONS]} | {match.id: match for match in seated}
    others = Match.objects.filter(pk__in=known.keys() - found.keys())
    return access.seen_among([*found.values(), *others], player_id)


def changes(matches: list[Match], player_id: UUID, known: Mapping[UUID, str]) -> Changes:
    changed = [view for view in viewing.views_of(matches, player_id) if view.tag != known.get(view.id)]
    gone = sorted(known.keys() - {match.id for match in matches})
    return Changes(changed[:MOST_VIEWS], gone, more=len(changed) > MOST_VIEWS)
