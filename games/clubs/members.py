"""Founding, joining and leaving a club, and what its organisers decide about members."""

from collections.abc import Iterator
from contextlib import contextmanager
from uuid import UUID

from django.db import transaction
from django.utils.translation import gettext as _

from games.actions import codes
from games.actions.idempotency import Attempt
from games.change import seating
from games.change.transaction import changing
from games.clubs import reading
from games.models import OPEN, Club, Entrant, Match, Membership
from games.models.club import Role
from games.queries import belonging
from games.tournaments import entries
from players.models import Player
from players.models.locks import lock
from uno13_api.http.problems import Problem

MOST_MEMBERS = 5000
MOST_CLUBS = 50  # of one player


@transaction.atomic
def found(*, founder: Player, name: str, visibility: str, attempt: Attempt | None) -> Club:
    founder = lock(founder)
    if attempt and (first := Club.objects.filter(founder=founder, idempotency_key=attempt.key).first()):
        attempt.require_same(first.body_hash)
        return first
    _require_room(founder)
    club = Club(founder=founder, name=name, visibility=visibility, join_code=codes.new_code(), members=1)
    if attempt:
        club.idempotency_key, club.body_hash = attempt
    club.save(force_insert=True)
    club.memberships.create(player=founder, role="organiser")
    return club


def join(*, club_id: UUID, player: Player, code: str | None) -> Club:
    reading.visible(club_id, player, code)
    with _locked(club_id) as club:
        if not belonging.role_in(club_id, player.id):
            if club.barred.contains(player):
                raise Problem("not_accepting", _("You cannot join this club."))
            _admit(club, lock(player), "member")
    return club


def leave(*, club_id: UUID, player: Player) -> None:
    reading.visible(club_id, player)
    _release(club_id, player)


def set_role(*, club_id: UUID, organiser: Player | None, player: Player | None, role: Role) -> Membership:
    """It also takes back someone who was removed. With no organiser, staff decide."""
    with _locked(club_id, organiser) as club:
        if player and club.barred.contains(player):
            club.barred.remove(player)
            _admit(club, player, role)
        membership = _membership(club, player)
        if role == "member" and not club.memberships.filter(role="organiser").exclude(pk=membership.pk).exists():
            raise Problem("last_organiser")
        membership.role = role
        membership.save(update_fields=["role"])
    return membership


def remove(*, club_id: UUID, organiser: Player, player: Player | None) -> None:
    with _locked(club_id, organiser) as club:
        member = _membership(club, player).player
        if member != organiser:
            club.barred.add(member)
        _drop(club, member)
    _take_out_of_play(club, member)


def close(*, club_id: UUID) -> None:
    """By staff. Running matches play on."""
    with _locked(club_id) as club:
        club.memberships.all().delete()
        club.members = 0
    _take_out_of_play(club, None)


def forget(player: Player) -> None:
    """For a deleted account."""
    for club_id in list(Membership.objects.filter(player=player).values_list("club", flat=True)):
        _release(club_id, player)
    Club.barred.through.objects.filter(player=player).delete()


@contextmanager
def _locked(club_id: UUID, organiser: Player | None = None) -> Iterator[Club]:
    with transaction.atomic():
        club = Club.objects.select_for_update(no_key=True).filter(pk=club_id, members__gt=0).first()
        if club is None:
            raise Problem("not_found")
        if organiser and belonging.role_in(reading.visible(club_id, organiser).id, organiser.id) != "organiser":
            raise Problem("not_host", _("Only an organiser can do this."))
        yield club
        club.save(update_fields=["members"])


def _admit(club: Club, player: Player, role: Role) -> None:
    if club.members >= MOST_MEMBERS:
        raise Problem("limit_reached", _("A club can have %(most)d members.") % {"most": MOST_MEMBERS})
    _require_room(player)
    club.memberships.create(player=player, role=role)
    club.members += 1


def _release(club_id: UUID, player: Player) -> None:
    with _locked(club_id) as club:
        _drop(club, player)
    _take_out_of_play(club, player)


def _drop(club: Club, player: Player) -> None:
    """If that was the last organiser, the member of longest standing becomes one."""
    club.members -= club.memberships.filter(player=player).delete()[0]
    if club.members and not club.memberships.filter(role="organiser").exists():
        heirs = club.memberships.order_by("player__suspended", "joined_at", "pk")
        club.memberships.filter(pk=heirs[0].pk).update(role="organiser")


def _take_out_of_play(club: Club, player: Player | None) -> None:
    """Out of the club's tournaments, and of its matches that have not started. A closed club's tournaments end."""
    if not club.members:
        for tournament_id in list(club.tournaments.filter(status__in=OPEN).values_list("pk", flat=True)):
            entries.cancel(tournament_id=tournament_id, organiser=None)
    if player is None:
        return
    entered = Entrant.objects.filter(player=player, withdrawn=False, tournament__club=club, tournament__status__in=OPEN)
    for tournament_id in list(entered.values_list("tournament", flat=True)):
        entries.withdraw(tournament_id=tournament_id, player_id=player.id)
    waiting = Match.objects.filter(club=club, status="waiting")
    for match_id in list(
        (waiting.filter(seats__player=player) | waiting.filter(host=player)).distinct().values_list("pk", flat=True)
    ):
        with changing(match_id) as change:
            match = change.match
            if match.status == "waiting" and player.id == match.host_id:
                seating.withdraw(change, player.id, by="system")
            elif match.status == "waiting" and player.id in change.table.members:
                seating.remove(change, player.id, by="system")


def _membership(club: Club, player: Player | None) -> Membership:
    if player and (membership := club.memberships.select_related("player").filter(player=player).first()):
        return membership
    raise Problem("not_found", _("That player is not a member of this club."))


def _require_room(player: Player) -> None:
    if Membership.objects.filter(player=player).count() >= MOST_CLUBS:
        raise Problem("limit_reached", _("A player can be in %(most)d clubs.") % {"most": MOST_CLUBS})
