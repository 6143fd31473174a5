import pytest

from games.actions import interventions, sweep
from tests.support.api import guest, sandbox

pytestmark = pytest.mark.django_db

HANDS = ("red-1 red-2 blue-3 blue-4", "red-3 red-4 yellow-3 yellow-4")
RED_1, RED_3 = ({"type": "play", "card": card} for card in ("red-1", "red-3"))
NIGHT_IN_RIGA = {"time_zone": "Europe/Riga", "quiet_hours": {"start": "23:00", "end": "07:00"}}  # 21-05 UTC in winter


def deadline(table):
    return table.view()["partija"]["deadline"]


def seat(table, number):
    return table.view()["seats"][number]


def test_drawing_and_catching_keep_the_deadline_and_passing_begins_a_new_turn(time):
    table = sandbox("red-1 blue-2", HANDS[1], clock={"turn_seconds": 60})
    time.passes(seconds=10)
    table.move(0, RED_1)
    first = time.later(seconds=60)
    time.passes(seconds=10)
    table.move(1, "catch")
    table.move(1, "draw")
    assert deadline(table) == first
    table.move(1, "pass")
    assert deadline(table) == time.later(seconds=60)


def test_only_the_resignation_of_the_seat_on_turn_begins_a_new_turn(time):
    table = sandbox(*HANDS, "green-1", "green-2", clock={"turn_seconds": 60})
    first = deadline(table)
    time.passes(seconds=10)
    table.move(2, "resign")
    assert deadline(table) == first
    table.move(0, "resign")
    assert deadline(table) == time.later(seconds=60)


def test_the_bank_is_spent_only_once_a_turn_runs_over(time):
    table = sandbox(*HANDS, clock={"turn_seconds": 60, "bank_seconds": 100})
    assert deadline(table) == time.later(seconds=160)
    assert time.passes_and_sweeps(seconds=90) == 0
    table.move(0, RED_1)
    time.passes(seconds=59)
    table.move(1, RED_3)
    assert [seat(table, number)["bank_seconds"] for number in (0, 1)] == [70, 100]
    assert deadline(table) == time.later(seconds=130)
    time.passes_and_sweeps(seconds=130)
    assert (table.log()[-1]["type"], seat(table, 0)["bank_seconds"]) == ("timeout", 0)


def test_a_vacation_keeps_the_time_that_was_left(time):
    table = sandbox(*HANDS)
    anna = table.seats[0]
    time.passes(hours=20)
    assert anna.put("/me/vacation", {"days": 10}) == {"until": time.later(days=10), "days_left": 20, "booked": None}
    assert (seat(table, 0)["paused"], deadline(table)) == ("vacation", time.later(days=10, hours=4))
    time.passes_and_sweeps(days=3)
    assert anna.delete("/me/vacation", 200) == {"until": None, "days_left": 27, "booked": None}
    assert (seat(table, 0)["paused"], deadline(table)) == (None, time.later(hours=4))


def test_a_vacation_ends_by_itself(time):
    table = sandbox(*HANDS)
    table.seats[0].put("/me/vacation", {"days": 2})
    time.passes_and_sweeps(days=2)
    assert (seat(table, 0)["paused"], table.log()[-1]["type"]) == (None, "pause")
    time.passes_and_sweeps(days=1)
    assert table.log()[-1]["type"] == "timeout"


def test_a_vacation_does_not_save_a_turn_that_has_run_out(time):
    table = sandbox(*HANDS)
    time.passes(days=1, seconds=1)
    table.seats[0].put("/me/vacation", {"days": 2})
    sweep.sweep()
    assert table.view()["partija"]["turn"] == 1


def test_a_match_without_pauses_ignores_a_vacation(time):
    table = sandbox(*HANDS, clock={"pauses": False})
    table.seats[0].put("/me/vacation", {"days": 2})
    assert (seat(table, 0)["paused"], deadline(table)) == (None, time.later(days=1))


def test_there_are_thirty_vacation_days_in_any_year(time):
    anna = guest()
    anna.put("/me/vacation", {"days": 25})
    time.passes(days=20)
    assert anna.put("/me/vacation", {"days": 11}, 409)["code"] == "limit_reached"
    assert anna.get("/me/vacation") == {"until": time.later(days=5), "days_left": 5, "booked": None}
    anna.put("/me/vacation", {"days": 10})
    time.passes(days=345)
    assert anna.get("/me/vacation")["days_left"] == 0
    time.passes(days=7)
    assert anna.get("/me/vacation")["days_left"] == 7


def test_a_vacation_begun_by_mistake_costs_only_its_minutes(time):
    anna = guest()
    anna.put("/me/vacation", {"days": 5})
    time.passes(minutes=2)
    assert anna.delete("/me/vacation", 200)["days_left"] == 30
    assert anna.put("/me/vacation", {"days": 30}) == {
        "until": time.later(days=30, minutes=-2),
        "days_left": 0,
        "booked": None,
    }


def test_quiet_hours_stop_the_clock_and_the_view_says_why(time):
    table = sandbox(*HANDS, clock={"turn_seconds": 10 * 3600})
    table.seats[1].patch("/me", NIGHT_IN_RIGA)
    table.move(0, RED_1)
    expected = time.later(hours=18)
    time.passes_and_sweeps(hours=9)
    assert (seat(table, 1)["paused"], deadline(table)) == ("quiet_hours", expected)
    time.passes_and_sweeps(hours=8)
    assert (seat(table, 1)["paused"], deadline(table)) == (None, expected)
    time.passes_and_sweeps(hours=1)
    assert table.log()[-1]["type"] == "timeout"


def test_changing_zone_or_hours_gains_a_running_turn_nothing(time):
    table = sandbox(*HANDS, clock={"turn_seconds": 10 * 3600})
    table.seats[1].patch("/me", NIGHT_IN_RIGA)
    table.move(0, RED_1)
    expected = deadline(table)
    time.passes_and_sweeps(hours=16)
    table.seats[1].patch("/me", {"time_zone": "America/New_York"})
    sweep.sweep()
    assert deadline(table) == expected


def test_switching_zones_cannot_chain_two_nights(time):
    table = sandbox(*HANDS, clock={"turn_seconds": 3600, "bank_seconds": 0})
    table.seats[0].put("/me/vacation", {"days": 1})
    table.seats[1].patch("/me", NIGHT_IN_RIGA)
    time.passes_and_sweeps(hours=17)  # 05:00 UTC: Riga's night is just over, New York's has begun
    table.seats[1].patch("/me", {"time_zone": "America/New_York"})
    sweep.sweep()
    table.move(0, RED_1)
    assert deadline(table) == time.later(hours=1)


def test_an_extension_adds_to_the_deadline_or_to_now_if_that_has_passed(time):
    table = sandbox(*HANDS, clock={"turn_seconds": 60, "bank_seconds": 30})
    interventions.extend_deadline(match_id=table.id, seconds=100)
    assert deadline(table) == time.later(seconds=190)
    time.passes(hours=1)
    interventions.extend_deadline(match_id=table.id, seconds=100)
    assert (deadline(table), table.log()[-1]["by"]) == (time.later(seconds=100), "admin")
    table.move(0, {**RED_1, "version": 2})
