"""Accounts and languages."""

from pathlib import Path

AUTH_USER_MODEL = "players.Player"
PASSWORD_HASHERS = ["players.accounts.hashers.OneCoreArgon2"]

LANGUAGE_CODE = "en"
LANGUAGES = [("en", "English"), ("lv", "Latviešu")]
LOCALE_PATHS = [Path(__file__).resolve().parents[1] / "locale"]
TIME_ZONE = "UTC"
