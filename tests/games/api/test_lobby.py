import pytest

from games.actions import lobby
from games.models import Match
from tests.support.api import Caller, guest, registered, started

pytestmark = pytest.mark.django_db


def ids(page):
    return [match["id"] for match in page["results"]]


def test_an_empty_body_makes_a_private_match_for_two_by_the_latvian_rules():
    anna = registered("anna")
    match = anna.post("/matches", None, 201)
    assert (match["status"], match["version"], match["size"], match["visibility"]) == ("waiting", 1, 2, "private")
    assert (match["preset"], match["rules"]["scoring"], match["rules"]["target"]) == ("uno13", "penalty", 200)
    assert match["clock"] == {
        "turn_seconds": 86400,
        "bank_seconds": 0,
        "max_timeouts": 3,
        "on_absence": "bot",
        "pauses": True,
        "bot_seconds": 0,
    }
    assert match["seats"][0]["player"] == {"id": anna.id, "username": "anna", "display_name": "anna"}
    assert (match["partija"], match["result"], match["you"]["legal_moves"]) == (None, None, [])


@pytest.mark.parametrize(("seconds", "pauses"), [(3599, False), (3600, True), (None, False)])
def test_pauses_are_on_from_an_hour_a_turn(seconds, pauses):
    assert guest().create(clock={"turn_seconds": seconds})["clock"]["pauses"] is pauses


def test_a_code_is_read_as_people_type_it_and_a_full_match_starts():
    host, friend = registered("Līga"), guest()
    match = host.create(preset=" Classic ", luck="abc")
    code = match["join_code"]
    preview = Caller().get(f"/join/{code.lower()}")
    assert (preview["host_name"], preview["size"], preview["taken"], preview["status"]) == ("Līga", 2, 1, "waiting")
    assert preview["seed_hash"] == match["seed_hash"]

    joined = friend.post("/join", {"code": f" {code[:4].lower()}-{code[4:]} "})
    assert (joined["status"], joined["join_code"], joined["you"]["seat"]) == ("active", None, 1)
    assert len(joined["you"]["hand"]) >= 7
    assert friend.post("/join", {"code": code})["version"] == joined["version"]
    assert guest().post("/join", {"code": code}, 409)["code"] == "match_started"


@pytest.mark.parametrize("code", ["NOSUCH22", "%00", "ā", "x" * 60])
def test_an_unknown_code_is_not_found(code):
    assert Caller().get(f"/join/{code}", 404)["code"] == "not_found"


def test_an_invitation_holds_a_seat_until_it_is_declined():
    host, invited, other = registered(), registered("Jānis"), guest()
    match = host.create(invite=[" JĀNIS "])
    path = f"/matches/{match['id']}"
    assert [player["username"] for player in match["invited"]] == ["Jānis"]
    assert ids(invited.get("/invitations")) == [match["id"]]
    assert ids(invited.get("/matches")) == []
    assert (invited.get(path)["you"], invited.get(path)["join_code"]) == (None, None)
    assert other.post("/join", {"code": match["join_code"]}, 409)["code"] == "match_full"

    invited.post(f"{path}/leave", expect=204)
    assert ids(invited.get("/invitations")) == []
    invited.get(path, 404)
    assert other.post("/join", {"code": match["join_code"]})["status"] == "active"


def test_the_host_starts_early_and_the_size_becomes_those_seated():
    host, friend, late = guest(), guest(), guest()
    match = host.create(size=5, invite=[friend.id, late.id])
    path = f"/matches/{match['id']}"
    assert host.post(f"{path}/start", expect=409)["code"] == "too_few_players"
    friend.post(f"{path}/join")
    assert friend.post(f"{path}/start", expect=403)["code"] == "not_host"
    view = host.post(f"{path}/start")
    assert (view["status"], view["size"], view["invited"]) == ("active", 2, [])
    assert host.post(f"{path}/start", expect=409)["code"] == "match_started"
    assert friend.post(f"{path}/leave", expect=409)["code"] == "match_started"
    assert ids(late.get("/invitations")) == []


def test_leaving_frees_the_seat_and_the_hosts_leaving_cancels():
    host, first, second = guest(), guest(), guest()
    match = host.create(size=4, visibility="public")
    path = f"/matches/{match['id']}"
    first.post(f"{path}/join", {"luck": "first's"})
    second.post(f"{path}/join")
    first.post(f"{path}/leave", expect=204)
    assert second.get(path)["you"]["seat"] == 1
    assert "first's" not in str(second.log(match["id"]))

    host.post(f"{path}/leave", expect=204)
    host.post(f"{path}/leave", expect=204)
    assert second.get(path)["status"] == "cancelled"
    assert first.post(f"{path}/join", expect=409)["code"] == "match_not_active"


def test_a_match_cancelled_with_an_invitation_open_stays_usable_for_everyone():
    host, invited = guest(), guest()
    path = f"/matches/{host.create(size=3, invite=[invited.id])['id']}"
    for caller in (host, host, invited):
        caller.post(f"{path}/leave", expect=204)
    assert (invited.get(path)["status"], invited.get(path)["invited"]) == ("cancelled", [])
    assert ids(invited.get("/invitations")) == []
    assert invited.post(f"{path}/join", expect=409)["code"] == "match_not_active"
    again = host.post(f"{path}/rematch")
    assert (again["size"], [player["id"] for player in again["invited"]]) == (3, [invited.id])


def test_joining_again_replaces_luck_only_before_the_start():
    host, friend = guest(), guest()
    match = host.create(luck="one", invite=[friend.id], orders={"catch": True})
    path = f"/matches/{match['id']}"
    assert host.post(f"{path}/join")["version"] == 1
    assert host.post(f"{path}/join", {"luck": "two"})["you"]["luck"] == "two"
    assert host.get(f"{path}/orders")["catch"] is True
    friend.post(f"{path}/join")
    assert host.post(f"{path}/join", {"luck": "three"})["you"]["luck"] == "two"


