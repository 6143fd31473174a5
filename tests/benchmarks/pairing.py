"""Passes over a long queue of seeks: one in which nobody suits anybody, and one in which everybody does."""

import time
from datetime import timedelta

from django.db import connection
from django.utils import timezone

from games.matchmaking import pairing
from games.models import Seat, Seek
from players.models import Player
from tests.benchmarks import population
from tests.benchmarks.measuring import print_table, spread, verdict

TARGET_SECONDS = 1
PASSES = 10


def run(stand):
    stand.site()
    count, rows = stand.scaled(10_000), []
    population.add_players(count)
    week_on = timezone.now() + timedelta(days=7)
    Seek.objects.bulk_create(
        Seek(
            player_id=population.player_id(number),
            size=2 + number % 3,
            pace="daily",
            preset="uno13",
            expires_at=week_on,
        )
        for number in range(count)
    )
    for queue, rating in (("ratings too far apart", "1000 * substr(username, 7)::int"), ("all can be paired", "1000")):
        with connection.cursor() as cursor:
            cursor.execute(f"UPDATE {Player._meta.db_table} SET rating = {rating}")
            cursor.execute("ANALYZE")
        seconds, tables = zip(*(_timed_pass() for _ in range(stand.scaled(PASSES))), strict=True)
        rows.append(
            [f"{count:,}", queue, f"{spread(seconds, 2)} {verdict(max(seconds) < TARGET_SECONDS)}", spread(tables)]
        )
    assert Seek.objects.filter(status="matched").count() == Seat.objects.count() > 0
    print_table(["seeks", "queue", f"seconds a pass, under {TARGET_SECONDS}", "matches started a pass"], rows)


def _timed_pass():
    started = time.perf_counter()
    tables = pairing.pair()
    return time.perf_counter() - started, tables
