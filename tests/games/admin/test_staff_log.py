import re

from django.contrib.admin.models import LogEntry
from django.db import connection
from django.test.utils import CaptureQueriesContext

from games.admin.staff_log import StaffLogAdmin
from tests.games.admin.records import page_of
from tests.games.tournaments.events import Event
from tests.support.api import guest, registered, started
from tests.support.staff import Staff


def test_players_go_by_their_names_and_are_found_by_them(root):
    anna, bruno = registered("Ānna"), registered("bruno")
    cup = Event([anna, bruno], start=False)
    report = guest().post("/reports", {"player": anna.id, "reason": "name"}, 201)["id"]
    root.do(f"games{cup.path.replace('tournaments', 'tournament')}", "remove", player=anna.id)
    root.do(f"players/report/{report}", "mute")
    for player in (anna, bruno):
        root.do(f"players/player/{player.id}", "suspend")
    named = f"Ānna (Player {anna.id[:8]})"

    for term in ("ānna", anna.id):
        found = root.get("admin/logentry/", q=term).text
        assert (found.count(named), "bruno" in found) == (3, False)
    assert root.get("").text.count(named) == 3
    assert named in root.get(f"players/report/{report}/history/").text


def test_a_search_that_fits_many_players_finds_each_and_goes_through_an_entry_no_more_often(root):
    players = [registered(name) for name in ("anna1", "anna2", "anna3", "bruno")]
    cup = Event(players, start=False)
    for player in players:
        root.do(f"games{cup.path.replace('tournaments', 'tournament')}", "remove", player=player.id)

    def search(term):
        with CaptureQueriesContext(connection) as queries:
            page = root.get("admin/logentry/", q=term).text
        comparisons = sum(query["sql"].partition(" WHERE ")[2].count("change_message") for query in queries)
        return [f"(Player {player.id[:8]})" in page for player in players], comparisons

    (one, for_one), (many, for_many) = search("anna2"), search("anna")
    assert (one, many) == ([False, True, False, False], [True, True, True, False])
    assert for_many == for_one > 0
    assert search("nobody")[0] == [False] * 4


def test_the_log_is_counted_only_when_it_is_longer_than_the_page(root, monkeypatch):
    for _ in range(3):
        root.do(f"players/player/{registered().id}", "suspend")

    def counted(**query):
        with CaptureQueriesContext(connection) as queries:
            page = root.get("admin/logentry/", **query).text
        return int(re.search(r"(\d+)\s+log entries", page)[1]), sum("COUNT(" in each["sql"] for each in queries)

    assert counted() == (3, 0)
    assert counted(before=LogEntry.objects.latest("pk").pk) == (3, 1)
    monkeypatch.setattr(StaffLogAdmin, "list_per_page", 2)
    assert counted() == (3, 1)


def test_no_history_page_opens_without_the_logs_permission(root):
    anna = registered()
    match = started(anna, guest()).id
    root.do(f"players/player/{anna.id}", "suspend", reason="In confidence")
    views = ("view_player", "view_match", "view_seek")
    helper, history = Staff(*views), f"players/player/{anna.id}/history/"

    for path in (history, f"games/match/{match}/history/", f"games/seek/{match}/history/", "admin/logentry/"):
        helper.get(path, expect=403)
    for path in (page_of(match), f"players/player/{anna.id}/change/"):
        assert "Staff log" not in helper.get(path).text
    assert "In confidence" in Staff(*views, "view_logentry").get(history).text
