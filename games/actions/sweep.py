"""The work that time brings: timeouts, waiting bots, pauses and expiry. Any number of sweeps may run at once."""

import logging
import time
from datetime import timedelta
from uuid import UUID

from django.db import transaction
from django.db.models import Min, QuerySet
from django.utils import timezone

from games.actions import uptime
from games.change import absence, endings, outages, planning, profile_changes, store
from games.change.change import Change
from games.change.transaction import changing
from games.models import Match, Tournament
from games.queries import downtime
from games.queries.lists import open_matches_of
from games.table import clocks
from players.models import Player
from uno13_api.lib import metrics

logger = logging.getLogger(__name__)

LONGEST_RUN_SECONDS = 10  # then the next sweep takes over, so a worker can always stop soon
LONGEST_BACK_OFF_SECONDS = 600
GIVE_WAY_SECONDS = 0.2  # how long bots and orders may keep a timeout waiting


class _DowntimeWatch:
    """Reads once a second, and so also straight after a statement that hung through an outage."""

    def __init__(self) -> None:
        self._read_at, self._downtime = timezone.now(), downtime.read()

    def read(self) -> downtime.Downtime:
        if abs(timezone.now() - self._read_at) >= timedelta(seconds=1):
            self._read_at, self._downtime = timezone.now(), downtime.read()
        return self._downtime


def sweep() -> int:
    """Attend to every match that is due. Returns how many were."""
    stop_at = time.monotonic() + LONGEST_RUN_SECONDS
    uptime.beat("sweep")
    uptime.wake_some_matches()
    _wake_matches_of_changed_players()
    if not _due().exists():  # spares an idle SQLite its write lock
        return 0
    attended, watch = 0, _DowntimeWatch()
    look_for_timeouts_at = 0.0
    # With no web process nobody can move, so nobody's time may run out.
    while (now := time.monotonic()) < stop_at and not watch.read().web_is_silent:
        timeouts_only = now >= look_for_timeouts_at
        if _attend_to_next(watch, timeouts_only=timeouts_only):
            attended += 1
        elif timeouts_only:
            look_for_timeouts_at = now + GIVE_WAY_SECONDS
        else:
            break
    return attended


def attend(change: Change) -> None:
    """Do what is due in this match. Each time is checked again here, under the lock."""
    match, table, now = change.match, change.table, change.now
    profile_changes.follow_players(change)
    if match.status == "active" and table.ends_by and table.ends_by <= now:
        endings.end_on_time(change)
        return
    if planning.takes_the_turn(match) and not table.resting_until:
        return  # the plan moves as this change concludes, however late the sweep has come
    # A turn that orders have yet to be asked about does not time out: they go on as this change concludes.
    if match.deadline and match.deadline <= now and not table.resting_until:
        absence.time_out(change, by="timeout")
    elif table.turn and (warn_at := clocks.warn_at(table)) and warn_at <= now:
        table.turn.warned = True
        change.notify("time_low", table.occupants[table.turn.seat].player_id)
    elif (
        (table.resting_until or not table.automatic_at)
        and (expires_at := clocks.expires_at(match))
        and expires_at <= now
    ):
        endings.give_up(change, "never_started" if match.status == "waiting" else "idle", by="system")


def lag() -> float:
    """How many seconds the oldest due work has waited."""
    oldest = _due().aggregate(oldest=Min("due_at"))["oldest"]
    return (timezone.now() - oldest).total_seconds() if oldest else 0.0


def backlog() -> int:
    return _due().count()


def _due() -> QuerySet[Match]:
    return Match.objects.filter(due_at__lte=timezone.now())


def _attend_to_next(watch: _DowntimeWatch, *, timeouts_only: bool) -> bool:
    claimed = None
    try:
        with transaction.atomic():
            # Only the id is read here, so that a row which can't even be decoded is still known, and set aside.
            claimed = store.claim_due_match(timezone.now(), timeouts_only=timeouts_only)
            if claimed is None:
                return False
            with changing(claimed[0], savepoint=False) as change:
                assert change.match.due_at is not None
                metrics.SWEEP_LAG.observe((timezone.now() - change.match.due_at).total_seconds())
                outages.give_back(change, watch.read())
                attend(change)
    except Exception as error:
        if claimed is None:
            raise
        _back_off(*claimed, error)
    return True


def _back_off(match_id: UUID, failures: int, error: Exception) -> None:
    logger.error("The sweep failed on match %s", match_id, exc_info=error)
    wait = timedelta(seconds=min(2 ** min(failures + 1, 16), LONGEST_BACK_OFF_SECONDS))
    # Only the type is kept: an error's text can quote the row, and the admin shows this to staff.
    _due().filter(pk=match_id).update(
        failures=failures + 1, last_error=type(error).__qualname__, due_at=timezone.now() + wait
    )


def _wake_matches_of_changed_players() -> None:
    for player_id, revision in Player.objects.filter(matches_stale=True).values_list("pk", "revision")[:100]:
        for match_id in open_matches_of(player_id):
            now = timezone.now()
            Match.objects.filter(pk=match_id, due_at__gt=now).update(due_at=now)
        Tournament.objects.filter(organiser=player_id, status="waiting").update(due_at=timezone.now())
        # The flag stays if the player changed again meanwhile.
        Player.objects.filter(pk=player_id, revision=revision).update(matches_stale=False)
