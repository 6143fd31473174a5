from typing import get_args

import pytest

from games import engine
from games.models import Match
from players.models import Player
from tests.support.api import Caller, guest, sandbox, sandbox_from

pytestmark = pytest.mark.django_db

POSITION = {"hands": [["red-1"], ["blue-1"]], "top": "red-5"}


def test_the_sandbox_is_not_found_unless_it_is_turned_on(settings):
    table = sandbox("red-1", "blue-1")
    settings.UNO13_SANDBOX = False
    Caller().get("/sandbox/scenarios", 404)
    Caller().post("/sandbox/matches", POSITION, 404)
    Caller().post(f"/sandbox/matches/{table.id}/advance", {"seconds": 1}, 404)


def test_every_listed_scenario_starts_with_a_move_for_seat_0():
    listed = Caller().get("/sandbox/scenarios")["results"]
    assert {*get_args(engine.Phase), *engine.Rules.__struct_fields__, "last_seat"} <= {each["name"] for each in listed}
    for scenario in listed:
        view = sandbox_from({"scenario": scenario["name"]}).view()
        assert view["you"]["legal_moves"] or scenario["plan"], scenario["name"]
        if scenario["name"] in get_args(engine.Phase):
            assert view["partija"]["phase"] == scenario["name"]


@pytest.mark.parametrize("reason", ["target", "max_partijas"])
def test_an_ending_scenario_ends_as_it_is_named(reason):
    assert sandbox_from({"scenario": reason}).play_on(moves=1)["result"]["reason"] == reason


@pytest.mark.parametrize(
    ("change", "path"),
    [
        ({"hands": [["red-0"], ["red-0"]]}, "hands.1"),
        ({"hands": [["red-1"], []]}, "hands.1"),
        ({"hands": [["red-1"]]}, "hands"),
        ({"hands": [["red-1"], ["pink-1"]]}, "hands.1.0"),
        ({"top": "wild"}, "color"),
        ({"turn": 2}, "turn"),
        ({"direction": 0}, "direction"),
        ({"scores": [1]}, "scores"),
        ({"scores": [0, 100], "rules": {"target": 100}}, "scores"),
        ({"top": "wild-draw4", "opening": True, "rest": "out", "preset": "classic"}, "top"),
    ],
)
def test_an_impossible_position_is_named_and_makes_nothing(change, path):
    assert list(Caller().post("/sandbox/matches", POSITION | change, 400)["errors"]) == [path]
    assert (Match.objects.count(), Player.objects.count()) == (0, 0)


def test_advancing_makes_each_due_thing_happen_at_its_own_time(time):
    table, other = (sandbox("red-1", "blue-1", clock={"turn_seconds": 60}) for _ in range(2))
    table.advance(59)
    assert table.view()["version"] == 2
    assert table.advance(71) == {"version": 4, "server_time": time.later(seconds=130)}
    assert [entry["at"] for entry in table.log(after=2)] == [time.later(seconds=60), time.later(seconds=120)]
    assert time.passes_and_sweeps(seconds=49) == 0
    assert time.passes_and_sweeps(seconds=1) == 1
    assert other.view()["version"] == 2


def test_a_real_match_cannot_be_advanced():
    Caller().post(f"/sandbox/matches/{guest().create()['id']}/advance", {"seconds": 1}, 404)


def test_a_vacation_begins_and_ends_by_the_advanced_time(time):
    table = sandbox("red-1", "blue-1", clock={"turn_seconds": 10 * 86400})
    anna = table.seats[0]
    table.advance(5 * 86400)

    assert anna.put("/me/vacation", {"days": 2})["until"] == time.later(days=7)
    view = table.view()
    assert (view["seats"][0]["paused"], view["partija"]["deadline"]) == ("vacation", time.later(days=12))
    table.advance(3 * 86400)
    assert table.view()["seats"][0]["paused"] is None
    assert anna.get("/me/vacation") == {"until": None, "days_left": 28, "booked": None}
