"""Whose invitations a player takes."""

from uuid import UUID

from players.models import Player
from players.social import blocks, friends


def accepts(invitee: Player, inviter_id: UUID) -> bool:
    """For an invitation to anything. The inviter is never told which of the reasons it was."""
    if invitee.suspended or invitee.invitations == "nobody" or blocks.between(invitee.id, inviter_id):
        return False
    return invitee.invitations == "anyone" or friends.are_friends(invitee.id, inviter_id)
