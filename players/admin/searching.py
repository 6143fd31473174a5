"""Finding players by what an operator types."""

import re

from django.db.models import Q

from players import names


def by_name(term: str) -> Q:
    """Players whose username or display name holds the term, in any case or Unicode form."""
    shown = names.tidy_display_name(term)
    # SQLite's LIKE ignores the case of ASCII letters only.
    display = Q(display_name__icontains=shown) if shown.isascii() else Q(display_name__iregex=re.escape(shown))
    return Q(username_key__contains=names.username_key(term)) | display
