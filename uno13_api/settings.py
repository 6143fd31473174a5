"""Every setting comes from the environment; docs/operations.md lists them."""

from pathlib import Path
from typing import Any
from urllib.parse import urlsplit

import django_stubs_ext
import environ
from django.core.exceptions import ImproperlyConfigured

from uno13_api import environment as env

django_stubs_ext.monkeypatch()  # lets ModelAdmin[Match] and the like be written at run time

PACKAGE_DIR = Path(__file__).resolve().parent

# The installation

UNO13_PRODUCTION = env.one_of("UNO13_ENV", "development", "production") == "production"
UNO13_SANDBOX = env.flag("UNO13_SANDBOX")
UNO13_DATA_DIR = env.folder("UNO13_DATA_DIR", "uno13-data")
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

SECRET_KEY = env.text("UNO13_SECRET_KEY") or env.kept_secret(UNO13_DATA_DIR / "secret-key")

# Stores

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
    _database["OPTIONS"] = {
        "connect_timeout": 2,
        "tcp_user_timeout": 5000,  # a database host that vanishes fails a query instead of hanging it
        "options": "-c lock_timeout=5s",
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
UNO13_PREPARED_STATEMENTS = env.flag("UNO13_PREPARED_STATEMENTS", default=True)
DEFAULT_AUTO_FIELD = "django.db.models.BigAutoField"

# Installations that share a Redis keep apart by the name of their database.
UNO13_REDIS_PREFIX = f"uno13:{_database['NAME']}:"

# Limits (docs/limits.md)

DATA_UPLOAD_MAX_MEMORY_SIZE = 64 * 1024
UNO13_BODY_SECONDS = env.number("UNO13_BODY_SECONDS", 10, least=1)
UNO13_MAX_STREAMS = env.number("UNO13_MAX_STREAMS", 15_000, least=1)
UNO13_STREAMS_PER_PLAYER = env.number("UNO13_STREAMS_PER_PLAYER", 30, least=1)
UNO13_STREAM_HEARTBEAT_SECONDS = env.number("UNO13_STREAM_HEARTBEAT_SECONDS", 15, least=1)
UNO13_STREAM_CHECK_SECONDS = env.number("UNO13_STREAM_CHECK_SECONDS", 5, least=1)
UNO13_RATE_LIMITS = env.flag("UNO13_RATE_LIMITS", default=True)
UNO13_RATES = env.rates(
    "UNO13_RATES",
    {
        "signup": "60/hour",
        "guests": "120/hour",
        "signin_address": "60/minute",
        "signin_account": "10/minute",
        "join_codes": "60/minute",
        "moves": "1200/minute",
        "matches": "300/hour",
        "mail": "10/hour",
        "sandbox": "600/minute",
    },
)

# HTTP

# On SQLite, streams and rates live in the process, so there can be only one.
UNO13_WEB_WORKERS = env.number("UNO13_WEB_WORKERS", 2, least=1, most=256) if REDIS_URL else 1
UNO13_WEB_THREADS = env.number("UNO13_WEB_THREADS", 3, least=1, most=256)
UNO13_PIN_WORKERS = env.flag("UNO13_PIN_WORKERS", default=True)
UNO13_PROXIES = env.number("UNO13_PROXIES", int(UNO13_PRODUCTION), most=10)  # production has one for TLS
UNO13_METRICS_TOKEN = env.text("UNO13_METRICS_TOKEN")
UNO13_CORS_ORIGINS = env.origins("UNO13_CORS_ORIGINS") or ([] if UNO13_PRODUCTION else ["localhost"])
_public = urlsplit(UNO13_PUBLIC_URL)
ALLOWED_HOSTS = env.items("UNO13_ALLOWED_HOSTS") or ([_public.hostname or ""] if UNO13_PRODUCTION else ["*"])
CSRF_TRUSTED_ORIGINS = [f"{_public.scheme}://{_public.netloc}"]
if UNO13_PROXIES:
    SECURE_PROXY_SSL_HEADER = ("HTTP_X_FORWARDED_PROTO", "https")
if UNO13_PRODUCTION:
    SECURE_SSL_REDIRECT = SESSION_COOKIE_SECURE = CSRF_COOKIE_SECURE = True
    SECURE_HSTS_SECONDS = 365 * 24 * 3600
    SECURE_HSTS_INCLUDE_SUBDOMAINS = SECURE_HSTS_PRELOAD = True

ROOT_URLCONF = "uno13_api.urls"
MIDDLEWARE = [
    "uno13_api.http.middleware.observe",
    "uno13_api.http.middleware.answer_api_calls",  # /api/v1 goes no further down this list
    "django.middleware.security.SecurityMiddleware",
    "whitenoise.middleware.WhiteNoiseMiddleware",
    "django.contrib.sessions.middleware.SessionMiddleware",
    "django.middleware.common.CommonMiddleware",
    "uno13_api.admin_sign_in.limit_attempts",
    "django.middleware.csrf.CsrfViewMiddleware",
    "django.contrib.auth.middleware.AuthenticationMiddleware",
    "django.contrib.messages.middleware.MessageMiddleware",
    "django.middleware.clickjacking.XFrameOptionsMiddleware",
]

INSTALLED_APPS = [
    "uno13_api",
    "players",
    "games",
    "games.web",
    "games.admin.apps.PagesConfig",
    "games.admin.apps.SiteConfig",
    "django.contrib.auth",
    "django.contrib.contenttypes",
    "django.contrib.messages",
    "django.contrib.sessions",
    "django.contrib.staticfiles",
    "rest_framework",
    "drf_spectacular",
    "drf_spectacular_sidecar",
]

TEMPLATES = [
    {
        "BACKEND": "django.template.backends.django.DjangoTemplates",
        "APP_DIRS": True,
        "OPTIONS": {
            "context_processors": [
                "django.template.context_processors.request",
                "django.contrib.auth.context_processors.auth",
                "django.contrib.messages.context_processors.messages",
            ]
        },
    }
]

STATIC_URL = "/static/"
WHITENOISE_USE_FINDERS = True  # files are served from the packages, so there is no collectstatic step

REST_FRAMEWORK: dict[str, Any] = {
    "DEFAULT_AUTHENTICATION_CLASSES": [],
    "DEFAULT_PERMISSION_CLASSES": [],
    "DEFAULT_SCHEMA_CLASS": "uno13_api.http.openapi.OperationSchema",
    "NON_FIELD_ERRORS_KEY": "",
    "UNAUTHENTICATED_USER": None,
}
SPECTACULAR_SETTINGS = {
    "TITLE": "UNO13",
    "DESCRIPTION": "Live and correspondence UNO. Ignore unknown fields, event types, enum values and error codes.",
    "VERSION": "1",
    "OAS_VERSION": "3.1.0",
    "COMPONENT_SPLIT_REQUEST": True,
    "ENUM_GENERATE_CHOICE_DESCRIPTION": False,
    "POSTPROCESSING_HOOKS": ["uno13_api.http.openapi.add_replies", "games.api.vocabulary.apply"],
    "SWAGGER_UI_DIST": "SIDECAR",
    "SWAGGER_UI_FAVICON_HREF": "SIDECAR",
    "SWAGGER_UI_SETTINGS": {"deepLinking": True, "validatorUrl": None},
}

# Accounts, languages and mail

AUTH_USER_MODEL = "players.Player"
PASSWORD_HASHERS = ["uno13_api.hashers.OneCoreArgon2"]

LANGUAGE_CODE = "en"
LANGUAGES = [("en", "English"), ("lv", "Latviešu")]
LOCALE_PATHS = [PACKAGE_DIR / "locale"]
TIME_ZONE = "UTC"

_mail = environ.Env.email_url_config(
    env.url("UNO13_EMAIL_URL", "smtp", "smtp+tls", "smtp+ssl", "consolemail", default="consolemail://")
)
EMAIL_BACKEND = _mail["EMAIL_BACKEND"]
EMAIL_USE_TLS = _mail.get("EMAIL_USE_TLS", False)
EMAIL_USE_SSL = _mail.get("EMAIL_USE_SSL", False)
EMAIL_HOST = _mail["EMAIL_HOST"] or "localhost"
EMAIL_PORT = _mail["EMAIL_PORT"] or (465 if EMAIL_USE_SSL else 587 if EMAIL_USE_TLS else 25)
EMAIL_HOST_USER = _mail["EMAIL_HOST_USER"] or ""
EMAIL_HOST_PASSWORD = _mail["EMAIL_HOST_PASSWORD"] or ""
EMAIL_TIMEOUT = 10
DEFAULT_FROM_EMAIL = env.text("UNO13_EMAIL_FROM", "UNO13 <uno13@localhost>")

# Notices (docs/notices.md)

UNO13_WEBHOOK_URL = env.url("UNO13_WEBHOOK_URL", "https", "http")
UNO13_WEBHOOK_SECRET = env.text("UNO13_WEBHOOK_SECRET")
UNO13_VAPID_PRIVATE_KEY = env.text("UNO13_VAPID_PRIVATE_KEY")
UNO13_VAPID_SUBJECT = env.url("UNO13_VAPID_SUBJECT", "https", "mailto")
UNO13_LOOPBACK_RECEIVERS = env.flag("UNO13_LOOPBACK_RECEIVERS")

# Logs

UNO13_HEARTBEAT_FILE = env.text("UNO13_HEARTBEAT_FILE")
UNO13_LOG_LEVEL = env.one_of("UNO13_LOG_LEVEL", "info", "debug", "warning", "error").upper()
LOGGING_CONFIG = "uno13_api.http.logs.configure"
LOGGING = {"level": UNO13_LOG_LEVEL}
