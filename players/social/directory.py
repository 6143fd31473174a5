"""Finding registered players by the beginning of a name."""

from django.db.models import QuerySet

from players import names
from players.models import NameWord, Player

SHORTEST_SEARCH = 2


def key_of(typed: str) -> str:
    return names.plain(typed).removeprefix("@")


def search(typed: str) -> QuerySet[Player]:
    found = NameWord.objects.filter(word__startswith=key_of(typed)).values("player")
    return Player.objects.filter(id__in=found, suspended=False)
