"""From what a provider gave an app or a browser, to proof of who is asking."""

import base64
import hashlib
import logging
import secrets
from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import dataclass
from datetime import UTC, datetime, timedelta
from typing import Any
from urllib.parse import urlencode

from django.conf import settings
from django.utils import timezone
from django.utils.crypto import constant_time_compare, salted_hmac
from django.utils.translation import gettext as _
from msgspec import Struct

from players.accounts.providers import Provider, Unreachable
from players.models import SpentIdToken
from players.models.identity import MAX_SUBJECT
from uno13_api.http.problems import Problem

logger = logging.getLogger(__name__)

# None that is symmetric: with one, a public key would do as the secret.
ALGORITHMS = ("RS256", "RS384", "RS512", "PS256", "PS384", "PS512", "ES256", "ES384", "ES512", "EdDSA")
LEEWAY = timedelta(seconds=30)
GOOGLE = "https://accounts.google.com"  # whose tokens may leave the scheme out


class Authorization(Struct):
    """Keep `state` and `nonce`, and open `url`. The provider comes back with that `state`, and a `code`."""

    url: str
    state: str
    nonce: str


@dataclass(frozen=True)
class Proof:
    provider: Provider
    claims: dict[str, Any]
    digest: str
    client_id: str
    refresh_token: str

    @property
    def subject(self) -> str:
        return str(self.claims["sub"])

    def spend(self) -> None:
        """In the transaction that acts on it, so that a refused call can be mended and sent again."""
        expires = datetime.fromtimestamp(min(int(self.claims["exp"]), 2**33), UTC) + 2 * LEEWAY
        if not SpentIdToken.objects.get_or_create(digest=self.digest, defaults={"expires_at": expires})[1]:
            raise _refused("replayed")


def authorization(provider: Provider) -> Authorization:
    """Only the browser that asked learns the nonce, so a code is of no use to another."""
    state, nonce = secrets.token_urlsafe(16), secrets.token_urlsafe(32)
    challenge = base64.urlsafe_b64encode(hashlib.sha256(_verifier(nonce).encode()).digest()).decode().rstrip("=")
    query = {
        "response_type": "code",
        "client_id": provider.client_ids[0],
        "redirect_uri": _callback(),
        "scope": "openid" if provider.key else "openid profile",  # Apple has no such scope
        "state": state,
        "nonce": _sha256(nonce),
        "code_challenge": challenge,
        "code_challenge_method": "S256",
    }
    with _asking(provider):
        endpoint = provider.endpoint("authorization_endpoint")
    return Authorization(f"{endpoint}{'&' if '?' in endpoint else '?'}{urlencode(query)}", state, nonce)


def prove(provider: Provider, *, nonce: str, id_token: str = "", code: str = "") -> Proof:
    """A `code` alone is from a redirect. Beside an app's ID token, it buys the token that Apple wants revoked."""
    with _asking(provider):
        granted: dict[str, Any] = {}
        if not id_token:
            form = {"code": code, "redirect_uri": _callback(), "code_verifier": _verifier(nonce)}
            granted = _exchanged(provider, form, provider.client_ids[0])
            id_token = granted["id_token"]
        claims, client_id = _checked(provider, id_token)
        if not any(constant_time_compare(str(claims["nonce"]), each) for each in (nonce, _sha256(nonce))):
            raise _refused("nonce")
        if code and provider.key and not granted:
            granted = _exchanged(provider, {"code": code}, client_id)
            if _checked(provider, granted["id_token"])[0]["sub"] != claims["sub"]:
                raise _refused("code")
    # Without the signature, which can be written in several ways.
    digest = _sha256(id_token.rpartition(".")[0])
    return Proof(provider, claims, digest, client_id, granted.get("refresh_token", "") if provider.key else "")


def prune() -> None:
    SpentIdToken.objects.filter(expires_at__lt=timezone.now()).delete()


def _checked(provider: Provider, id_token: str) -> tuple[dict[str, Any], str]:
    """Its claims, and the client that it was made for."""
    import jwt

    issuers = [provider.endpoint("issuer"), *(["accounts.google.com"] if provider.issuer == GOOGLE else [])]
    try:
        header = jwt.get_unverified_header(id_token)
        if header.get("alg") not in ALGORITHMS:
            raise _refused("algorithm")
        if (key := provider.signing_key(header.get("kid"))) is None:
            raise _refused("key")
        claims = jwt.decode(
            id_token,
            key,
            ALGORITHMS,
            audience=provider.client_ids,
            issuer=issuers,
            leeway=LEEWAY,
            options={"require": ["exp", "iat", "sub", "nonce"]},
        )
    except jwt.PyJWTError as error:
        raise _refused(type(error).__name__) from error
    audiences = [claims["aud"]] if isinstance(claims["aud"], str) else claims["aud"]
    client_id = claims.get("azp") if len(audiences) > 1 else audiences[0]
    if client_id not in provider.client_ids:
        raise _refused("azp")
    if not (0 < len(claims["sub"]) <= MAX_SUBJECT and claims["sub"].isprintable()):
        raise _refused("sub")
    return claims, client_id


def _exchanged(provider: Provider, form: dict[str, str], client_id: str) -> dict[str, Any]:
    reply = provider.post("token_endpoint", {"grant_type": "authorization_code", **form}, client_id=client_id)
    try:
        granted = dict(reply.json())
    except (ValueError, TypeError):
        granted = {}
    if granted.get("error") == "invalid_grant":
        raise _refused("code")
    if not isinstance(granted.get("id_token"), str):
        raise Unreachable(f"it answered a code with {reply.status_code} {granted.get('error', '')}")
    return granted


@contextmanager
def _asking(provider: Provider) -> Iterator[None]:
    try:
        yield
    except Unreachable as error:
        logger.warning("A sign-in provider failed", extra={"provider": provider.id, "reason": str(error)})
        detail = _("%(provider)s is not answering. Try again shortly.") % {"provider": provider.name}
        raise Problem("unavailable", detail) from error


def _refused(check: str) -> Problem:
    return Problem("bad_credentials", _("This sign-in was refused (%(check)s). Begin it again.") % {"check": check})


def _callback() -> str:
    return f"{settings.UNO13_PUBLIC_URL}/sign-in/callback"


def _verifier(nonce: str) -> str:
    return salted_hmac("code verifier", nonce, algorithm="sha256").hexdigest()


def _sha256(text: str) -> str:
    return hashlib.sha256(text.encode()).hexdigest()
