import pytest

from games.actions import sweep
from games.change import autoplay
from tests.support.api import guest, sandbox, started

pytestmark = pytest.mark.django_db

RED_1 = {"type": "play", "card": "red-1"}


def order(table, seat, expect=200, **orders):
    return table.seats[seat].put(f"/matches/{table.id}/orders", orders, expect)


def test_orders_are_off_private_and_make_no_version():
    table = sandbox("red-1 blue-2 blue-3", "yellow-2 yellow-3")
    path = f"/matches/{table.id}/orders"
    off = table.seats[1].get(path)
    assert not any(value for name, value in off.items() if name != "draw4")
    assert order(table, 1, forced=True) == off | {"forced": True} == table.seats[1].get(path)
    assert (table.seats[0].get(path), table.view()["version"]) == (off, 2)
    assert order(table, 1, catch=True) == off | {"catch": True}


def test_a_seat_takes_the_profiles_orders_unless_it_is_given_others():
    anna = guest()
    anna.patch("/me", {"orders": {"forced": True}})
    by_default, given = anna.create(), anna.create(orders={"catch": True})
    assert anna.get(f"/matches/{by_default['id']}/orders")["forced"] is True
    assert anna.get(f"/matches/{given['id']}/orders")["forced"] is False


def test_an_orders_move_comes_in_the_reply_and_reads_as_the_players_to_others():
    table = sandbox("red-1 blue-2 blue-3", "yellow-2 yellow-3", draw_pile=["green-9"])
    order(table, 1, forced=True)
    reply = table.move(0, RED_1)
    assert [(entry["type"], entry["by"]) for entry in reply["moves"]] == [
        ("play", "player"),
        ("draw", "player"),
        ("pass", "player"),
    ]
    assert [entry["by"] for entry in table.log(1, after=2)] == ["player", "order", "order"]


def test_orders_set_on_ones_own_turn_act_at_once():
    table = sandbox("red-1 blue-2", "yellow-2 yellow-3")
    order(table, 0, only_card=True, call_uno=True)
    partija = table.view()["partija"]
    assert (partija["top"], partija["exposed"]) == ("red-1", None)


@pytest.mark.parametrize(("call_uno", "cards"), [(True, 1), (False, 3)])
def test_the_call_rides_on_a_play_made_in_person_ahead_of_any_catch(call_uno, cards):
    table = sandbox("red-1 blue-2", "yellow-2 yellow-3")
    order(table, 0, call_uno=call_uno)
    order(table, 1, catch=True)
    assert table.move(0, RED_1)["match"]["seats"][0]["card_count"] == cards


def test_a_premove_is_made_once_and_its_retry_is_stale():
    table = sandbox("red-1 red-2 blue-3", "red-7 red-7 yellow-3", rules={"jump_in": False})
    premoves = [{"card": "yellow-3"}, {"type": "play", "card": "red-7"}]
    assert order(table, 1, 400, premoves=premoves)["errors"].keys() == {"version"}
    assert len(order(table, 1, premoves=premoves, version=2)["premoves"]) == 2
    assert table.move(0, RED_1)["match"]["partija"]["top"] == "red-7"
    assert table.seats[1].get(f"/matches/{table.id}/orders")["premoves"] == []
    problem = order(table, 1, 409, premoves=premoves, version=2)
    assert (problem["code"], problem["version"]) == ("stale_version", 4)


def test_a_premove_does_not_outlive_its_partija():
    table = sandbox("red-1", "wild yellow-3", "blue-1", dealer=0)
    order(table, 1, premoves=[{"card": "wild", "color": "red"}], version=2)
    assert table.move(0, RED_1)["match"]["partija"]["turn"] == 2
    assert table.seats[1].get(f"/matches/{table.id}/orders")["premoves"] == []


def test_a_malformed_premove_is_named():
    table = sandbox("red-1 blue-2", "wild yellow-3")
    assert order(table, 1, 400, premoves=[RED_1, {"card": "wild"}], version=2)["errors"].keys() == {"premoves.1.color"}


def test_orders_never_count_as_being_present():
    table = sandbox(
        "blue-7 blue-8",
        "red-1 red-2 red-3",
        "yellow-3 yellow-4",
        draw_pile=["red-9", "green-7", "green-8", "green-6"],
        clock={"turn_seconds": 60, "max_timeouts": 2, "on_absence": "keep_passing"},
    )
    table.advance(60)
    table.move(1, RED_1 | {"uno": True})
    order(table, 2, forced=True)
    order(table, 0, only_card=True)
    assert table.log()[-1]["by"] == "order"
    order(table, 0)
    table.move(1, {"type": "play", "card": "red-2", "uno": True})
    table.advance(60)
    assert table.view()["seats"][0]["status"] == "absent"


def test_bots_answer_within_the_request():
    table = started(guest(), bots=["easy", "normal", "hard"], rules={"max_partijas": 1})
    assert table.view()["status"] == "finished" or table.view()["partija"]["turn"] == 0
    assert table.play_on()["status"] == "finished"
    assert {entry["seat"] for entry in table.log() if entry["by"] == "bot"} <= {1, 2, 3}
    assert any(entry["by"] == "bot" for entry in table.log())


def until_a_bot_is_on_turn(table):
    while (view := table.view())["partija"]["turn"] == 0:
        table.move(0, view["you"]["legal_moves"][-1])
    return view


def test_bots_wait_their_seconds_and_are_never_timed_out(time):
    table = started(guest(), bots=["easy"], clock={"turn_seconds": 2, "bot_seconds": 5})
    view = until_a_bot_is_on_turn(table)
    assert view["partija"]["deadline"] is None
    assert time.passes_and_sweeps(seconds=4) == 0
    time.passes_and_sweeps(seconds=1)
    assert [entry["by"] for entry in table.log(after=view["version"])] == ["bot"]


def test_a_requests_automatic_moves_are_bounded_and_the_sweep_makes_the_rest(monkeypatch):
    monkeypatch.setattr(autoplay, "MOST_IN_ONE_CHANGE", 1)
    table = sandbox("red-1 red-2 blue-3", "yellow-2 yellow-3", draw_pile=["green-9"])
    order(table, 1, forced=True)
    assert [entry["type"] for entry in table.move(0, RED_1)["moves"]] == ["play", "draw"]
    sweep.sweep()
    assert [entry["type"] for entry in table.log(after=4)] == ["pass"]


def test_a_partial_change_keeps_the_other_orders_and_acts_at_once():
    table = sandbox("red-1 red-2 red-3", "blue-1 blue-2")
    anna, bruno = table.seats
    path = f"/matches/{table.id}/orders"
    before = bruno.put(path, {"call_uno": True, "premoves": [{"card": "blue-1"}], "version": table.view()["version"]})
    assert bruno.patch(path, {"draw4": "accept"}) == bruno.get(path) == before | {"draw4": "accept"}
    assert list(bruno.patch(path, {"premoves": []}, 400)["errors"]) == ["premoves"]

    stuck = sandbox("blue-1 blue-2", "green-1 green-2", draw_pile=["yellow-1"])
    stuck.seats[0].patch(f"/matches/{stuck.id}/orders", {"forced": True})
    assert stuck.view()["partija"]["turn"] == 1

    table.move(0, "resign")
    assert anna.patch(path, {"catch": True}, 409)["code"] == "match_not_active"
