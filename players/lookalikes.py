"""When two usernames look the same, by the skeletons of Unicode's UTS #39.

The digests are stored with each player, so a change to what they are needs a migration that makes them anew.
"""

import hashlib
import unicodedata
from functools import cache
from typing import NamedTuple

from players import names


class Looks(NamedTuple):
    """Two names are twins if either digest is equal."""

    shown: str
    folded: str


def looks_of(username: str) -> Looks:
    """Case is ignored both after and before taking the skeleton: some twins exist only in capitals, some only small."""
    # A capital I passes for a small l, but Ieva and Leva are two people.
    shown = "L".join(part.casefold() for part in skeleton(names.tidy_username(username)).split("L"))
    return Looks(_digest(shown), _digest(skeleton(names.username_key(username))))


def skeleton(text: str) -> str:
    visible = names.INVISIBLE.sub("", unicodedata.normalize("NFD", text))
    return unicodedata.normalize("NFD", "".join(_prototypes().get(character, character) for character in visible))


@cache
def _prototypes() -> dict[str, str]:
    from confusable_homoglyphs.confusables import confusables_data  # a tenth of a second, which few processes need

    # The library lists each of Unicode's mappings in both directions, and wraps right-to-left letters in marks.
    alike = {
        text.strip("\u200e"): [each["c"].strip("\u200e") for each in others]
        for text, others in confusables_data.items()
    }

    def prominence(text: str) -> tuple[int, int, str]:
        return -len(alike[text]), -len(text), text

    return {text: min([text, *others], key=prominence) for text, others in alike.items() if len(text) == 1}


def _digest(text: str) -> str:
    return hashlib.blake2b(text.encode(), digest_size=16).hexdigest()
