"""Matches that nobody hosts: the server seats the players and deals at once, as for a quick match."""

from collections.abc import Iterable, Sequence
from typing import NamedTuple
from uuid import UUID

from django.db import transaction

from games.actions.lobby import Setup, new_match
from games.change import play, seating
from games.change.transaction import creating
from games.engine.orders import Orders
from games.models import Match
from players.models import NoticeKind, Player


class Entrant(NamedTuple):
    player_id: UUID
    orders: Orders | None = None  # None takes the profile's
    luck: str | None = None


@transaction.atomic
def start_match(*, setup: Setup, entrants: Sequence[Entrant], notice: NoticeKind | None = None) -> Match:
    """Seats the entrants in this order, and then the setup's bots. Blocks and limits are the caller's to mind.

    A caller that starts several matches in one transaction first locks all their players with `lock_players`.
    """
    players = lock_players(entrant.player_id for entrant in entrants)
    match = new_match(None, setup)
    with creating(match) as change:
        events = []
        for player_id, orders, luck in entrants:
            events += seating.seat_player(change, players[player_id], orders=orders, luck=luck)
            if players[player_id].deleted_at:  # the match has yet to follow that, and then resigns the seat
                change.table.revisions[player_id] -= 1
        events += [seating.seat_bot(change, level) for level in setup.bots]
        change.record("create", events, by="system")
        play.deal(change, by="system")
        if notice:
            for player_id in players:
                change.notify(notice, player_id)
    return match


def lock_players(ids: Iterable[UUID]) -> dict[UUID, Player]:
    """In the order of their ids, as everywhere, so that two transactions can't wait for each other."""
    locked = Player.objects.select_for_update(no_key=True, of=("self",)).filter(pk__in=list(ids)).order_by("pk")
    return {player.id: player for player in locked}
