"""The job that turns seeks into matches. Any number may run at once: each table is checked again under its locks."""

import logging
import time
from collections.abc import Sequence
from typing import cast
from uuid import UUID

import msgspec
from django.db import transaction
from django.utils import timezone

from games import engine
from games.actions import hostless, lobby
from games.engine.orders import Orders
from games.matchmaking import grouping
from games.matchmaking.paces import TERMS
from games.matchmaking.seeks import update_free
from games.models import Seek
from players.social import blocks

logger = logging.getLogger(__name__)

SEATING_SECONDS = 0.6  # of one pass: timeouts wait for the same worker, and the next pass seats the rest
NEW_RATING = 1000


def pair() -> int:
    """One pass. Returns how many matches it started."""
    now = timezone.now()
    waiting = Seek.objects.filter(status="waiting")
    wishes = waiting.values_list("pk", "player", "size", "pace", "preset", "player__rating", "bots_after", "created_at")
    if (overdue := waiting.filter(expires_at__lte=now)).exists():  # spares an idle SQLite its write lock
        update_free(overdue, status="expired")
    seekers = []
    for seek_id, player_id, size, pace, preset, rating, bots_after, created_at in wishes:
        waited = max(0, (now - created_at).total_seconds())
        takes_bots = bots_after is not None and waited >= bots_after
        rating = NEW_RATING if rating is None else rating
        seekers.append(grouping.Seeker(seek_id, player_id, size, pace, preset, rating, waited, takes_bots))
    if not seekers:
        return 0
    started, stop_at = 0, None
    for table in grouping.tables(seekers, blocks.pairs_among(waiting.values("player"))):
        # From the first table on, or a long queue would use the time up by being read, and so stay long.
        stop_at = stop_at or time.monotonic() + SEATING_SECONDS
        try:
            started += seat([each.seek_id for each in table], [each.player_id for each in table])
        except Exception:  # the tables behind this one must not wait for it
            logger.exception("Seating the seek %s failed", table[0].seek_id)
        if time.monotonic() > stop_at:
            break
    return started


@transaction.atomic
def seat(seek_ids: Sequence[UUID], player_ids: Sequence[UUID]) -> bool:
    """Starts their match, unless something has come between since the pass read them."""
    # A block, a deletion and a new match each need one of these locks; a cancellation needs a seek's.
    players = hostless.lock_players(player_ids)
    chosen = Seek.objects.filter(pk__in=seek_ids, status="waiting", expires_at__gt=timezone.now())
    seeks = list(chosen.select_for_update(no_key=True, skip_locked=True).order_by("created_at"))
    if len(seeks) < len(seek_ids) or blocks.among(player_ids):
        return False
    full = lobby.without_room(player_ids)
    if unable := [each for each in players.values() if not each.is_active or each.id in full]:
        Seek.objects.filter(pk__in=seek_ids, player__in=unable).update(status="cancelled")
        return False
    first = seeks[0]
    terms = TERMS[first.pace]
    setup = lobby.Setup(
        size=first.size,
        preset=first.preset,
        rules=engine.resolve_rules(cast("engine.Preset", first.preset), {}),
        clock=terms.clock,
        first_turn_seconds=terms.first_turn_seconds if len(seeks) > 1 else None,
        bots=["normal"] * (first.size - len(seeks)),
    )
    entrants = [
        hostless.Entrant(each.player_id, msgspec.convert(each.orders, Orders | None), each.luck) for each in seeks
    ]
    match = hostless.start_match(setup=setup, entrants=entrants, notice="matched" if first.pace == "daily" else None)
    Seek.objects.filter(pk__in=seek_ids).update(status="matched", match=match)
    return True
