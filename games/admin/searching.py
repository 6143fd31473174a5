"""Finding matches by what an operator is given: an id, a link, a join code or a name."""

from typing import Any
from uuid import UUID

from django.contrib import messages
from django.db.models import Q, QuerySet
from django.http import HttpRequest

from games.models import Match, Seat
from players import names
from players.admin.searching import by_name
from players.models import Player
from uno13_api.adminkit import searching

HELP = "A match's id, link or join code, or a player's name or id."
MOST_PLAYERS = 100


def players_for(request: HttpRequest, term: str) -> list[UUID]:
    """The player with exactly this username, or else those whose names hold the term."""
    found = Player.objects.filter(searching.by_id(term) | by_name(term))
    exact = Player.objects.filter(username_key=names.username_key(term)).values_list("pk", flat=True)
    ids = list(exact) or list(found.values_list("pk", flat=True)[: MOST_PLAYERS + 1])
    if len(ids) > MOST_PLAYERS:
        messages.warning(request, f"More than {MOST_PLAYERS} players fit, so some are left out. Type more of the name.")
    return ids[:MOST_PLAYERS]


def matches_for(request: HttpRequest, term: str) -> QuerySet[Any]:
    """Their ids. A union, because each half then has an index to itself."""
    code = "".join(term.rstrip("/").rpartition("/")[2].split()).replace("-", "").upper()
    direct = Match.objects.filter(searching.by_id(term) | Q(join_code=code)).values("pk")
    return direct.union(Seat.objects.filter(player__in=players_for(request, term)).values("match"), all=True)
