"""Finding players by what an operator types."""

from django.db.models import Q

from players import names
from uno13_api.adminkit.searching import holding


def by_name(term: str) -> Q:
    """Players whose username or display name holds the term, in any case or Unicode form."""
    display = holding(names.tidy_display_name(term), "display_name")
    return Q(username_key__contains=names.username_key(term)) | display
