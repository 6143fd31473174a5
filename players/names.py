"""What a name may be, and when two names are the same."""

import unicodedata

import regex
from django.core.exceptions import ValidationError
from django.utils.translation import gettext as _

# Under 32, so that no username can be read as an id.
MAX_USERNAME = 30
MAX_DISPLAY_NAME = 40
MAX_SEARCH_WORD = 120

# What is drawn as nothing: Unicode's own list, format characters, and the blank Braille cell.
INVISIBLE = regex.compile(r"[\p{Default_Ignorable_Code_Point}\p{Cf}\u2800]")
# Where such a character does show, by shaping its neighbours.
_SHAPING = regex.compile(
    r"""
    (?<=\p{Extended_Pictographic}) [\ufe0e\ufe0f] | (?<=[0-9\#*]) \ufe0f (?=\u20e3)
    | (?<=\p{Extended_Pictographic}[\ufe0f\p{Emoji_Modifier}]?) \u200d (?=\p{Extended_Pictographic})
    | (?<=\U0001f3f4) [\U000e0061-\U000e007a]{3,6} \U000e007f  # a region's flag
    | (?<=\p{Han}) \p{Variation_Selector}
    | (?<=\p{Mongolian}) [\u180b-\u180f] (?<![\u180b-\u180f]{2})
    | (?<=\p{Arabic}) \u200c (?=\p{Arabic})
    | (?<=\p{Canonical_Combining_Class=Virama}) [\u200c\u200d]
    """,
    regex.VERBOSE,
)
# Embeddings, overrides and isolates would reorder the text around a name.
_DIRECTION_CONTROLS = frozenset("\u202a\u202b\u202c\u202d\u202e\u2066\u2067\u2068\u2069")
_ACCENTS = regex.compile(r"[\u0300-\u036f]")
_STROKED = str.maketrans("łøđħ\u0131", "lodhi")  # which Unicode does not take apart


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
    if INVISIBLE.match(character):
        return False
    return character.isalnum() or character in "._-" or unicodedata.category(character) in ("Mn", "Mc")


def tidy_display_name(typed: str) -> str:
    return " ".join(unicodedata.normalize("NFC", typed).split())


def validate_display_name(name: str, limit: int = MAX_DISPLAY_NAME) -> None:
    if len(name) > limit:
        raise ValidationError(_("A name has at most %(limit)d characters.") % {"limit": limit})
    if not _DIRECTION_CONTROLS.isdisjoint(name):
        raise ValidationError(_("A name cannot hold characters that change the direction of text."))
    if hidden := INVISIBLE.search(_SHAPING.sub("", name)):
        message = _("A name cannot hold invisible characters, and this one has U+%(code)s.")
        raise ValidationError(message % {"code": f"{ord(hidden[0]):04X}"})
    if not any(unicodedata.category(character)[0] in "LNPS" for character in name):
        raise ValidationError(_("A name needs at least one visible character."))


def plain(text: str) -> str:
    """Equal for texts that differ only in case, accents, spacing or what is not drawn."""
    folded = unicodedata.normalize("NFKD", unicodedata.normalize("NFKD", INVISIBLE.sub("", text)).casefold())
    return " ".join(_ACCENTS.sub("", folded).translate(_STROKED).split())


def search_words(username: str, display_name: str) -> set[str]:
    shown = plain(display_name)
    from_each_word = [shown[word.start() :] for word in regex.finditer(r"[\p{L}\p{M}\p{N}]+", shown)]
    return {each[:MAX_SEARCH_WORD] for each in (plain(username), shown, *from_each_word)}


def tidy_prose(typed: str) -> str:
    """One kind of line break, one empty line at most, and nothing that would reorder the text around it."""
    text = "".join(each for each in unicodedata.normalize("NFC", typed) if each not in _DIRECTION_CONTROLS)
    lines = [line.replace("\t", " ").strip() for line in regex.split(r"\r\n|[\n\r\u2028\u2029]", text)]
    return regex.sub(r"\n{3,}", "\n\n", "\n".join(lines))
