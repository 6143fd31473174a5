"""Talking to the operator's OpenID Connect providers. With any of them set, the extra `oidc` is installed."""

import time
from dataclasses import dataclass, field
from functools import lru_cache
from typing import TYPE_CHECKING, Any
from urllib.parse import quote_plus

import requests
from cryptography.hazmat.primitives.asymmetric.ec import EllipticCurvePrivateKey
from django.conf import settings
from django.core.checks import CheckMessage, Error

from players.delivery.checks import is_private_key

if TYPE_CHECKING:
    import jwt

SECONDS = 5
DESCRIPTION_SECONDS = 3600
KEYS_COOLDOWN_SECONDS = 5  # so that made-up key ids cannot have us ask for the keys without end


class Unreachable(Exception):
    """The provider did not answer as it should. The text is for the operator's log."""


@dataclass(frozen=True)
class Provider:
    id: str
    name: str
    issuer: str
    client_ids: tuple[str, ...]  # the web table's first
    client_secret: str = field(default="", repr=False)
    key: str = field(default="", repr=False)  # Apple's, which signs a short-lived secret
    key_id: str = ""
    team_id: str = ""

    def endpoint(self, name: str) -> str:
        found = self._description().get(name)
        if not isinstance(found, str):
            raise Unreachable(f"it names no {name}")
        return found

    def signing_key(self, key_id: str | None) -> "jwt.PyJWK | None":
        import jwt

        keys = _key_client(self.endpoint("jwks_uri"))
        try:
            if key_id is None:  # allowed while the provider has just one key
                only, *others = keys.get_jwk_set().keys
                return None if others else only
            return keys.get_signing_key(key_id)
        except (jwt.PyJWKClientConnectionError, jwt.PyJWKSetError, OSError, ValueError) as error:
            raise Unreachable("its keys cannot be read") from error
        except jwt.PyJWKClientError:
            return None

    def post(self, endpoint: str, form: dict[str, str], *, client_id: str) -> requests.Response:
        secret, basic = self._secret(client_id), None
        methods = self._description().get("token_endpoint_auth_methods_supported", ())
        form = {**form, "client_id": client_id}
        if secret and "client_secret_post" in methods:
            form["client_secret"] = secret
        elif secret:
            basic = quote_plus(client_id), quote_plus(secret)
        try:
            return requests.post(self.endpoint(endpoint), form, auth=basic, timeout=SECONDS, allow_redirects=False)
        except requests.RequestException as error:
            raise Unreachable(f"its {endpoint} does not answer") from error

    def _secret(self, client_id: str) -> str:
        if not self.key:
            return self.client_secret
        import jwt

        now = int(time.time())
        claims = {"iss": self.team_id, "sub": client_id, "aud": self.issuer, "iat": now, "exp": now + 300}
        return jwt.encode(claims, self.key, "ES256", headers={"kid": self.key_id})

    def _description(self) -> dict[str, Any]:
        return _described(self.issuer, int(time.time()) // DESCRIPTION_SECONDS)


def configured() -> dict[str, Provider]:
    described: dict[str, dict[str, Any]] = settings.UNO13_OIDC_PROVIDERS
    return {name: Provider(name, **fields) for name, fields in described.items()}


def check_keys(**_: Any) -> list[CheckMessage]:
    return [
        Error(f"UNO13_OIDC_{each.id.upper()}_KEY_FILE must be a .p8 key from Apple.", id="players.E010")
        for each in configured().values()
        if each.key and not is_private_key(each.key, EllipticCurvePrivateKey)
    ]


@lru_cache(maxsize=32)
def _described(issuer: str, period: int) -> dict[str, Any]:
    try:
        found = requests.get(f"{issuer.rstrip('/')}/.well-known/openid-configuration", timeout=SECONDS).json()
    except requests.RequestException as error:
        raise Unreachable("its description cannot be read") from error
    if not isinstance(found, dict) or str(found.get("issuer")).rstrip("/") != issuer.rstrip("/"):
        raise Unreachable("its description names another issuer")
    return found


@lru_cache(maxsize=32)
def _key_client(url: str) -> "jwt.PyJWKClient":
    import jwt

    return jwt.PyJWKClient(
        url, headers={"User-Agent": "UNO13"}, timeout=SECONDS, cooldown_duration=KEYS_COOLDOWN_SECONDS
    )
