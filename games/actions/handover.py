"""A guest who signs in to an account brings their seats along."""

from django.utils.translation import gettext as _

from games.actions import lobby
from games.change import seating
from games.change.change import Change
from games.change.transaction import changing
from games.models import Match, Seek
from games.queries import belonging
from games.queries.lists import open_matches_of
from players.accounts import tokens
from players.models import Player
from players.models.locks import lock
from players.social import blocks
from uno13_api.http.problems import Problem, invalid


def take_seats(*, player: Player, guest_token: str) -> list[Match]:
    """Match by match, so a repeat finishes what a crash left. Returns those in which the place changed hands."""
    guest = _guest_with(guest_token)
    if guest is None or guest == player:
        raise invalid({"guest_token": [_("Must be the token of a guest other than you.")]})
    Seek.objects.filter(player=guest, status="waiting").update(status="cancelled")
    taken = []
    for match_id in open_matches_of(guest.id):
        with changing(match_id) as change:
            if _take_over(change, guest, lock(player)):
                taken.append(change.match)
    return taken


def _guest_with(token: str) -> Player | None:
    try:
        owner = tokens.authenticate(token).player
    except Problem:  # as a 401 or 403 it would seem to be about the caller's own token
        return None
    return owner if owner.is_guest else None


def _take_over(change: Change, guest: Player, player: Player) -> bool:
    match, table = change.match, change.table
    seat = table.number_of(guest.id)
    if not match.is_open or guest.id not in table.members or (match.state and not match.state.playing[seat or 0]):
        return False
    if match.tournament_id or (match.club_id and not belonging.role_in(match.club_id, player.id)):
        return False
    if player.id in table.seated or (player.id in table.invited and seat is None):
        if match.status == "waiting" and match.host_id != guest.id:
            seating.remove(change, guest.id, by="system")  # one person needs no second place
        return False
    others = set(table.members) - {guest.id, player.id}
    if blocks.of_any(player.id, others) or blocks.of_any(guest.id, others) or not lobby.has_room(player):
        return False
    if player.id in table.invited:
        seating.remove(change, player.id, by="system")
    seating.hand_over(change, guest.id, player)
    return True
