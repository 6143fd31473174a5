import pytest
from django.db import connection

from games.actions import housekeeping, sweep
from games.models import Match, Move
from players.accounts import lifecycle
from players.models import Player
from tests.support.api import guest, sandbox, started

pytestmark = pytest.mark.django_db

HANDS = ("red-1 red-2 blue-3", "red-3 red-4 yellow-3")


def test_a_turn_passes_at_its_deadline_and_not_before(time):
    table = sandbox(*HANDS, clock={"turn_seconds": 60})
    assert time.passes_and_sweeps(seconds=59) == 0
    assert time.passes_and_sweeps(seconds=1) == 1
    assert [(entry["type"], entry["by"], entry["seat"]) for entry in table.log(after=2)] == [("timeout", "timeout", 0)]


def test_a_late_sweep_passes_one_turn_only(time):
    table = sandbox(*HANDS, clock={"turn_seconds": 60})
    time.passes(hours=1)
    assert (sweep.lag(), sweep.backlog()) == (3540, 1)
    sweep.sweep()
    assert (table.view()["version"], table.view()["partija"]["deadline"]) == (3, time.later(seconds=60))
    assert (sweep.lag(), sweep.backlog()) == (0, 0)


def test_a_late_move_stands_if_the_sweep_has_not_come(time):
    table = sandbox(*HANDS, clock={"turn_seconds": 60})
    time.passes(seconds=90)
    table.move(0, {"type": "play", "card": "red-1"})
    assert sweep.sweep() == 0


def test_a_match_that_fails_blocks_no_other_and_is_tried_again(time):
    broken = sandbox(*HANDS, clock={"turn_seconds": 60})
    time.passes(seconds=1)
    sound = sandbox(*HANDS, clock={"turn_seconds": 60})
    state = Match.objects.get(pk=broken.id).state
    with connection.cursor() as cursor:
        cursor.execute("UPDATE games_match SET state = '{}' WHERE seed = %s", [Match.objects.get(pk=broken.id).seed])

    time.passes_and_sweeps(seconds=60)
    assert sound.view()["version"] == 3
    assert Match.objects.values_list("failures", "last_error").get(pk=broken.id) == (1, "ValidationError")

    Match.objects.filter(pk=broken.id).update(state=state)
    assert time.passes_and_sweeps(seconds=1) == 0
    time.passes_and_sweeps(seconds=1)
    assert (broken.view()["version"], Match.objects.get(pk=broken.id).failures) == (3, 0)


def test_a_match_still_waiting_after_fourteen_days_is_cancelled(time):
    host = guest()
    match = host.create()
    assert time.passes_and_sweeps(days=13, hours=23) == 0
    time.passes_and_sweeps(hours=1)
    assert host.view(match["id"])["status"] == "cancelled"


def test_a_match_with_no_clock_is_abandoned_after_ninety_idle_days(time):
    table = sandbox(*HANDS, clock={"turn_seconds": None})
    time.passes_and_sweeps(days=89)
    table.move(0, "draw")
    assert time.passes_and_sweeps(days=89) == 0
    time.passes_and_sweeps(days=1)
    assert table.view()["status"] == "abandoned"


def test_the_sweep_finishes_a_deletion_that_a_crash_cut_short():
    anna, bob = guest(), guest()
    table = started(anna, bob)
    lifecycle.anonymize(anna.player)
    sweep.sweep()
    assert table.view(1)["result"]["winners"] == [1]
    assert not Player.objects.filter(matches_stale=True).exists()


def test_sandbox_matches_and_their_guests_are_deleted_after_a_day(time):
    old, real = sandbox(*HANDS), started(guest(), guest())
    old.seats[1].create()
    time.passes(hours=23)
    young = sandbox(*HANDS)
    time.passes(hours=2)
    housekeeping.clean_up()
    assert not Move.objects.filter(match=old.id).exists()
    old.seats[0].get("/me", 401)
    old.seats[1].get(f"/matches/{old.id}", 404)
    assert (young.view()["status"], real.view()["status"]) == ("active", "active")
