import psycopg
import pytest
from django.db import connection
from django.test.utils import CaptureQueriesContext

from games.actions import moves
from games.models import Match
from games.queries.exports import check_by_replay
from tests.support.api import guest, registered, sandbox, started

pytestmark = pytest.mark.django_db

RED_1 = {"type": "play", "card": "red-1"}


@pytest.fixture
def table():
    return sandbox("red-1 wild blue-2", "red-3 yellow-2 yellow-3", "green-4 green-6")


def test_a_match_of_several_partijas_is_played_to_its_end():
    table = started(registered(), registered(), registered(), rules={"max_partijas": 3, "target": 9999, "hand_size": 3})
    view = table.play_on()
    assert (view["status"], view["result"]["reason"]) == ("finished", "max_partijas")
    assert [view["partija"][field] for field in ("number", "turn", "phase", "deadline")] == [3, None, None, None]
    partijas = table.seats[0].get(f"/matches/{table.id}/partijas")["results"]
    assert [(each["number"], each["status"]) for each in partijas] == [(number, "finished") for number in (1, 2, 3)]
    assert [sum(points) for points in zip(*(each["points"] for each in partijas), strict=True)] == [
        seat["score"] for seat in view["seats"]
    ]
    assert [entry["version"] for entry in table.log()] == list(range(1, view["version"] + 1))
    check_by_replay(Match.objects.get(pk=table.id))


def test_a_partija_shows_no_hands_until_it_is_finished(table):
    path = f"/matches/{table.id}/partijas"
    running = {"number": 1, "dealer": 2, "status": "active", "winner": None, "points": None, "hands": None}
    assert table.seats[0].get(f"{path}/1") == running
    for missing in (0, 2, 10**30):
        table.seats[0].get(f"{path}/{missing}", 404)
    table.move(1, "resign")
    table.move(2, "resign")
    assert table.seats[0].get(f"{path}/1") == running | {"status": "unfinished"}


def test_a_move_is_read_in_any_case_and_its_reply_is_an_update(table):
    reply = table.move(0, {"type": " PLAY", "card": "Wild ", "color": "BLUE"})
    assert (reply["move_version"], reply["match"]["version"], reply["match"]["partija"]["color"]) == (3, 3, "blue")
    (entry,) = reply["moves"]
    assert [entry[field] for field in ("version", "partija", "seat", "type", "by")] == [3, 1, 0, "play", "player"]


def test_a_reply_holds_the_entries_after_the_version_sent():
    table = sandbox("red-1 blue-2", "red-3 yellow-2 yellow-3")
    seen = table.move(0, RED_1)["move_version"]
    table.move(0, "call_uno")
    reply = table.move(1, {"type": "draw", "version": seen})
    assert [entry["type"] for entry in reply["moves"]] == ["call_uno", "draw"]


def test_a_reply_to_a_client_far_behind_holds_only_the_newest_entries(table, monkeypatch):
    monkeypatch.setattr(moves, "MOST_ENTRIES_BEHIND", 1)
    table.move(0, "draw")
    assert [entry["version"] for entry in table.move(2, {"type": "resign", "version": 0})["moves"]] == [3, 4]


@pytest.mark.parametrize(("seat", "move"), [(0, "draw"), (2, "resign")])
def test_a_turn_move_is_stale_after_another_or_a_resignation(table, seat, move):
    table.move(seat, move)
    problem = table.move(0, {**RED_1, "version": 2}, 409)
    assert (problem["code"], problem["version"]) == ("stale_version", 3)


def test_a_version_that_the_match_never_had_is_stale(table):
    assert table.move(0, {**RED_1, "version": 99}, 409)["code"] == "stale_version"


def test_refusals_come_in_their_order(table):
    def code(seat, move):
        return table.move(seat, move, expect=None).json()["code"]

    table.move(0, "draw")
    assert code(1, {"type": "play", "card": "wild", "version": 2}) == "invalid"
    assert code(1, {"type": "play", "card": "red-9", "version": 2}) == "stale_version"
    assert code(1, {"type": "play", "card": "red-9"}) == "not_your_turn"
    assert code(1, {"type": "catch", "version": 2}) == "move_not_allowed"
    assert code(0, "accept") == "move_not_allowed"
    table.move(2, "resign")
    assert code(2, {"type": "draw", "version": 2}) == "not_seated"
    table.move(1, "resign")
    assert code(2, {"type": "draw", "version": 2}) == "match_not_active"
    assert code(0, {"type": "play", "card": "red-1", "color": "red"}) == "invalid"


def test_nobody_moves_in_a_match_that_waits():
    host = guest()
    problem = host.move(host.create()["id"], "draw", 409)
    assert (problem["code"], problem["version"]) == ("match_not_active", 1)


