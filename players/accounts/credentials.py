"""Confirming an address, and changing or resetting a password."""

from django.db import transaction
from django.utils.translation import gettext as _

from players.accounts import links, passwords, revocations
from players.delivery import channels
from players.delivery.links import Link
from players.models import Player, Token
from players.models.locks import lock, lock_owner
from uno13_api.http.problems import Problem, invalid


@transaction.atomic
def confirm_email(*, link_token: str) -> None:
    player = _open_locked(links.CONFIRM_EMAIL, link_token)
    if not player.email_confirmed:
        player.email_confirmed = True
        player.save(update_fields=["email_confirmed"])
        channels.start_mail(player)


def change_password(*, token: Token, password: str, current_password: str | None = None) -> None:
    """Ends every device but the one that asked."""
    player = token.player
    if player.username is None:
        raise invalid(
            {"password": [_("A guest becomes an account by PATCH /me, with a username and a password together.")]}
        )
    if not player.has_usable_password():
        passwords.require_recent_proof(token)
    elif current_password is None:
        raise invalid({"current_password": [_("Changing the password needs the current one.")]})
    else:
        passwords.check_current(token, current_password)
    passwords.set_new(player, password)
    with transaction.atomic():
        lock_owner(token)
        _store_password(player, keep=token)


def holder_of_reset_link(link_token: str) -> Player:
    player = links.RESET_PASSWORD.open(link_token)
    if player.suspended:
        raise Problem("suspended")
    return player


def reset_password(*, link_token: str, password: str) -> Player:
    """Ends every device."""
    player = holder_of_reset_link(link_token)
    passwords.set_new(player, password)
    with transaction.atomic():
        _open_locked(links.RESET_PASSWORD, link_token)
        _store_password(player, keep=None)
    return player


def replace_password(*, player: Player, password: str) -> None:
    """On the operator's word. Ends every device."""
    passwords.set_new(player, password)
    with transaction.atomic():
        lock(player)
        _store_password(player, keep=None)


def _store_password(player: Player, *, keep: Token | None) -> None:
    player.save(update_fields=["password"])
    player.tokens.exclude(id__in=[keep.id] if keep else []).delete()
    channels.end_other_devices(player, keep=keep)
    # Whoever knew the old password may have linked a way back in.
    revocations.unlink(player.identities.exclude(linked_by=None).exclude(linked_by__in=[keep.id] if keep else []))


def _open_locked(link: Link, token: str) -> Player:
    lock(link.open(token))
    return link.open(token)  # again under the lock: the address or password may have changed meanwhile
