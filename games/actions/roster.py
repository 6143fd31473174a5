"""The host's say over who sits at a waiting match."""

from uuid import UUID

from django.utils.translation import gettext as _

from games.change import invitations, seating
from games.change.transaction import changing
from games.models import Match
from games.queries import access
from players.accounts.lifecycle import find_player
from players.models import Player
from uno13_api.http.problems import Problem, invalid


def invite(*, match_id: UUID, host: Player, name: str) -> Match:
    with changing(match_id) as change:
        match, table = change.match, change.table
        access.require_host(match, host.id)
        access.require_waiting(match)
        if (invitee := find_player(name)) is None:
            raise invalid({"player": [_("There is no player called %(name)s.") % {"name": name}]})
        if invitee.id in table.seated:
            message = _("%(name)s already has a seat in this match.")
            raise invalid({"player": [message % {"name": invitee.display_name}]})
        if invitee.id not in table.invited:
            if table.taken >= match.size:
                raise Problem("match_full")
            change.record("invite", [seating.invite(change, invitee)], by="player", seat=table.number_of(host.id))
            invitations.tell(change, invitee.id)
    return match


def remove(*, match_id: UUID, host: Player, name: str) -> None:
    with changing(match_id) as change:
        access.require_host(change.match, host.id)
        access.require_waiting(change.match)
        player = find_player(name)
        if player == host:
            raise invalid({"player": [_("To cancel your own match, leave it.")]})
        if player is None or player.id not in change.table.members:
            raise Problem("not_found", _("That player has neither a seat nor an invitation here."))
        seating.remove(change, player.id, by="player", seat=change.table.number_of(host.id))