@pytest.mark.parametrize(
    ("move", "path"),
    [
        ({}, "type"),
        ({"type": "timeout"}, "type"),
        ({"type": "play"}, "card"),
        ({"type": "play", "card": "red-10"}, "card"),
        ({"type": "play", "card": ["red-1"]}, "card"),
        ({**RED_1, "color": "red"}, "color"),
        ({**RED_1, "target": 1}, "target"),
        ({**RED_1, "uno": "yes"}, "uno"),
        ({**RED_1, "version": 2**70}, "version"),
        ({"type": "draw", "card": "red-1"}, "card"),
    ],
)
def test_a_malformed_move_is_named_and_changes_nothing(table, move, path):
    problem = table.move(0, move, 400)
    assert (problem["code"], list(problem["errors"])) == ("invalid", [path])
    assert table.view()["version"] == 2


def test_a_repeat_changes_nothing_and_is_brought_up_to_date(table):
    first = table.move(0, {**RED_1, "version": 2}, key="k")
    table.move(1, "draw", key="k")
    again = table.move(0, {"version": 2, "card": "RED-1", "type": "play"}, key="k")
    assert (again["move_version"], again["match"]["version"]) == (first["move_version"], 4)
    assert [entry["version"] for entry in again["moves"]] == [3, 4]
    assert table.move(0, "draw", 422, key="k")["code"] == "idempotency_mismatch"


@pytest.mark.parametrize("move", [{"type": "draw"}, {"type": "play", "card": "blue-9"}], ids=["legal", "refused"])
def test_a_key_used_again_at_the_latest_version_is_refused_and_changes_nothing(transactional_db, table, move):
    table.move(0, {**RED_1, "version": 2}, key="k")
    table.move(1, {"type": "play", "card": "red-3"})
    table.move(2, "draw")
    if (view := table.view(0))["partija"]["turn"] == 2:
        table.move(2, "pass")
        view = table.view(0)
    assert table.move(0, {**move, "version": view["version"]}, 422, key="k")["code"] == "idempotency_mismatch"
    assert (view["partija"]["turn"], table.view(0)["tag"]) == (0, view["tag"])


def test_a_repeat_that_names_the_latest_version_is_still_a_repeat(transactional_db, table):
    ahead = {"type": "resign", "version": 3}
    assert [table.move(2, ahead, key="k")["move_version"] for _ in range(2)] == [3, 3]
    assert table.view()["version"] == 3


def test_a_repeat_is_answered_after_the_match_has_ended():
    table = sandbox("red-1", "blue-2", rules={"max_partijas": 1})
    first = table.move(0, RED_1, key="last")
    again = table.move(0, RED_1, key="last")
    assert (again["match"]["status"], again["moves"]) == ("finished", first["moves"])


def test_a_refusal_does_not_use_up_its_key(table):
    table.move(1, "draw", 409, key="k")
    table.move(0, RED_1)
    assert table.move(1, "draw", key="k")["move_version"] == 4


def test_the_etag_holds_until_the_view_changes(table, time):
    path, anna = f"/matches/{table.id}", table.seats[0]
    headers = anna.call("GET", path).headers
    etag = headers["ETag"]
    assert (etag[:3], headers["Cache-Control"]) == ('W/"', "no-store")
    time.passes(seconds=5)
    assert anna.get(path, 304, headers={"If-None-Match": f'"other", {etag}'}) is None
    table.seats[1].get(path, 200, headers={"If-None-Match": etag})
    table.move(0, "draw")
    anna.get(path, 200, headers={"If-None-Match": etag})


def test_the_log_is_paged(table):
    table.move(0, "draw")
    page = table.seats[1].get(f"/matches/{table.id}/moves/?after=1&limit=1")
    assert [entry["version"] for entry in page["results"]] == [2]
    page = table.seats[1].get(page["next"])
    assert (page["results"][0]["events"][0], page["next"]) == ({"type": "drew", "seat": 0, "count": 1}, None)
    version = table.view()["version"]
    assert table.log(after=version) == []
    for ahead in (version + 1, 2**31 - 1):
        refusal = table.seats[1].get(f"/matches/{table.id}/moves?after={ahead}", 409)
        assert (refusal["code"], refusal["version"]) == ("stale_version", version)


def test_moves_are_rate_limited_by_player(table, rate_limits):
    rate_limits(moves="1/minute")
    table.move(0, RED_1)
    assert table.move(0, "resign", 429)["code"] == "rate_limited"
    table.move(1, "draw")


@pytest.mark.services
def test_an_ordinary_move_takes_four_statements_in_three_round_trips(transactional_db, table, monkeypatch):
    table.move(0, {**RED_1, "version": 2}, key="k")
    trips, wait = [], psycopg.Connection.wait
    monkeypatch.setattr(psycopg.Connection, "wait", lambda *args: trips.append(args[1].__name__) or wait(*args))
    table.move(1, {"type": "play", "card": "red-3", "version": 3}, key="k")
    assert [each for each in trips if each != "_set_autocommit_gen"] == ["_round_trip"] * 3
    with CaptureQueriesContext(connection) as queries:
        table.move(2, {"type": "draw", "version": 4}, key="k")
    assert len([query for query in queries if query["sql"] not in ("BEGIN", "COMMIT")]) == 4
