"""Signing in by a provider, and linking one. An identity is its issuer and subject: never an email address."""

import secrets
from collections.abc import Callable, Iterator
from contextlib import suppress
from typing import TypeVar

import regex
from django.core.exceptions import ValidationError
from django.db import IntegrityError, transaction
from django.utils import timezone
from django.utils.translation import gettext as _

from players import names, words
from players.accounts import admission, lifecycle, passwords, providers, revocations
from players.accounts.id_tokens import Proof
from players.models import Identity, Player, Token
from players.models.locks import lock_owner
from uno13_api.http.problems import Problem, invalid
from uno13_api.http.rates import spend

T = TypeVar("T")


def sign_in(
    proof: Proof, *, held: Token | None, address: str, display_name: str | None, invitation: str | None
) -> tuple[Player, bool]:
    """The identity's player, and whether it has just become an account. A guest who holds `held` becomes that one."""

    def attempt() -> tuple[Player, bool]:
        proof.spend()
        if known := _known(proof):
            if known.player.suspended:
                raise Problem("suspended")
            _renew(known, proof)
            return known.player, False
        guest = lock_owner(held) if held else None
        player = guest if guest and guest.is_guest and not guest.is_sandbox else Player()
        _make_account(player, proof, address=address, display_name=display_name, invitation=invitation)
        _store(player, proof, linked_by=None)
        return player, True

    return _despite_a_race(attempt)


def link(proof: Proof, *, token: Token, address: str, invitation: str | None) -> Identity:
    """One that is linked already shows that the owner holds this token. A guest becomes an account."""

    def attempt() -> Identity:
        player = lock_owner(token)
        proof.spend()
        if identity := _known(proof):
            if identity.player != player:
                raise Problem("identity_taken")
            _renew(identity, proof)
        elif player.is_guest:
            if player.is_sandbox:
                raise invalid({"provider": [_("A sandbox player cannot become an account.")]})
            _make_account(player, proof, address=address, display_name=None, invitation=invitation)
            identity = _store(player, proof, linked_by=None)
        else:
            passwords.require_recent_proof(token)  # else a stolen token could add a way in of its own
            same_provider = player.identities.filter(provider=proof.provider.id)
            if same_provider.filter(issuer=proof.provider.issuer).exists():
                raise Problem("identity_taken", _("Another account of this provider is linked. Unlink that one first."))
            revocations.unlink(same_provider)
            return _store(player, proof, linked_by=token if player.has_usable_password() else None)
        Token.objects.filter(id=token.id).update(proved_at=timezone.now())
        return identity

    return _despite_a_race(attempt)


@transaction.atomic
def unlink(*, token: Token, provider: str) -> None:
    player = lock_owner(token)
    if not (provider.isprintable() and (going := player.identities.filter(provider=provider)).exists()):
        raise Problem("not_found")
    others = [each.issuer for each in providers.configured().values()]
    if not player.has_usable_password() and not player.identities.exclude(provider=provider).filter(issuer__in=others):
        raise Problem("last_way_in")
    revocations.unlink(going)


def _despite_a_race(attempt: Callable[[], T]) -> T:
    """Another call may take the identity or the username first, and a second look then finds that."""
    with suppress(IntegrityError), transaction.atomic():
        return attempt()
    with lifecycle.claiming_username():
        return attempt()


def _known(proof: Proof) -> Identity | None:
    return Identity.objects.select_related("player").filter(issuer=proof.provider.issuer, subject=proof.subject).first()


def _store(player: Player, proof: Proof, *, linked_by: Token | None) -> Identity:
    return player.identities.create(
        provider=proof.provider.id,
        issuer=proof.provider.issuer,
        subject=proof.subject,
        linked_by=linked_by.id if linked_by else None,
        client_id=proof.client_id,
        refresh_token=proof.refresh_token,
    )


def _renew(identity: Identity, proof: Proof) -> None:
    if proof.refresh_token:
        Identity.objects.filter(id=identity.id).update(client_id=proof.client_id, refresh_token=proof.refresh_token)


def _make_account(
    player: Player, proof: Proof, *, address: str, display_name: str | None, invitation: str | None
) -> None:
    spend("signup", address)
    was_guest = not player._state.adding
    # A guest who chose no name has one like "Guest 1234".
    chosen = "" if regex.fullmatch(r"\S+ \d{4}", player.display_name) else player.display_name
    player.display_name = display_name or chosen or _name_in(proof)
    for username in _usernames(player.display_name):
        with suppress(ValidationError):
            names.validate_username(username)
            words.validate_words(username)
            shown = player.display_name
            player.set_username(username)
            if not player.has_twin():
                break
            player.username, player.display_name = None, shown
    player.set_unusable_password()
    player.save()
    admission.let_in(player, invitation)
    if was_guest:
        lifecycle.mark_changed(player)


def _name_in(proof: Proof) -> str:
    """The first name alone where there is one, and never an address: everybody will see it."""
    for claim in ("nickname", "given_name", "name", "preferred_username"):
        name = proof.claims.get(claim)
        if isinstance(name, str) and "@" not in name and name.isprintable():
            with suppress(ValidationError):
                names.validate_display_name(name := names.tidy_display_name(name))
                words.validate_words(name)
                return name
    return ""


def _usernames(display_name: str) -> Iterator[str]:
    stem = ".".join(regex.findall(r"[\p{L}\p{M}\p{N}]+", names.username_key(display_name)))[:20].rstrip(".")
    if stem:
        yield stem
        yield from (f"{stem}{secrets.randbelow(10**digits)}" for digits in (2, 3, 4, 6))
    yield from (f"player{secrets.randbelow(10**digits)}" for digits in (4, 6, 9, 12, 20))
