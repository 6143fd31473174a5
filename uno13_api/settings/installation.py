"""Where this installation lives, and how it logs."""

import hmac
import os
from pathlib import Path

from django.core.exceptions import ImproperlyConfigured

from uno13_api.lib import environment as env

UNO13_PRODUCTION = env.one_of("UNO13_ENV", "development", "production") == "production"
UNO13_SANDBOX = env.flag("UNO13_SANDBOX")
UNO13_HOST = env.text("UNO13_HOST", "127.0.0.1")
UNO13_PORT = env.number("PORT", 8000, least=1, most=65535)
UNO13_PUBLIC_URL = env.url("UNO13_PUBLIC_URL", "https", "http", default=f"http://127.0.0.1:{UNO13_PORT}").rstrip("/")
DEBUG = env.flag("UNO13_DEBUG")

if UNO13_PRODUCTION:
    if len(env.text("UNO13_SECRET_KEY")) < 50:
        raise ImproperlyConfigured("Production needs UNO13_SECRET_KEY, of 50 characters or more.")
    if UNO13_SANDBOX or DEBUG:
        raise ImproperlyConfigured("Production does not start with UNO13_SANDBOX or UNO13_DEBUG on.")
    if not UNO13_PUBLIC_URL.startswith("https://"):
        raise ImproperlyConfigured("Production needs UNO13_PUBLIC_URL, the https:// address that players use.")

if not UNO13_PRODUCTION or Path(env.text("UNO13_DATA_DIR")).expanduser().is_absolute():
    UNO13_DATA_DIR = env.folder("UNO13_DATA_DIR", "uno13-data")
elif env.text("DATABASE_URL") and not env.text("UNO13_DATA_DIR"):
    # It then holds only metrics, which this installation's processes share from wherever each was started.
    _own = hmac.new(env.text("UNO13_SECRET_KEY").encode(), UNO13_PUBLIC_URL.encode(), "sha256").hexdigest()[:16]
    UNO13_DATA_DIR = env.temporary_folder("UNO13_DATA_DIR", f"uno13-{os.geteuid()}-{_own}")
else:
    # Started from another folder, it would make an empty database, and every app would be told to sign out.
    raise ImproperlyConfigured(
        "Production needs UNO13_DATA_DIR as an absolute path, or else DATABASE_URL and no UNO13_DATA_DIR. "
        f"From this folder, that would be UNO13_DATA_DIR={Path(env.text('UNO13_DATA_DIR', 'uno13-data')).resolve()}"
    )

SECRET_KEY = env.text("UNO13_SECRET_KEY") or env.kept_secret(UNO13_DATA_DIR / "secret-key")

UNO13_HEARTBEAT_FILE = env.text("UNO13_HEARTBEAT_FILE")
UNO13_LOG_LEVEL = env.one_of("UNO13_LOG_LEVEL", "info", "debug", "warning", "error").upper()
LOGGING_CONFIG = "uno13_api.lib.logs.configure"
LOGGING = {"level": UNO13_LOG_LEVEL}
