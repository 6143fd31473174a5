"""Reading what an operator types or pastes into a search box."""

import re
import unicodedata
from uuid import UUID

from django.db.models import Q

_WHOLE_ID = re.compile(r"[0-9a-f]{8}(-[0-9a-f]{4}){3}-[0-9a-f]{12}", re.IGNORECASE)
_START_OF_ID = re.compile(r"(?:[a-z]+ )?([0-9a-f]{6,32})", re.IGNORECASE)  # also as titles have it: "Match 0b6f31aa"

NOTHING = Q(pk__in=[])


def holding(term: str, field: str) -> Q:
    """In any case or Unicode form. SQLite's LIKE ignores the case of ASCII letters only."""
    term = unicodedata.normalize("NFC", term)
    return Q(**{f"{field}__icontains": term} if term.isascii() else {f"{field}__iregex": re.escape(term)})


def by_id(term: str, field: str = "pk") -> Q:
    """A whole id, also inside a link, or its first six or more digits."""
    if whole := _WHOLE_ID.search(term):
        return Q(**{field: UUID(whole[0])})
    if start := _START_OF_ID.fullmatch(term.replace("-", "")):
        return Q(**{f"{field}__range": (UUID(start[1].ljust(32, "0")), UUID(start[1].ljust(32, "f")))})
    return NOTHING
