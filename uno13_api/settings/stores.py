"""The database and Redis."""

import hmac
import socket
from typing import Any

import environ
from django.core.exceptions import ImproperlyConfigured

from uno13_api.lib import environment as env
from uno13_api.settings.installation import UNO13_DATA_DIR, UNO13_PRODUCTION, UNO13_PUBLIC_URL

_database_url = env.url("DATABASE_URL", "postgres", "postgresql")
REDIS_URL = env.url("REDIS_URL", "redis", "rediss") or None
if bool(_database_url) != bool(REDIS_URL):
    raise ImproperlyConfigured(
        f"{'REDIS_URL' if _database_url else 'DATABASE_URL'} is missing. Set both DATABASE_URL and REDIS_URL "
        "to run on PostgreSQL and Redis, or neither to run on SQLite."
    )

_database: dict[str, Any]
if _database_url:
    _database = environ.Env.db_url_config(_database_url)
    if not _database["NAME"]:
        raise ImproperlyConfigured("DATABASE_URL must end in the database's name, like postgres://host/uno13.")
    _database["ENGINE"] = "uno13_api.lib.postgres"
    _database["DISABLE_SERVER_SIDE_CURSORS"] = True  # they do not survive a pooler
    _database["OPTIONS"] = {
        "connect_timeout": 2,
        "tcp_user_timeout": 5000,  # a database host that vanishes fails a query instead of hanging it
        **_database.get("OPTIONS", {}),
    }
else:
    _database = {
        "ENGINE": "django.db.backends.sqlite3",
        "NAME": str(UNO13_DATA_DIR / "uno13.sqlite3"),
        "OPTIONS": {
            "transaction_mode": "IMMEDIATE",
            "timeout": 10,
            "init_command": "PRAGMA journal_mode=WAL; PRAGMA synchronous=FULL",
        },
    }
DATABASES = {"default": {**_database, "CONN_MAX_AGE": None}}  # one lasting connection per thread
DEFAULT_AUTO_FIELD = "django.db.models.BigAutoField"


def _installation() -> str:
    """What all processes of this installation have alike, and another with the same database name has not."""
    if secret := env.text("UNO13_SECRET_KEY"):
        # A copy for staging may have kept the secret, but not the address.
        return f"{secret} {UNO13_PUBLIC_URL if UNO13_PRODUCTION else ''}"
    # A generated secret would not do: processes started in two folders have two.
    host = str(_database.get("HOST") or "localhost")
    is_local = host in ("localhost", "127.0.0.1", "::1") or host.startswith("/")
    return f"{socket.gethostname() if is_local else host}:{_database.get('PORT') or 5432}"


_mark = hmac.new(_installation().encode(), b"redis", "sha256").hexdigest()[:12]
UNO13_REDIS_PREFIX = f"uno13:{_database['NAME']}:{_mark}:"
