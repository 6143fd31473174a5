"""Processes, proxies and the hosts that the server answers to."""

from urllib.parse import urlsplit

from uno13_api.lib import environment as env
from uno13_api.settings.installation import UNO13_PRODUCTION, UNO13_PUBLIC_URL
from uno13_api.settings.stores import REDIS_URL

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
