"""Changing one's own profile."""

from datetime import time
from typing import Any, TypedDict

from django.utils import timezone
from django.utils.translation import gettext as _

from players import availability
from players.accounts import admission, lifecycle, mails, passwords
from players.models import Player, Token
from players.models.locks import lock_owner
from uno13_api.http.problems import Problem, invalid
from uno13_api.http.rates import spend
from uno13_api.lib.prepared import columns


class QuietTimes(TypedDict):
    start: time
    end: time


class Changes(TypedDict, total=False):
    username: str
    password: str
    current_password: str
    invitation: str | None
    display_name: str
    email: str | None
    language: str | None
    time_zone: str
    quiet_hours: QuietTimes | None
    invitations: str
    orders: dict[str, Any]


_FOLLOWED_BY_MATCHES = frozenset({"username", "display_name", "time_zone", "quiet_start", "quiet_end"})


def update(token: Token, changes: Changes) -> Player:
    _check_credentials(token, token.player, changes)
    if "current_password" in changes and not token.player.is_guest:
        passwords.check_current(token, changes["current_password"])
    hashed = Player(username=changes.get("username"), email=changes.get("email") or token.player.email)
    if "password" in changes:
        passwords.set_new(hashed, changes["password"])
    with lifecycle.claiming_username():
        player = lock_owner(token)
        _check_credentials(token, player, changes)
        if "current_password" in changes and player.password != token.player.password:
            raise Problem("bad_credentials", _("The current password is wrong."))
        if "password" in changes:
            admission.let_in(player, changes.get("invitation"))
        before = {column: getattr(player, column) for column in columns(Player)}
        player.password = hashed.password or player.password
        _set_names(player, changes)
        _set_hours(player, changes)
        _set_email(player, changes)
        if "language" in changes:
            player.language = changes["language"] or ""
        player.invitations = changes.get("invitations", player.invitations)
        player.default_orders = player.default_orders | changes.get("orders", {})

        changed = [column for column, old in before.items() if getattr(player, column) != old]
        player.save(update_fields=changed)
        if not _FOLLOWED_BY_MATCHES.isdisjoint(changed):
            spend("profile", player.id)  # each is an entry in every open match
            lifecycle.mark_changed(player)
        if "email" in changed and player.email and not player.email_confirmed:
            mails.ask_to_confirm(player)
    return player


def _check_credentials(token: Token, player: Player, changes: Changes) -> None:
    if not player.is_guest:
        if "password" in changes:
            raise invalid({"password": [_("Change the password with POST /me/password.")]})
        # The address can reset the password, so a token alone must not change it.
        if _changes_address(player, changes) and "current_password" not in changes:
            if player.has_usable_password():
                raise invalid({"current_password": [_("Changing the email address needs the current password.")]})
            passwords.require_recent_proof(token)
    elif ("username" in changes) != ("password" in changes):
        missing = "password" if "username" in changes else "username"
        raise invalid(
            {missing: [_("A guest becomes an account by PATCH /me, with a username and a password together.")]}
        )
    elif "username" in changes and player.is_sandbox:
        raise invalid({"username": [_("A sandbox player cannot become an account.")]})


def _set_names(player: Player, changes: Changes) -> None:
    if "username" in changes:
        player.set_username(changes["username"])
        lifecycle.refuse_twin(player)
    player.display_name = changes.get("display_name", player.display_name)


def _changes_address(player: Player, changes: Changes) -> bool:
    return (changes.get("email", player.email) or "").lower() != player.email.lower()


def _set_email(player: Player, changes: Changes) -> None:
    if _changes_address(player, changes):
        player.email_confirmed = False
        if player.email:
            mails.tell_of_change(old_address=player.email)
    player.email = changes.get("email", player.email) or ""


def _set_hours(player: Player, changes: Changes) -> None:
    zone, start, end = changes.get("time_zone", player.time_zone), player.quiet_start, player.quiet_end
    if "quiet_hours" in changes:
        hours = changes["quiet_hours"]
        start, end = (hours["start"], hours["end"]) if hours else (None, None)
    if (zone, start, end) != (player.time_zone, player.quiet_start, player.quiet_end):
        player.quiet_from = availability.quiet_from_after_change(player.availability, timezone.now())
        player.time_zone, player.quiet_start, player.quiet_end = zone, start, end
