"""What people ask of a tournament: to create, join, leave, start and cancel one, and to remove a player."""

from collections.abc import Mapping
from typing import Any
from uuid import UUID

from django.db import transaction
from django.utils import timezone
from django.utils.translation import gettext as _

from games.actions import codes, lobby
from games.actions.idempotency import Attempt
from games.engine import MIN_SEATS
from games.models import OPEN, Entrant, Tournament
from games.queries import belonging
from games.tournaments import rounds
from players.models import Player
from players.models.locks import lock
from players.social import blocks
from uno13_api.http.problems import Problem

MOST_OPEN = 20  # that a player organises, and that they play in


def visible(tournament_id: UUID, player: Player, code: str | None = None) -> Tournament:
    """Its code shows a private tournament to anybody, unless it is a club's."""
    found = belonging.tournaments_seen_by(player.id).filter(pk=tournament_id).first()
    if found is None and code:
        found = Tournament.objects.filter(pk=tournament_id, join_code=codes.as_stored(code), club=None).first()
    if found is None:
        raise Problem("not_found")
    return found


def organises(tournament: Tournament, player: Player) -> bool:
    if tournament.club_id:
        return belonging.role_in(tournament.club_id, player.id) == "organiser"
    return tournament.organiser_id == player.id


@transaction.atomic
def create(*, organiser: Player, settings: Mapping[str, Any], attempt: Attempt | None) -> Tournament:
    """`settings` are the model's fields."""
    own = Tournament.objects.filter(organiser=lock(organiser))
    if attempt and (first := own.filter(idempotency_key=attempt.key).first()):
        attempt.require_same(first.body_hash)
        return first
    tournament = Tournament(organiser=organiser, join_code=codes.new_code(), **settings)
    if not organises(tournament, organiser):
        raise Problem("not_host", _("Only an organiser of the club can do this."))
    if own.filter(status__in=OPEN).count() >= MOST_OPEN:
        raise Problem("limit_reached", _("A player can organise %(most)d open tournaments.") % {"most": MOST_OPEN})
    if attempt:
        tournament.idempotency_key, tournament.body_hash = attempt
    tournament.due_at = rounds.starts_by(tournament)
    tournament.save(force_insert=True)
    return tournament


def join(*, tournament_id: UUID, player: Player, code: str | None, choices: Mapping[str, Any]) -> None:
    """`choices` are the `orders` and `luck` that were given. Joining again replaces them, for the tables to come."""
    visible(tournament_id, player, code)
    with rounds.locked(tournament_id) as tournament:
        player = lock(player)
        entrant = tournament.entrants.filter(player=player).first() or Entrant(tournament=tournament, player=player)
        if entrant.pk is None or entrant.withdrawn:
            _admit(tournament, entrant)
        for name, value in choices.items():
            setattr(entrant, name, value)
        entrant.save()
    rounds.tend(tournament_id)


def leave(*, tournament_id: UUID, player: Player) -> None:
    visible(tournament_id, player)
    withdraw(tournament_id=tournament_id, player_id=player.id)


def remove(*, tournament_id: UUID, organiser: Player, player: Player | None) -> None:
    tournament = _organised(tournament_id, organiser)
    if player is None or not tournament.entrants.filter(player=player).exists():
        raise Problem("not_found", _("That player is not in this tournament."))
    withdraw(tournament_id=tournament_id, player_id=player.id, for_good=player != organiser)


def withdraw(*, tournament_id: UUID, player_id: UUID, for_good: bool = False) -> None:
    """Points that were earned stand, and the player's running tables are resigned."""
    with rounds.locked(tournament_id) as tournament:
        if not tournament.is_open:
            return
        entrant = tournament.entrants.filter(player=player_id)
        tournament.players -= entrant.filter(withdrawn=False).update(withdrawn=True)
        if for_good:
            entrant.update(removed=True)
        elif tournament.status == "waiting":
            entrant.filter(removed=False).delete()
        tournament.due_at = timezone.now()
    _tend_soon(tournament_id)


def start(*, tournament_id: UUID, organiser: Player) -> None:
    _organised(tournament_id, organiser)
    with rounds.locked(tournament_id) as tournament:
        _require_open(tournament)
        if tournament.status == "active":
            raise Problem("match_started", _("The tournament has started."))
        rounds.drop_those_gone(tournament)
        if tournament.players < MIN_SEATS:
            raise Problem("too_few_players", _("A tournament needs at least two players."))
        rounds.begin(tournament, timezone.now())
    rounds.tend(tournament_id)


def cancel(*, tournament_id: UUID, organiser: Player | None) -> None:
    """With no organiser, staff cancel it."""
    if organiser:
        _organised(tournament_id, organiser)
    with rounds.locked(tournament_id) as tournament:
        if tournament.status != "cancelled":
            _require_open(tournament)
            rounds.end(tournament, timezone.now(), cancelled=True)
    _tend_soon(tournament_id)


def forget(player: Player) -> None:
    """For a deleted account. Its results stay, with no name, for the others' standings."""
    entries = Entrant.objects.filter(player=player)
    for tournament_id in list(entries.filter(tournament__status__in=OPEN).values_list("tournament", flat=True)):
        withdraw(tournament_id=tournament_id, player_id=player.id)
    entries.update(orders=None, luck="")


def takes_players(tournament: Tournament) -> bool:
    """A Swiss tournament does until half of its rounds have been played."""
    if tournament.status != "active" or tournament.format != "swiss":
        return tournament.status == "waiting"
    played = tournament.round - tournament.pairings.filter(points__isnull=True).exists()
    return played * 2 < tournament.rounds and tournament.round < tournament.rounds


def _admit(tournament: Tournament, entrant: Entrant) -> None:
    player = entrant.player
    belonging.require_member(tournament.club_id, player.id)
    shut_out = not tournament.club_id and (tournament.organiser_id, player.id) in blocks.of_any(
        player.id, [tournament.organiser_id]
    )
    if entrant.removed or shut_out or tournament.is_orphaned:
        raise Problem("not_accepting", _("You cannot join this tournament."))
    _require_open(tournament)
    if not takes_players(tournament):
        raise Problem("match_started", _("The tournament has started."))
    if tournament.players >= tournament.max_players:
        raise Problem("match_full", _("The tournament is full."))
    if Entrant.objects.filter(player=player, withdrawn=False, tournament__status__in=OPEN).count() >= MOST_OPEN:
        raise Problem("limit_reached", _("A player can be in %(most)d open tournaments.") % {"most": MOST_OPEN})
    lobby.require_room(player)
    entrant.withdrawn = False
    tournament.players += 1
    tournament.due_at = timezone.now()  # it may be full


def _organised(tournament_id: UUID, player: Player) -> Tournament:
    tournament = visible(tournament_id, player)
    if not organises(tournament, player):
        raise Problem("not_host", _("Only an organiser can do this."))
    return tournament


def _tend_soon(tournament_id: UUID) -> None:
    """Within a larger transaction, as the admin's, locking tables is left to the job."""
    if not transaction.get_connection().in_atomic_block:
        rounds.tend(tournament_id)


def _require_open(tournament: Tournament) -> None:
    if not tournament.is_open:
        raise Problem("match_not_active", _("The tournament is over."))
