"""Mail, webhooks and push; docs/notices.md explains them."""

from urllib.parse import urlsplit

import environ

from uno13_api.lib import environment as env
from uno13_api.settings.installation import UNO13_PRODUCTION, UNO13_PUBLIC_URL

_mail = environ.Env.email_url_config(
    env.url("UNO13_EMAIL_URL", "smtp", "smtp+tls", "smtp+ssl", "consolemail", default="consolemail://")
)
# The console is the log, and in production no link that opens an account may be written there.
UNO13_SENDS_MAIL = not (UNO13_PRODUCTION and ".console." in _mail["EMAIL_BACKEND"])
EMAIL_BACKEND = _mail["EMAIL_BACKEND"] if UNO13_SENDS_MAIL else "django.core.mail.backends.dummy.EmailBackend"
EMAIL_USE_TLS = _mail.get("EMAIL_USE_TLS", False)
EMAIL_USE_SSL = _mail.get("EMAIL_USE_SSL", False)
EMAIL_HOST = _mail["EMAIL_HOST"] or "localhost"
EMAIL_PORT = _mail["EMAIL_PORT"] or (465 if EMAIL_USE_SSL else 587 if EMAIL_USE_TLS else 25)
EMAIL_HOST_USER = _mail["EMAIL_HOST_USER"] or ""
EMAIL_HOST_PASSWORD = _mail["EMAIL_HOST_PASSWORD"] or ""
EMAIL_TIMEOUT = 10
_domain = urlsplit(UNO13_PUBLIC_URL).hostname if UNO13_PRODUCTION else "localhost"
DEFAULT_FROM_EMAIL = env.text("UNO13_EMAIL_FROM", f"UNO13 <uno13@{_domain}>")

UNO13_WEBHOOK_URL = env.url("UNO13_WEBHOOK_URL", "https", "http")
UNO13_WEBHOOK_SECRET = env.text("UNO13_WEBHOOK_SECRET")
UNO13_VAPID_PRIVATE_KEY = env.text("UNO13_VAPID_PRIVATE_KEY")
UNO13_VAPID_SUBJECT = env.url("UNO13_VAPID_SUBJECT", "https", "mailto")
UNO13_LOOPBACK_RECEIVERS = env.flag("UNO13_LOOPBACK_RECEIVERS")

env.needs_extra("UNO13_FCM_KEY_FILE", "push", "jwt")
env.needs_extra("UNO13_APNS_KEY_FILE", "push", "jwt", "httpx", "h2")
UNO13_FCM_KEY = env.file_text("UNO13_FCM_KEY_FILE")
UNO13_APNS_KEY = env.file_text("UNO13_APNS_KEY_FILE")
UNO13_APNS_KEY_ID = env.needed("UNO13_APNS_KEY_ID", by="UNO13_APNS_KEY_FILE")
UNO13_APNS_TEAM_ID = env.needed("UNO13_APNS_TEAM_ID", by="UNO13_APNS_KEY_FILE")
UNO13_APNS_TOPIC = env.needed("UNO13_APNS_TOPIC", by="UNO13_APNS_KEY_FILE")
UNO13_EXPO_ACCESS_TOKEN = env.text("UNO13_EXPO_ACCESS_TOKEN")
