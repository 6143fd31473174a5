"""Changing what stands between two players."""

from django.utils.translation import gettext as _

from players.models import Player
from uno13_api.http.problems import Problem, invalid


def lock_pair(player: Player, other: Player) -> None:
    """In the order of their ids, so that two who act on each other at once take turns, and neither is being deleted."""
    if player.id == other.id:
        raise invalid({"player": [_("Choose a player other than yourself.")]})
    rows = Player.objects.select_for_update(no_key=True).filter(id__in=(player.id, other.id)).order_by("id")
    deleted = dict(rows.values_list("id", "deleted_at"))
    if deleted.get(player.id, True):
        raise Problem("unauthenticated")
    if deleted.get(other.id, True):
        raise Problem("not_found")
