"""Who may see, join and run a tournament."""

import csv
import io

import pytest

from games.models import Entrant, Pairing
from games.tournaments import entries
from games.tournaments.rounds import tend_due
from tests.games.tournaments.events import Event
from tests.support.api import guest
from tests.support.staff import Staff, staff_log

pytestmark = pytest.mark.django_db

BODY = {"name": "Cup", "format": "swiss", "table_size": 4, "rounds": 3}


def test_its_organiser_plays_only_by_joining_and_a_repeat_makes_no_second():
    anna, key = guest(), {"Idempotency-Key": "k"}
    made = anna.post("/tournaments", BODY, 201, headers=key)
    assert (made["status"], made["round"], made["players"], made["joined"]) == ("waiting", 0, 0, False)
    assert anna.post("/tournaments", BODY, 201, headers=key) == made
    anna.post("/tournaments", BODY | {"rounds": 4}, 422, headers=key)
    assert anna.post(f"/tournaments/{made['id']}/start", expect=409)["code"] == "too_few_players"
    for _ in range(2):
        assert anna.post(f"/tournaments/{made['id']}/join")["players"] == 1


@pytest.mark.parametrize(
    ("wrong", "field"),
    [
        ({"table_size": 7}, "table_size"),
        ({"rounds": 21}, "rounds"),
        ({"max_players": 1001}, "max_players"),
        ({"name": " "}, "name"),
        ({"starts_at": "2020-01-01T00:00:00Z"}, "starts_at"),
        ({"starts_at": "soon"}, "starts_at"),
        ({"rules": {"partners": True}}, "rules.partners"),
        ({"club": "0b6f31aa-0000-4000-8000-000000000000"}, "club"),
    ],
)
def test_bad_settings_are_refused_by_name(wrong, field):
    assert list(guest().post("/tournaments", BODY | wrong, 400)["errors"]) == [field]


def test_a_private_one_is_seen_by_its_code_and_its_tables_by_its_people_with_no_hand():
    cup, stranger = Event(4), guest()
    first, second = cup.running()
    for path in (
        cup.path,
        f"{cup.path}/standings",
        f"{cup.path}/standings.csv",
        f"{cup.path}/tables",
        f"/matches/{first.id}",
    ):
        stranger.get(path, 404)
    stranger.post(f"{cup.path}/join", {"code": "22222222"}, 404)
    assert stranger.get("/tournaments")["results"] == []
    assert stranger.get(f"{cup.path}?code={cup.made['join_code'].lower()}")["join_code"] is None
    for watcher in (cup.organiser, second.seats[0]):
        assert watcher.view(first.id)["you"] is None
        assert '"hand"' not in watcher.call("GET", f"/matches/{first.id}/moves").text
        assert watcher.move(first.id, "draw", 403)["code"] == "not_seated"


def test_anybody_watches_a_public_one_and_only_its_organiser_runs_it():
    cup, stranger = Event(2, visibility="public"), guest()
    assert stranger.view(cup.running()[0].id)["you"] is None
    assert [
        len(stranger.get(f"/tournaments{query}")["results"]) for query in ("", "?mine=true", "?status=waiting")
    ] == [1, 0, 0]
    for method, rest in (("POST", "start"), ("POST", "cancel"), ("DELETE", f"players/{cup.players[0].id}")):
        assert stranger.call(method, f"{cup.path}/{rest}", expect=403)["code"] == "not_host"


def test_one_who_was_removed_or_whom_the_organiser_has_blocked_stays_out():
    cup, pest = Event(3, start=False, max_players=4), guest()
    cup.organiser.delete(f"{cup.path}/players/{cup.players[0].id}")
    cup.organiser.put(f"/me/blocks/{pest.id}", expect=204)
    assert {cup.join(player, 403)["code"] for player in (cup.players[0], pest)} == {"not_accepting"}
    assert (cup.view()["players"], len(cup.standings())) == (2, 2)


def test_its_limits(monkeypatch, time):
    cup = Event(2, start=False, max_players=2, starts_at=time.later(days=1))
    assert cup.join(guest(), 409)["code"] == "match_full"
    monkeypatch.setattr(entries, "MOST_OPEN", 1)
    assert cup.organiser.post("/tournaments", BODY, 409)["code"] == "limit_reached"
    assert Event(0, start=False).join(cup.players[0], 409)["code"] == "limit_reached"


def test_orders_and_luck_reach_the_table_are_in_ones_data_and_go_with_the_account():
    cup, anna = Event(1, start=False), guest()
    cup.join(anna, orders={"catch": True}, luck="x7Tq")
    cup.organiser.post(f"{cup.path}/start")
    match_id = cup.running()[0].id
    assert (anna.view(match_id)["you"]["luck"], anna.get(f"/matches/{match_id}/orders")["catch"]) == ("x7Tq", True)
    assert anna.get("/me/data")["tournaments"][0]["luck"] == "x7Tq"
    anna.delete("/me")
    assert Entrant.objects.filter(player=anna.player).values_list("luck", "orders", "withdrawn").get() == (
        "",
        None,
        True,
    )


def test_the_standings_are_paged():
    cup = Event(5, start=False)
    first = cup.organiser.get(f"{cup.path}/standings?limit=3")
    rest = cup.organiser.get(first["next"])
    assert ([line["player"]["id"] for line in first["results"] + rest["results"]], rest["next"]) == (
        [each.id for each in cup.players],
        None,
    )
    cup.organiser.get(f"{cup.path}/standings?cursor=3", 400)


@pytest.mark.parametrize(("language", "delimiter", "points"), [("en", ",", "1.5"), ("lv", ";", "1,5")])
def test_the_file_keeps_names_as_text_and_numbers_as_numbers(language, delimiter, points):
    names = ['=SUM(A1;"x")', "007", "Līga, Jr", "May 5", "TRUE"]
    cup = Event(5, table_size=5, rounds=1)
    for player, name in zip(cup.players, names, strict=True):
        player.patch("/me", {"display_name": name})
    cup.decide()
    Pairing.objects.update(points=[6, 4.5, 3, 1.5, 0])
    content = cup.organiser.call("GET", f"{cup.path}/standings.csv", headers={"Accept-Language": language}).content
    assert content.startswith(b"\xef\xbb\xbf")
    _, *rows = csv.reader(io.StringIO(content.decode("utf-8-sig")), delimiter=delimiter)
    assert [row[1] for row in rows] == [f"'{name}" if name != "Līga, Jr" else name for name in names]
    assert rows[3][3] == points


def test_staff_find_it_see_what_it_waits_for_remove_a_player_and_cancel_it():
    cup, staff = Event(4, name="<b>Cup</b>"), Staff()
    page = f"games/tournament/{cup.made['id']}"
    assert staff.get("games/tournament/", q=cup.players[0].id).ids == [cup.made["id"]]
    shown = staff.get(f"{page}/change/")
    assert (f"Round 1: Match {cup.running()[0].id[:8]}" in shown.text, "<b>Cup" in shown.html) == (True, False)
    staff.do(page, "remove", player=cup.players[0].id)
    tend_due()
    assert (cup.standings()[cup.players[0].id]["withdrawn"], len(cup.running())) == (True, 1)
    staff.do(page, "cancel")
    assert (cup.view()["status"], len(staff_log())) == ("cancelled", 2)
    Staff("view_tournament").get(f"{page}/do/cancel/", expect=403)
