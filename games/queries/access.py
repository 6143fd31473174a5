"""Who may see a match and who may act in it."""

from collections.abc import Collection, Sequence
from typing import Any
from uuid import UUID

from django.db.models import Exists, Q, UUIDField
from django.db.models.expressions import RawSQL
from django.utils.translation import gettext as _

from games.models import Match, Membership
from games.queries import belonging
from games.queries.rows import read_match
from players.models import Player
from uno13_api.http.problems import Problem


def sees_outright(match: Match, player_id: UUID) -> bool:
    """By what is on the match's own row."""
    return match.visibility == "public" or player_id in match.table.members or player_id in match.table.onlookers


def may_see(match: Match, player_id: UUID) -> bool:
    return sees_outright(match, player_id) or bool(seen_among([match], player_id))


def admitted_among(match: Match, player_ids: Collection[UUID]) -> set[UUID]:
    """Those who may watch through its club or tournament: `seen_among` for one match and many players."""
    each: Any = RawSQL('"players_player"."id"', [], UUIDField())  # an OuterRef would fit only one depth of subquery
    in_club = Membership.objects.filter(player=each, club=match.club_id)
    in_tournament = belonging.tournaments_seen_by(each).filter(Q(pk=match.tournament_id))
    admitted = Player.objects.filter(Exists(in_club) | Exists(in_tournament), pk__in=player_ids)
    return set(admitted.values_list("pk", flat=True))


def seen_among(matches: Sequence[Match], player_id: UUID) -> list[Match]:
    """A club's members may watch its matches, and whoever may see a tournament its tables."""
    hidden = [match for match in matches if not sees_outright(match, player_id)]
    through: set[UUID | None] = set()
    if clubs := {match.club_id for match in hidden if match.club_id}:
        through.update(Membership.objects.filter(player=player_id, club__in=clubs).values_list("club", flat=True))
    if tournaments := {match.tournament_id for match in hidden if match.tournament_id}:
        through.update(belonging.tournaments_seen_by(player_id).filter(pk__in=tournaments).values_list("pk", flat=True))
    return [
        match for match in matches if sees_outright(match, player_id) or through & {match.club_id, match.tournament_id}
    ]


def require_sight(match: Match, player_id: UUID) -> None:
    # A private match is not even admitted to exist.
    if not may_see(match, player_id):
        raise Problem("not_found")


def visible_match(match_id: UUID, player_id: UUID) -> Match:
    match = read_match(match_id)
    if match is None:
        raise Problem("not_found")
    require_sight(match, player_id)
    return match


def require_seat(match: Match, player_id: UUID) -> int:
    require_sight(match, player_id)
    seat = match.table.number_of(player_id)
    if seat is None:
        raise Problem("not_seated")
    return seat


def require_host(match: Match, player_id: UUID) -> None:
    require_sight(match, player_id)
    if match.host_id != player_id:
        raise Problem("not_host")


def require_waiting(match: Match) -> None:
    if match.started_at:
        raise Problem("match_started")
    if match.status != "waiting":
        raise Problem("match_not_active", _("The match was cancelled."))


def require_play(match: Match, seat: int) -> None:
    """The match is running, and the seat is still in it."""
    if match.status != "active":
        raise Problem("match_not_active")
    if not match.dealt.playing[seat]:
        raise Problem("not_seated")


def require_fresh(match: Match, version: int | None) -> None:
    """No turn move or resignation has come since the version that the caller saw."""
    if version is not None and not match.table.stale_before <= version <= match.version:
        raise Problem("stale_version")
