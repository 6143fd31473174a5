"""Keeping invitations from becoming a way to pester somebody."""

from collections.abc import Iterable, Sequence
from datetime import timedelta
from uuid import UUID

from django.db.models import QuerySet
from django.utils import timezone
from django.utils.translation import gettext as _

from games.change.change import Change
from games.models import InvitationRecord, Seat
from games.queries import belonging
from players.models import Player
from players.social import blocks, friends
from players.social.invitations import accepts
from uno13_api.http.problems import Problem

COUNTED_FOR = timedelta(days=1)
MOST_UNTAKEN = 3
MOST_NOTICES_FROM_A_STRANGER = 3  # so that one can't use up the share of all
MOST_NOTICES_FROM_STRANGERS = 10


def require_accepting(change: Change, invitee: Player) -> None:
    host_id = change.match.host_id
    assert host_id is not None
    if change.match.club_id and not belonging.role_in(change.match.club_id, invitee.id):
        raise Problem("not_member", _("%(name)s is not a member of the club.") % {"name": invitee.display_name})
    if not accepts(invitee, host_id) or _lately(invitee.id, "untaken").filter(inviter=host_id).count() >= MOST_UNTAKEN:
        raise Problem(
            "not_accepting", _("%(name)s is not accepting your invitations.") % {"name": invitee.display_name}
        )


def require_no_block(change: Change, player_id: UUID) -> None:
    """Nobody sits down with a player across a block, unless a host who is neither has invited them."""
    host_id = change.match.host_id
    hosts = [host_id] if host_id else []
    standing = blocks.of_any(player_id, hosts if player_id in change.table.invited else [*hosts, *change.table.members])
    if any(blocker == player_id for blocker, _blocked in standing):
        raise Problem("not_accepting", _("You have blocked a player in this match."))
    if standing:
        raise Problem("not_found", _("This match is not available."))


def for_a_rematch(host: Player, others: Sequence[Player]) -> list[Player]:
    """Those who take the host's invitations, and whom none of the others has blocked."""
    standing = blocks.among([host.id, *(other.id for other in others)])
    wanted = [other for other in others if (host.id, other.id) not in standing]
    willing = [other for other in wanted if accepts(other, host.id)]
    if wanted and not willing:
        raise Problem("not_accepting")
    return [other for other in willing if not any((each.id, other.id) in standing for each in willing)]


def tell(change: Change, invitee_id: UUID) -> None:
    """Past the day's share of strangers, an invitation is only listed."""
    host_id = change.match.host_id
    assert host_id is not None
    have_played = Seat.objects.filter(player=invitee_id, number__isnull=False, match__seats__player=host_id).exists()
    if not have_played and not friends.are_friends(invitee_id, host_id):
        inviters = list(_lately(invitee_id, "told").values_list("inviter", flat=True))
        if len(inviters) >= MOST_NOTICES_FROM_STRANGERS or inviters.count(host_id) >= MOST_NOTICES_FROM_A_STRANGER:
            return
        _note(change, [invitee_id], "told")
    change.notify("invited", invitee_id)


def note_untaken(change: Change, invitee_ids: Iterable[UUID]) -> None:
    _note(change, invitee_ids, "untaken")


def _note(change: Change, invitee_ids: Iterable[UUID], kind: str) -> None:
    InvitationRecord.objects.bulk_create(
        InvitationRecord(inviter_id=change.match.host_id, invitee_id=each, kind=kind, at=timezone.now())
        for each in invitee_ids
    )


def _lately(invitee_id: UUID, kind: str) -> QuerySet[InvitationRecord]:
    return InvitationRecord.objects.filter(invitee=invitee_id, kind=kind, at__gt=timezone.now() - COUNTED_FOR)