def test_the_lobby_lists_public_matches_with_a_free_seat_newest_first(time):
    host = guest()
    older = host.create(visibility="public")
    time.passes(seconds=1)
    newer = host.create(visibility="public", size=3, bots=["easy"])
    host.create()
    host.create(visibility="public", bots=["easy"])
    host.create(visibility="public", invite=[guest().id])
    outsider = guest()
    page = outsider.get("/lobby?limit=1")
    assert (ids(page), page["results"][0]["join_code"]) == ([newer["id"]], None)
    last = outsider.get(page["next"])
    assert (ids(last), last["next"]) == ([older["id"]], None)


def test_the_inbox_puts_the_nearest_deadline_first_and_no_clock_last():
    anna, bob = guest(), guest()
    tables = [started(anna, bob, clock={"turn_seconds": seconds}) for seconds in (None, 9000, 60)]
    for table in tables:
        while table.view()["partija"]["turn"] == 1:
            table.move(1, table.view(1)["you"]["legal_moves"][-1])
    page = anna.get("/matches?turn=mine&limit=2")
    assert (ids(page), page["count"]) == ([tables[2].id, tables[1].id], 3)
    assert ids(anna.get(page["next"])) == [tables[0].id]
    assert bob.get("/matches?turn=mine") == {"results": [], "next": None, "count": 0}

    tables[0].move(0, "resign")
    assert anna.get("/matches?turn=mine")["count"] == 2
    assert ids(anna.get("/matches?status=finished")) == [tables[0].id]


def test_a_repeated_creation_gives_the_first_match_as_it_now_stands():
    host, friend, key = guest(), guest(), {"Idempotency-Key": "k"}
    first = host.post("/matches", {"invite": [friend.id]}, 201, headers=key)
    friend.post(f"/matches/{first['id']}/join")
    friend.delete("/me")
    again = host.post("/matches", {"invite": [friend.id]}, 201, headers=key)
    assert (again["id"], again["status"]) == (first["id"], "finished")
    assert host.post("/matches", {"size": 3}, 422, headers=key)["code"] == "idempotency_mismatch"
    assert guest().post("/matches", {}, 201, headers=key)["id"] != first["id"]


@pytest.mark.parametrize(
    ("body", "path"),
    [
        ({"rules": {"jumpin": True}}, "rules.jumpin"),
        ({"rules": {"target": 0}}, "rules.target"),
        ({"rules": {"jump_in": "yes"}}, "rules.jump_in"),
        ({"rules": []}, "rules"),
        ({"clock": {"turn_seconds": 1}}, "clock.turn_seconds"),
        ({"size": 11}, "size"),
        ({"size": 2, "bots": ["easy", "hard"]}, "size"),
        ({"bots": ["genius"]}, "bots.0"),
        ({"bots": "easy"}, "bots"),
        ({"bots": ["easy"] * 5000}, "bots"),
        ({"invite": ["nobody"]}, "invite.0"),
        ({"invite": ["anna"]}, "invite.0"),
        ({"luck": "a\x00b"}, "luck"),
        ({"orders": {"premoves": []}}, "orders.premoves"),
    ],
)
def test_bad_settings_are_named_and_make_nothing(body, path):
    problem = registered("anna").post("/matches", body, 400)
    assert (problem["code"], list(problem["errors"])) == ("invalid", [path])
    assert not Match.objects.exists()


def test_open_matches_are_limited_and_an_ended_one_makes_room(monkeypatch):
    monkeypatch.setattr(lobby, "MOST_OPEN_MATCHES", 2)
    anna = guest()
    first = anna.create()
    anna.create()
    assert anna.post("/matches", {}, 409)["code"] == "limit_reached"
    assert anna.post("/join", {"code": guest().create()["join_code"]}, 409)["code"] == "limit_reached"
    anna.post(f"/matches/{first['id']}/leave", expect=204)
    anna.create()


def test_guessing_codes_is_rate_limited(rate_limits):
    rate_limits(join_codes="2/minute")
    Caller().get("/join/AAAAAAAA", 404)
    guest().post("/join", {"code": "BBBBBBBB"}, 404)
    assert Caller().get("/join/CCCCCCCC", 429)["code"] == "rate_limited"


def test_everyone_who_asks_for_a_rematch_is_seated_in_the_same_one():
    anna, bob = guest(), guest()
    table = started(anna, bob, preset="party", bots=["easy"], clock={"turn_seconds": 60})
    path = f"/matches/{table.id}/rematch"
    assert anna.post(path, expect=409)["code"] == "match_not_ended"
    anna.move(table.id, "resign")
    bob.move(table.id, "resign")

    new = bob.post(path)
    assert (new["status"], new["preset"], new["clock"]["turn_seconds"]) == ("waiting", "party", 60)
    assert ([seat["bot"] for seat in new["seats"]], new["invited"][0]["id"]) == ([None, "easy"], anna.id)
    assert new["seed_hash"] != table.view()["seed_hash"]
    assert bob.post(path)["id"] == table.view()["rematch"] == new["id"]
    joined = anna.post(path)
    assert (joined["id"], joined["status"]) == (new["id"], "active")


def test_a_cancelled_rematch_can_be_asked_for_again():
    anna, bob = guest(), guest()
    table = started(anna, bob)
    table.move(0, "resign")
    first = anna.post(f"/matches/{table.id}/rematch")
    anna.post(f"/matches/{first['id']}/leave", expect=204)
    assert bob.post(f"/matches/{table.id}/rematch")["id"] == table.view()["rematch"] != first["id"]
