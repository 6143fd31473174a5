"""Judging a new password, and slowing whoever guesses at one.

No count that a stranger can fill ever refuses the owner, or anybody could lock anybody out.
"""

import unicodedata
from collections.abc import Collection
from datetime import timedelta

from django.contrib.auth.password_validation import validate_password
from django.core.exceptions import ValidationError
from django.utils import timezone
from django.utils.translation import gettext as _

from players.accounts import links
from players.models import Player, Token
from uno13_api.http.problems import Problem, invalid
from uno13_api.http.rates import spend

PROOF_LASTS = timedelta(minutes=10)


def set_new(player: Player, password: str) -> None:
    """Hashes it onto `player`, unsaved. That is slow, so it is done before taking a lock that moves may wait for."""
    try:
        validate_password(unicodedata.normalize("NFKC", password), player)
    except ValidationError as error:
        raise invalid({"password": error.messages}) from None
    player.set_password(password)


def spend_sign_in(*, name: str, accounts: Collection[Player], address: str, device_proof: str) -> None:
    """Counts one try at the password of the accounts, if any, that `name` stands for."""
    if device_proof and links.KNOWN_DEVICE.find(device_proof) in accounts:
        spend("signin_account", f"device {device_proof}")
        return
    spend("signin_address", address)
    spend("signin_account", f"{address} {name}")
    try:
        spend("signin_anywhere", name)
    except Problem:
        spend("signin_besieged", f"{address} {name}")


def check_current(token: Token, password: str) -> None:
    """Counted by token: its thief can get no other, and can't use up the tries of the owner's other devices."""
    spend("signin_account", f"token {token.id}")
    spend("current_password", token.id)
    if not token.player.check_password(password):
        raise Problem("bad_credentials", _("The current password is wrong."))


def prove(token: Token, password: str) -> None:
    check_current(token, password)
    Token.objects.filter(id=token.id).update(proved_at=timezone.now())


def require_recent_proof(token: Token) -> None:
    """In place of a password: the holder has just signed in, or just proved again who they are."""
    if timezone.now() - (token.proved_at or token.created_at) > PROOF_LASTS:
        raise Problem("proof_required")
