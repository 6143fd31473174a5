"""Who may join, and the OpenID Connect providers; docs/accounts.md explains them."""

import re
from typing import Any
from urllib.parse import urlsplit

from django.core.exceptions import ImproperlyConfigured

from uno13_api.lib import environment as env

UNO13_GUESTS = env.flag("UNO13_GUESTS", default=True)
UNO13_SIGN_UP = env.one_of("UNO13_SIGN_UP", "open", "invitation")

_ISSUERS = {"google": "https://accounts.google.com", "apple": "https://appleid.apple.com"}


def _provider(name: str) -> dict[str, Any]:
    if not re.fullmatch(r"[a-z][a-z0-9_]{0,29}", name):
        raise ImproperlyConfigured(f"UNO13_OIDC_PROVIDERS lists short names like google or my_club, not {name!r}.")
    prefix = f"UNO13_OIDC_{name.upper()}"
    issuer = env.url(f"{prefix}_ISSUER", "https", "http", default=_ISSUERS.get(name, ""))
    if not issuer.startswith("https://") and urlsplit(issuer).hostname not in ("localhost", "127.0.0.1", "::1"):
        raise ImproperlyConfigured(f"{prefix}_ISSUER must be the provider's https:// address.")
    env.needed(f"{prefix}_CLIENT_IDS", by="UNO13_OIDC_PROVIDERS")
    if name == "apple":  # which asks that its token be revoked with the account, and that takes the key
        env.needed(f"{prefix}_KEY_FILE", by="UNO13_OIDC_PROVIDERS")
    return {
        "name": env.text(f"{prefix}_NAME", name.replace("_", " ").title()),
        "issuer": issuer,
        "client_ids": tuple(env.items(f"{prefix}_CLIENT_IDS")),
        "client_secret": env.text(f"{prefix}_CLIENT_SECRET"),
        "key": env.file_text(f"{prefix}_KEY_FILE"),
        "key_id": env.needed(f"{prefix}_KEY_ID", by=f"{prefix}_KEY_FILE"),
        "team_id": env.needed(f"{prefix}_TEAM_ID", by=f"{prefix}_KEY_FILE"),
    }


env.needs_extra("UNO13_OIDC_PROVIDERS", "oidc", "jwt")
UNO13_OIDC_PROVIDERS = {name.lower(): _provider(name.lower()) for name in env.items("UNO13_OIDC_PROVIDERS")}
