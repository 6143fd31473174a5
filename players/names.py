"""What a name may be, and when two names are the same."""

import unicodedata

from django.core.exceptions import ValidationError
from django.utils.translation import gettext as _

# Under 32, so that no username can be read as an id.
MAX_USERNAME = 30
MAX_DISPLAY_NAME = 40

# Letters and symbols that Unicode draws as nothing.
_BLANKS = frozenset("\u115f\u1160\u3164\uffa0\u2800\u034f")
# Embeddings, overrides and isolates would reorder the text around a name.
_DIRECTION_CONTROLS = frozenset("\u202a\u202b\u202c\u202d\u202e\u2066\u2067\u2068\u2069")


def tidy_username(typed: str) -> str:
    return unicodedata.normalize("NFKC", typed).strip()


def username_key(typed: str) -> str:
    """Equal for names that differ only in case or Unicode form."""
    return unicodedata.normalize("NFKC", tidy_username(typed).casefold())


def validate_username(typed: str) -> None:
    name = tidy_username(typed)
    if len(name) > MAX_USERNAME:
        raise ValidationError(_("A username has at most %(limit)d characters.") % {"limit": MAX_USERNAME})
    if not name[:1].isalnum() or not all(map(_fits_in_username, name)):
        raise ValidationError(
            _("A username begins with a letter or a digit, and holds only letters, digits and the signs . _ -")
        )


def _fits_in_username(character: str) -> bool:
    if character in _BLANKS or "VARIATION SELECTOR" in unicodedata.name(character, ""):
        return False
    return character.isalnum() or character in "._-" or unicodedata.category(character) in ("Mn", "Mc")


def tidy_display_name(typed: str) -> str:
    return " ".join(unicodedata.normalize("NFC", typed).split())


def validate_display_name(name: str) -> None:
    if len(name) > MAX_DISPLAY_NAME:
        raise ValidationError(_("A name has at most %(limit)d characters.") % {"limit": MAX_DISPLAY_NAME})
    if not _DIRECTION_CONTROLS.isdisjoint(name):
        raise ValidationError(_("A name cannot hold characters that change the direction of text."))
    if not any(unicodedata.category(character)[0] in "LNPS" and character not in _BLANKS for character in name):
        raise ValidationError(_("A name needs at least one visible character."))
