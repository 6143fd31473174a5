"""Changes to an account that its open matches follow at once: a vacation, and deletion."""

from datetime import datetime

from games.actions import messages
from games.change.transaction import changing
from games.models import Allowance, Seek
from games.queries.lists import invitation_records_of, open_matches_of
from games.queries.sandbox_time import now_for
from players.accounts import lifecycle, seeds, vacations
from players.models import Player


def set_vacation(*, player: Player, days: int, starts_at: datetime | None = None) -> Player:
    player = vacations.set_vacation(player=player, days=days, now=now_for(player), starts_at=starts_at)
    _visit_matches(player)
    return player


def delete_account(*, player: Player) -> None:
    lifecycle.anonymize(player)
    _visit_matches(player)
    messages.forget(player)
    seeds.discard(player)
    Seek.objects.filter(player=player).delete()
    invitation_records_of(player).delete()
    Allowance.objects.filter(player=player).delete()


def _visit_matches(player: Player) -> None:
    """Each match follows the change as it is locked. After a crash here, the sweep visits the rest."""
    for match_id in open_matches_of(player.id):
        with changing(match_id):
            pass
