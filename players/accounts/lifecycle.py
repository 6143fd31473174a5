"""An account's life: made, signed in to, suspended, and made anonymous."""

import secrets
from collections.abc import Iterator
from contextlib import contextmanager
from uuid import UUID

from django.db import IntegrityError, transaction
from django.db.models.functions import Lower
from django.utils import timezone
from django.utils.translation import gettext as _

from players import names
from players.accounts import addresses, admission, mails, passwords, revocations, tokens
from players.models import AccountMail, Player
from players.models.locks import lock
from players.social import forgetting
from uno13_api.http.problems import Problem


def sign_up(*, username: str, password: str, email: str | None = None, invitation: str | None = None) -> Player:
    player = Player(email=email or "")
    player.set_username(username)
    passwords.set_new(player, password)
    with claiming_username():
        refuse_twin(player)
        player.save(force_insert=True)
        admission.let_in(player, invitation)
        if player.email:
            mails.ask_to_confirm(player)
    return player


def create_guest(*, display_name: str | None = None, is_sandbox: bool = False) -> Player:
    if not (admission.policy().guests or is_sandbox):
        raise Problem("guests_not_allowed")
    name = display_name or _("Guest %(number)d") % {"number": 1000 + secrets.randbelow(9000)}
    player = Player(display_name=name, is_sandbox=is_sandbox)
    player.set_unusable_password()
    player.save(force_insert=True)
    return player


def sign_in(*, username: str, password: str, address: str, device_proof: str = "") -> Player:
    """`username` may be a confirmed email address: no username holds an @."""
    if email := addresses.tidy(username):
        name, accounts = email.lower(), list(addresses.owners(email))
    else:
        name = names.username_key(username)
        accounts = list(Player.objects.filter(username_key=name))
    passwords.spend_sign_in(name=name, accounts=accounts, address=address, device_proof=device_proof)
    if not accounts:
        Player().set_password(password)  # takes as long as a wrong password does
    player = next((each for each in accounts if each.check_password(password)), None)
    if player is None:
        raise Problem("bad_credentials")
    if player.suspended:
        raise Problem("suspended")
    return player


@transaction.atomic
def admit(player: Player, *, device: str) -> str:
    """A token for a player who has just proved who they are."""
    # A change of password ends the other tokens, so none may be issued on the old one just after it.
    if lock(player).password != player.password:
        raise Problem("bad_credentials")
    return tokens.issue(player, device=device)


def find_player(id_or_username: str) -> Player | None:
    living = Player.objects.filter(deleted_at__isnull=True)
    try:
        return living.filter(id=UUID(id_or_username.strip())).first()
    except ValueError:
        key = names.username_key(id_or_username).removeprefix("@")  # as pages show it
    # NUL and lone surrogates are in no name, and the database would refuse them.
    return living.filter(username_key=key).first() if key.isprintable() else None


def mark_changed(player: Player) -> None:
    """Saves, on a locked row, that the player's open matches have a change to follow."""
    player.revision += 1
    player.matches_stale = True
    player.save(update_fields=["revision", "matches_stale"])


@transaction.atomic
def set_suspended(player: Player, suspended: bool) -> None:
    """Tokens are kept: they answer `suspended`, which says more than a 401, and work again afterwards."""
    player.suspended = suspended
    player.save(update_fields=["suspended"])
    if suspended:
        mark_changed(lock(player))


@transaction.atomic
def anonymize(player: Player) -> None:
    """Removes all that names or reaches the person. The row stays, for the matches that point at it."""
    locked = lock(player)
    locked.tokens.all().delete()
    locked.channels.all().delete()
    revocations.unlink(locked.identities.all())
    locked.sign_up_links.all().delete()
    locked.joined_by.clear()
    locked.vacations.all().delete()
    forgetting.forget(locked)
    locked.groups.clear()
    locked.user_permissions.clear()
    AccountMail.objects.filter(player=locked).delete()
    AccountMail.objects.alias(key=Lower("address")).filter(player=None, key=locked.email.lower()).delete()
    for name in _PERSONAL:
        setattr(locked, name, Player._meta.get_field(name).get_default())  # type: ignore[union-attr]
    locked.set_unusable_password()
    locked.deleted_at = timezone.now()
    locked.save(update_fields=[*_PERSONAL, "password", "deleted_at"])
    mark_changed(locked)
    player.refresh_from_db()


_PERSONAL = (
    *("username", "username_key", "username_look", "username_folded_look", "twin_number", "mail_turned_off"),
    *("display_name", "email", "email_confirmed", "language", "time_zone"),
    *("quiet_start", "quiet_end", "quiet_from", "vacation_start", "vacation_end", "default_orders", "has_channels"),
    *("rating", "is_staff", "is_superuser", "last_login", "invitations", "muted_until"),
)


def refuse_twin(player: Player) -> None:
    if player.has_twin():
        raise Problem("username_taken", _("That username, or one that looks just like it, is taken."))


@contextmanager
def claiming_username() -> Iterator[None]:
    """A transaction in which the unique indexes decide who gets a name that two ask for at once."""
    try:
        with transaction.atomic():
            yield
    except IntegrityError as error:
        if "username" in str(error).partition("\n")[0]:  # the index's name, on either database
            raise Problem("username_taken") from error
        raise
