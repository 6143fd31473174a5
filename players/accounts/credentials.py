"""Confirming an address, and changing or resetting a password."""

from django.db import transaction
from django.utils.translation import gettext as _

from players.accounts import lifecycle, links
from players.models import Player, Token
from players.models.locks import lock
from uno13_api.http.problems import Problem, invalid


@transaction.atomic
def confirm_email(*, link_token: str) -> None:
    player = _open_locked(links.CONFIRM_EMAIL, link_token)
    player.email_confirmed = True
    player.save(update_fields=["email_confirmed"])


def change_password(*, token: Token, current_password: str, password: str, address: str) -> None:
    """Ends every token but the one that asked."""
    player = token.player
    if player.username is None:
        raise invalid(
            {"password": [_("A guest becomes an account by PATCH /me, with a username and a password together.")]}
        )
    lifecycle.spend_sign_in(username=player.username, address=address)
    if not player.check_password(current_password):
        raise Problem("bad_credentials", _("The current password is wrong."))
    player.set_password(password)
    with transaction.atomic():
        lock(player)
        if not player.tokens.filter(id=token.id).exists():  # a reset overtook this request, and it must win
            raise Problem("unauthenticated")
        player.save(update_fields=["password"])
        player.tokens.exclude(id=token.id).delete()


def reset_password(*, link_token: str, password: str) -> Player:
    """Ends every token. The link came by mail, so it confirms the address too."""
    hashed = links.RESET_PASSWORD.open(link_token)
    if hashed.suspended:
        raise Problem("suspended")
    hashed.set_password(password)
    with transaction.atomic():
        player = _open_locked(links.RESET_PASSWORD, link_token)
        player.password, player.email_confirmed = hashed.password, True
        player.save(update_fields=["password", "email_confirmed"])
        player.tokens.all().delete()
    return player


def _open_locked(link: links.Link, token: str) -> Player:
    lock(link.open(token))
    return link.open(token)  # again under the lock: the address or password may have changed meanwhile
