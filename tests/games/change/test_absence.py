import pytest

from games.actions import interventions
from games.models import Match
from tests.support.api import sandbox
from uno13_api.http.problems import Problem

pytestmark = pytest.mark.django_db

HANDS = ("red-1 red-2 blue-3 blue-4", "green-3 green-4 yellow-3 yellow-4", "green-7 green-8 yellow-7 yellow-8")


def table_with(hands=HANDS, **clock):
    return sandbox(*hands, clock={"turn_seconds": 60, "max_timeouts": 1, **clock}, rules={"jump_in": False})


def statuses(table):
    return [seat["status"] for seat in table.view()["seats"]]


def draw_and_pass(table, *seats):
    for seat in seats:
        table.move(seat, "draw")
        reply = table.move(seat, "pass")
    return reply


def test_a_bot_stands_in_until_the_player_reclaims_the_seat():
    table = table_with()
    table.advance(60)
    assert statuses(table) == ["absent", "playing", "playing"]
    last = draw_and_pass(table, 1, 2)["moves"][-1]
    assert (last["seat"], last["by"]) == (0, "bot")
    back = table.seats[0].post(f"/matches/{table.id}/reclaim")
    assert back["seats"][0]["status"] == "playing"
    assert table.seats[0].post(f"/matches/{table.id}/reclaim")["version"] == back["version"]


def test_reclaiming_ahead_of_a_waiting_bot_starts_the_players_clock(time):
    table = table_with(bot_seconds=5)
    table.advance(60)
    assert draw_and_pass(table, 1, 2)["match"]["partija"]["deadline"] is None
    view = table.seats[0].post(f"/matches/{table.id}/reclaim")
    assert view["partija"]["deadline"] == time.later(seconds=120)
    table.advance(10)
    assert table.view()["version"] == view["version"]


def test_an_absent_seats_turns_keep_passing_until_its_player_moves(time):
    table = table_with(on_absence="keep_passing")
    table.advance(60)
    draw_and_pass(table, 1, 2)
    table.advance(60)
    assert table.log()[-1]["type"] == "timeout"
    deadline = draw_and_pass(table, 1, 2)["match"]["partija"]["deadline"]
    time.passes(seconds=30)
    view = table.move(0, "draw")["match"]
    assert (view["seats"][0]["status"], view["partija"]["deadline"]) == ("playing", deadline)


def test_a_move_in_person_restarts_the_count_of_timeouts():
    table = table_with(HANDS[:2], max_timeouts=2)
    table.advance(60)
    draw_and_pass(table, 1, 0, 1)
    table.advance(60)
    assert statuses(table) == ["playing", "playing"]
    draw_and_pass(table, 1)
    table.advance(60)
    assert statuses(table) == ["absent", "playing"]


def test_under_the_resign_policy_the_last_seat_wins():
    table = table_with(on_absence="resign")
    table.advance(3600)
    assert table.view()["result"] == {"winners": [2], "losers": [0, 1], "reason": "last_seat"}
    assert table.seats[0].post(f"/matches/{table.id}/reclaim", expect=409)["code"] == "match_not_active"


@pytest.mark.parametrize("policy", ["bot", "keep_passing"])
def test_a_match_whose_people_are_all_absent_is_abandoned(policy):
    table = table_with(on_absence=policy)
    table.advance(3600)
    view = table.view()
    assert (view["status"], view["result"], view["you"]["legal_moves"]) == ("abandoned", None, [])
    assert [view["partija"][field] for field in ("turn", "phase", "deadline")] == [None, None, None]
    assert Match.objects.get(pk=table.id).due_at is None


def test_an_operator_puts_a_bot_in_the_seat_on_turn():
    table = table_with()
    interventions.put_bot_in_seat(match_id=table.id, seat=0)
    assert [entry["by"] for entry in table.log(after=2)][:2] == ["admin", "bot"]
    with pytest.raises(Problem, match="move_not_allowed"):
        interventions.put_bot_in_seat(match_id=table.id, seat=0)


def test_a_forced_timeout_hits_only_the_turn_that_the_operator_saw():
    table = table_with(max_timeouts=3)
    interventions.force_timeout(match_id=table.id, turn_version=2)
    with pytest.raises(Problem, match="stale_version"):
        interventions.force_timeout(match_id=table.id, turn_version=2)
    assert [(entry["type"], entry["by"]) for entry in table.log(after=2)] == [("timeout", "admin")]
