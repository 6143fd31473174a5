"""What a tournament does by itself: it starts, pairs and deals its rounds, and ends. Many jobs may run at once.

Each step is one transaction under the tournament's lock, and is chosen from what is stored. So a step that was cut off
is taken again, and none is taken twice.
"""

import logging
import time
from collections.abc import Iterator
from contextlib import contextmanager
from datetime import datetime, timedelta
from uuid import UUID

from django.db import transaction
from django.db.models import Q
from django.utils import timezone

from games.engine import MIN_SEATS
from games.models import Pairing, Tournament
from games.notices import outbox
from games.tournaments import drawing, tables
from players.models import Player
from uno13_api.http.problems import Problem

logger = logging.getLogger(__name__)

LONGEST_RUN_SECONDS = 1  # timeouts wait for the same worker; the next run goes on
BACK_OFF = timedelta(minutes=1)


@contextmanager
def locked(tournament_id: UUID) -> Iterator[Tournament]:
    """What the block sets on the tournament is saved, but for its schedule."""
    with transaction.atomic():
        tournament = (
            Tournament.objects.select_for_update(no_key=True).defer("schedule").filter(pk=tournament_id).first()
        )
        if tournament is None:
            raise Problem("not_found")
        yield tournament
        tournament.save(update_fields=["status", "players", "round", "due_at", "last_error", "started_at", "ended_at"])


def tend_due() -> None:
    """The job."""
    stop_at, now = time.monotonic() + LONGEST_RUN_SECONDS, timezone.now()
    with_news = Q(pk__in=Pairing.objects.filter(just_ended=True).values("tournament"), last_error="")
    # In no fixed order, so that a large round that is being dealt holds up no other tournament for long.
    for tournament_id in list(
        Tournament.objects.filter(Q(due_at__lte=now) | with_news).order_by("?").values_list("pk", flat=True)
    ):
        if time.monotonic() < stop_at:
            tend(tournament_id, stop_at)


def tend(tournament_id: UUID, stop_at: float | None = None) -> None:
    """Take the steps that are due, for as long as there is time. A failure is noted, and tried again later."""
    stop_at = stop_at or time.monotonic() + LONGEST_RUN_SECONDS
    try:
        more = tables.clear(tournament_id, stop_at)
        while more and time.monotonic() < stop_at:
            with locked(tournament_id) as tournament:
                tournament.last_error, tournament.due_at = "", timezone.now()
                more = _step(tournament, tournament.due_at)
    except Exception as error:
        logger.exception("Tending the tournament %s failed", tournament_id)
        failing = Tournament.objects.filter(pk=tournament_id)
        failing.update(last_error=type(error).__qualname__, due_at=timezone.now() + BACK_OFF)


def begin(tournament: Tournament, now: datetime) -> None:
    tournament.status, tournament.started_at, tournament.due_at = "active", now, now


def end(tournament: Tournament, now: datetime, *, cancelled: bool = False) -> None:
    # It stays due, so that a cancelled tournament's tables are cleared.
    tournament.status, tournament.ended_at, tournament.due_at = "cancelled" if cancelled else "finished", now, now
    told = Player.objects.filter(pk__in=tournament.entrants.filter(withdrawn=False).values("player"))
    outbox.tell("tournament_over", list(told), tournament_id=tournament.id)


def drop_those_gone(tournament: Tournament) -> None:
    """Suspended and deleted players are withdrawn."""
    gone = Q(player__suspended=True) | Q(player__deleted_at__isnull=False)
    tournament.players -= tournament.entrants.filter(gone, withdrawn=False).update(withdrawn=True)


def starts_by(tournament: Tournament) -> datetime:
    return tournament.starts_at or tournament.created_at + timedelta(days=14)


def next_round_at(tournament: Tournament) -> datetime:
    """The earliest that the next round may start."""
    assert tournament.started_at is not None
    return tournament.started_at + timedelta(seconds=(tournament.round_every or 0) * tournament.round)


def _step(tournament: Tournament, now: datetime) -> bool:
    """Take one step; or, with none to take, say when to look again, and return False."""
    # Before the tables are read: one that ends from here on flags the tournament anew.
    tournament.pairings.filter(just_ended=True).update(just_ended=False)
    if tournament.status == "waiting":
        return _start_if_due(tournament, now)
    if tournament.status != "active":
        tournament.due_at = now if tables.left_to_clear(tournament) else None
        return False
    unfinished = tournament.pairings.filter(points__isnull=True)
    if undealt := unfinished.filter(match=None).order_by("round", "number").first():
        tables.deal(tournament, undealt)
        return True
    playing, rounds_left = unfinished.exists(), tournament.round < tournament.rounds
    if rounds_left and (tournament.format == "league" or not playing):
        _drop_the_idle(tournament)
        drop_those_gone(tournament)
        if tournament.players >= MIN_SEATS:
            tournament.due_at = max(now, next_round_at(tournament))
            if tournament.due_at == now:
                drawing.pair_next_round(tournament)
            return tournament.due_at == now
    if not playing:
        end(tournament, now)
        return True
    tournament.due_at = now if tables.left_to_clear(tournament) else None
    return False


def _start_if_due(tournament: Tournament, now: datetime) -> bool:
    if tournament.is_orphaned:
        end(tournament, now, cancelled=True)
        return True
    is_full = tournament.starts_at is None and tournament.players == tournament.max_players
    if now < starts_by(tournament) and not is_full:
        tournament.due_at = starts_by(tournament)
        return False
    drop_those_gone(tournament)
    if tournament.players >= MIN_SEATS:
        begin(tournament, now)
    elif now >= starts_by(tournament):
        end(tournament, now, cancelled=True)
    return True


def _drop_the_idle(tournament: Tournament) -> None:
    if tournament.format == "swiss":
        played = tournament.pairings.filter(round=tournament.round).exclude(idle=[])
        idle = [player for players in played.values_list("idle", flat=True) for player in players]
        tournament.players -= tournament.entrants.filter(player__in=idle, withdrawn=False).update(withdrawn=True)
        played.update(idle=[])  # or one who joins again would be withdrawn again
