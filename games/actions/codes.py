"""Join codes, for matches, clubs and tournaments alike."""

import secrets

ALPHABET = "23456789ABCDEFGHJKMNPQRSTUVWXYZ"  # nothing that reads as another character
LENGTH = 8


def new_code() -> str:
    return "".join(secrets.choice(ALPHABET) for _ in range(LENGTH))


def as_stored(typed: str) -> str:
    """Empty for what can be no code."""
    code = "".join(typed.split()).replace("-", "").upper()
    return code if set(code) <= set(ALPHABET) else ""
