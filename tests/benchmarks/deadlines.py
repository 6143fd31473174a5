"""Timeouts among many running matches: a few while nothing else happens, then a crowd at the same moment."""

import time
from datetime import timedelta
from unittest import mock

from django.db import connection, transaction
from django.db.models import Count, Max
from django.utils import timezone

from games.models import Match, Move
from games.queries import exports
from players.models import Player
from tests.benchmarks import driver, population
from tests.benchmarks.measuring import print_table, server_meter, verdict
from tests.benchmarks.throughput import MOVES_EACH, Ours
from tests.support.services import wait_until

TARGET_LATE_SECONDS = 2
TURN_SECONDS = 590  # too short for a warning, and long enough that no second timeout comes
SECONDS_TO_PREPARE = 10


def run(stand):
    site = stand.large_site()
    ours = Ours(stand, site)
    print(f"{Match.objects.filter(status='active').count():,} running matches.")

    matches = 4 if stand.quick else driver.MATCHES
    ours.round(ours.web, matches // 4, MOVES_EACH)
    moves_a_second = ours.round(ours.web, matches, MOVES_EACH).rate

    late = _lateness_when_idle(2 if stand.quick else 20)
    print(f"Idle, {len(late)} timeouts came {min(late):.2f} to {max(late):.2f} s late,", end=" ")
    print(f"under {TARGET_LATE_SECONDS}: {verdict(max(late) < TARGET_LATE_SECONDS)}.\n")

    count, rows = 20 if stand.quick else 10_000, []
    for workers in (1, 2):
        if workers == 2:
            ours.celery.append(site.start("worker"))
        seconds, cpu = _crowd(stand, ours, count)
        rate = f"{count / seconds:,.0f} {verdict(count / seconds >= moves_a_second)}"
        rows.append([workers, f"{count:,}", f"{seconds:.1f}", rate, f"{1000 * cpu / count:.2f}"])
    against = f"a second, against {moves_a_second:,.0f} moves"
    print_table(["workers", "deadlines, each applied once", "seconds to the last", against, "CPU ms each"], rows)


def _lateness_when_idle(count):
    deadlines = {}
    for _ in range(count):
        match = population.played_match(range(2), entries=0, turn_seconds=2, max_timeouts=1, on_absence="resign")
        deadlines[match.id] = match.deadline
        time.sleep(0.23)  # so that they fall all over beat's second
    timeouts = Move.objects.filter(match__in=deadlines, type="timeout")
    wait_until(lambda: timeouts.count() == len(deadlines), what="the timeouts")
    return [(move.at - deadlines[move.match_id]).total_seconds() for move in timeouts]


def _crowd(stand, ours, count):
    """Returns the seconds from the deadline to the last timeout, and the CPU seconds used."""
    due = timezone.now() + timedelta(seconds=0 if stand.quick else SECONDS_TO_PREPARE)
    waiting = Match.objects.filter(due_at=due)
    with transaction.atomic():  # so that no worker finds the template before it is copied
        with mock.patch.object(timezone, "now", return_value=due - timedelta(seconds=TURN_SECONDS)):
            template = population.played_match(range(driver.SEATS), entries=0, turn_seconds=TURN_SECONDS)
        population.add_copies([template], count=count - 1, players=Player.objects.filter(is_staff=False).count())
        crowd = list(waiting.values_list("id", flat=True))
    if not stand.quick:
        with connection.cursor() as cursor:
            cursor.execute("CHECKPOINT")
        assert timezone.now() < due, "the matches were not ready in time"
        time.sleep((due - timezone.now()).total_seconds())

    with server_meter(stand, [process.popen for process in ours.celery]) as meter:
        give_up_at = time.monotonic() + 300
        while waiting.order_by("due_at").values("due_at")[:1] and time.monotonic() < give_up_at:
            time.sleep(0.5)

    entries = Move.objects.filter(match__in=crowd, version__gt=template.version)
    applied = entries.values("match", "type").annotate(times=Count("id")).values_list("type", "times")
    assert list(applied) == [("timeout", 1)] * count, set(applied)
    for match in Match.objects.filter(pk__in=crowd[:20]):
        exports.check_by_replay(match)
    return (entries.aggregate(last=Max("at"))["last"] - due).total_seconds(), meter.server_cpu
