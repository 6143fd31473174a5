"""Finding registered players by the beginning of a name."""

import sys

from django.db.models import Exists, OuterRef, QuerySet

from players import names
from players.models import NameWord

SHORTEST_SEARCH = 2


def key_of(typed: str) -> str:
    return names.plain(typed).removeprefix("@")


def search(typed: str) -> QuerySet[NameWord]:
    """The first fitting word of each player. Sorted by word and player, a page is read straight from an index."""
    key = key_of(typed)
    earlier = NameWord.objects.filter(player=OuterRef("player"), word__gte=key, word__lt=OuterRef("word"))
    fitting = NameWord.objects.filter(~Exists(earlier), word__gte=key, word__lt=key + chr(sys.maxunicode))
    return fitting.filter(player__suspended=False).select_related("player")
