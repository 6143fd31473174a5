"""Accounts and languages."""

from pathlib import Path

from uno13_api.lib import environment as env

AUTH_USER_MODEL = "players.Player"
PASSWORD_HASHERS = ["players.accounts.hashers.OneCoreArgon2"]
AUTH_PASSWORD_VALIDATORS = [
    {"NAME": f"django.contrib.auth.password_validation.{name}Validator"}
    for name in ("UserAttributeSimilarity", "MinimumLength", "CommonPassword", "NumericPassword")
]

UNO13_BANNED_WORDS = env.items("UNO13_BANNED_WORDS")
UNO13_CONTACT_EMAIL = env.text("UNO13_CONTACT_EMAIL")

LANGUAGE_CODE = "en"
LANGUAGES = [("en", "English"), ("lv", "Latviešu")]
LOCALE_PATHS = [Path(__file__).resolve().parents[1] / "locale"]
TIME_ZONE = "UTC"
