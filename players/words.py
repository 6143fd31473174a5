"""The operator's list of words that no name or message may hold."""

from functools import lru_cache

import regex
from django.conf import settings
from django.core.exceptions import ValidationError
from django.utils.translation import gettext as _

from players import lookalikes, names

_HUMPS = regex.compile(r"(?<=\p{Ll})(?=\p{Lu})")
_WORD = regex.compile(r"[\p{L}\p{M}]+|\p{N}+")


def validate_words(text: str) -> None:
    """For any text that one player writes and others read."""
    for entry, pattern in _patterns(tuple(settings.UNO13_BANNED_WORDS)):
        if any(pattern in form for form in _forms(text)):
            raise ValidationError(_("The word “%(word)s” is not allowed on this server.") % {"word": entry.strip("*")})


@lru_cache(maxsize=1)
def _patterns(entries: tuple[str, ...]) -> list[tuple[str, str]]:
    """An entry matches whole words, but for an end that has a star."""
    return [
        (entry, " " * (not entry.startswith("*")) + words + " " * (not entry.endswith("*")))
        for entry in entries
        if (words := _words(entry))
    ]


@lru_cache(maxsize=8)
def _forms(text: str) -> set[str]:
    """Names run their words together, as in BigWord."""
    return {f" {_words(each)} " for each in (text, _HUMPS.sub(" ", text))}


def _words(text: str) -> str:
    plain = names.plain(text)
    latin = "".join(each if each.isascii() else lookalikes.skeleton(each) for each in plain)
    return " ".join(_WORD.findall(latin))
