from datetime import timedelta
from urllib.parse import quote

import pytest
from django.contrib import admin
from django.contrib.contenttypes.models import ContentType
from django.db import connection
from django.test.utils import CaptureQueriesContext
from django.utils import timezone

from games.actions import sweep
from games.admin.history import MoveAdmin
from games.models import Match, Move, Notice, Outage, Partija
from players.accounts import lifecycle
from players.models import Player
from tests.games.admin.records import damage, notice, page_of
from tests.games.tournaments.events import Event
from tests.support.api import guest, registered, sandbox, started
from tests.support.staff import Staff
from uno13_api.adminkit.records import RecordAdmin

LISTS = ("games/match/", "games/partija/", "games/move/", "games/notice/", "players/player/", "admin/logentry/")


def ago(**span):
    return timezone.now() - timedelta(**span)


def test_the_overview_counts_trouble_and_the_filters_find_it(root):
    fine, late, broken = (sandbox("red-1", "red-2").id for _ in range(3))
    Match.objects.filter(pk=late).update(due_at=ago(minutes=1))
    Match.objects.filter(pk=broken).update(failures=2, last_error="KeyError")
    failed, retrying = notice(fine), notice(fine, status="pending")
    waiting = notice(fine, status="pending", last_error="", due_at=ago(hours=1))
    notice(fine, status="dropped")

    assert "1 Overdue matches 1 Failing matches 1 Overdue notices 2 Failing notices 3 Running" in root.get("").text
    assert root.get("games/match/", trouble="overdue").ids == [late]
    assert root.get("games/match/", trouble="failing").ids == [broken]
    assert root.get("games/notice/", trouble="failing").ids == [str(retrying.pk), str(failed.pk)]
    assert root.get("games/notice/", trouble="overdue").ids == [str(waiting.pk)]
    assert "Failing" not in Staff("view_player").get("").text


def test_a_failing_match_that_was_put_off_is_overdue_by_its_deadline(root):
    match = sandbox("red-1", "red-2").id
    Match.objects.filter(pk=match).update(failures=1, deadline=ago(minutes=5))

    assert root.get("games/match/", trouble="overdue").ids == [match]
    assert "active overdue failing" in root.get(page_of(match)).text


def test_a_match_is_found_by_what_people_paste(root):
    anna, bob = registered("Ānna"), guest()
    bob.patch("/me", {"display_name": "Žanis Bērziņš"})
    match = started(anna, bob).id
    registered("Ānnabella").create()
    code = Match.objects.get(pk=match).join_code
    terms = [match, f" {match.upper()} ", match[:8], f"Match {match[:8]}", f"https://uno.example/m/{match}"]
    terms += [code.lower(), f"https://uno.example/j/{code}", "a\u0304NNA", "žANIS", bob.id]

    for term in terms:
        assert root.get("games/match/", q=term).ids == [match], term
    assert len(root.get("games/match/", q="ānn").ids) == 2
    assert root.get("games/match/", player=bob.id).ids == [match]
    assert root.get("games/partija/", q="žanis").ids == [str(Partija.objects.get().pk)]
    assert len(root.get("games/move/", q=match[:8]).ids) == Match.objects.get(pk=match).version
    assert root.get("games/notice/", q=match[:8]).ids == []
    assert [str(notice(match).pk)] == root.get("games/notice/", q=match[:8]).ids


def test_a_search_that_fits_too_many_players_says_so(root, monkeypatch):
    monkeypatch.setattr("games.admin.searching.MOST_PLAYERS", 1)
    guest(), guest()

    assert "some are left out" in root.get("games/match/", q="guest").text


def test_paging_shows_every_row_once_also_when_times_are_equal(root, monkeypatch):
    monkeypatch.setattr(RecordAdmin, "list_per_page", 2)
    matches = [sandbox("red-1", "red-2").id for _ in range(5)]
    Match.objects.filter(pk__in=matches[:4]).update(created_at=ago(days=3))
    moves = [str(pk) for pk in Move.objects.order_by("-pk").values_list("pk", flat=True)]

    assert root.walk("games/match/") == [matches[4], *sorted(matches[:4], reverse=True)]
    assert root.walk("games/match/", before=f"{ago(days=1):%F}") == sorted(matches[:4], reverse=True)
    assert root.walk("games/move/") == moves
    assert sorted(root.walk("games/move/", q="Seat")) == sorted(moves)


def test_a_rare_kind_of_move_is_searched_for_a_stretch_at_a_time(root, monkeypatch):
    table = sandbox("red-1 red-2", "red-3 red-4")
    table.move(0, {"type": "play", "card": "red-1"})
    for _ in range(3):
        sandbox("red-1", "red-2")
    monkeypatch.setattr(MoveAdmin, "most_searched", (Move.objects.latest("pk").pk + 1) // 2)
    played = [str(Move.objects.get(type="play").pk)]
    assert root.walk("games/move/", type="play") == played

    monkeypatch.setattr(MoveAdmin, "most_searched", 3)
    first = root.get("games/move/", type="play")
    assert (first.ids, "Searched 3 moves. Older ones may match too." in first.text) == ([], True)
    assert root.get("games/move/", type="play", match=table.id).ids == played


def test_every_choice_of_every_filter_works(root):
    notice(sandbox("red-1", "red-2").id)
    for path in LISTS:
        listing = root.get(path).response.context["cl"]
        links = [choice["query_string"] for spec in listing.filter_specs for choice in spec.choices(listing)]
        assert len(links) > 4
        for link in links:
            assert root.client.get(f"/admin/{path}{link}&q=nobody").status_code == 200, link


@pytest.mark.parametrize("path", LISTS)
def test_odd_addresses_get_a_page_and_never_an_error(root, path):
    notice(sandbox("red-1", "red-2").id)
    for query in ("q=%00", f"q={quote('ā(%_[' + chr(92))}", "q=" + "a" * 5000, "o=1.-99.x", "p=9", "all=", "_facets"):
        root.get(f"{path}?{query}")
    for cursor in ("9" * 30, "-1", "0001-01-01T00:00:00%2B14:00", "2026-01-01,", "%00"):
        root.get(f"{path}?before={cursor}")
        root.get(f"{path}?before={cursor}&q=seat")
    assert "“x” is not a possible value of “before”" in root.get(path, before="x").text
    for missing in ("nonsense", "9" * 30, "0" * 32):
        root.client.get(f"/admin/{path}{missing}/history/")
        assert root.client.get(f"/admin/{path}{missing}/change/").status_code in (302, 404)


def test_a_wrong_filter_value_is_named(root):
    assert "“paused” is not a possible value of “status”" in root.get("games/match/", status="paused").text
    assert "“7” is not a possible value of “match”" in root.get("games/move/", match="7").text


@pytest.mark.parametrize("column", ["table", "state"])
def test_a_match_that_cannot_be_decoded_is_listed_and_shown_from_its_log(root, column):
    table = sandbox("red-1 red-2", "blue-3")
    table.move(0, {"type": "play", "card": "red-1"})
    sent = notice(table.id)
    damage(Match, column, pk=table.id)
    Match.objects.update(due_at=ago(minutes=1))
    sweep.sweep()

    assert "failing: DecodeError" in root.get("games/match/", trouble="failing").text
    for path in (*LISTS, "", f"games/notice/{sent.pk}/change/", f"games/match/{table.id}/history/"):
        root.get(path)
    page = root.get(page_of(table.id))
    assert "cannot be decoded" in page.text
    assert "Seat 1 is to play or draw" in page.part("table")
    assert "Cancelled the match" in root.do(f"games/match/{table.id}", "cancel").text
    assert table.view()["you"]["hand"] == ["red-2"]


def test_a_damaged_entry_or_deal_spoils_only_itself(root):
    table = sandbox("red-1 red-2", "blue-3")
    table.move(0, {"type": "play", "card": "red-1"})
    damage(Move, "events", type="start")
    damage(Move, "move", type="play")
    damage(Partija, "dealt_state")

    for path in (page_of(table.id), "games/move/"):
        assert "This start entry cannot be decoded" in root.get(path).text
        assert "Seat 0 plays red 1" in root.get(path).text
    for model in (Move, Partija):
        pk = model.objects.values_list("pk", flat=True).latest("pk")
        assert "cannot be replayed" in root.get(f"games/{model._meta.model_name}/{pk}/change/").text
    assert root.get("games/partija/").ids


def test_names_and_luck_stay_text_on_every_page(root):
    markup = "<i>{0}</i>"
    anna, bob = guest(), guest()
    anna.patch("/me", {"display_name": markup})
    table = started(anna, bob, luck=markup, rules={"max_partijas": 1, "hand_size": 2})
    confirmations = [f"games/match/{table.id}/do/seat-bot/", f"players/player/{anna.id}/do/suspend/"]
    confirmations.append(f"games/notice/{notice(table.id).pk}/do/retry/")
    pages = [root.get(path) for path in confirmations]
    pages += [root.do(f"games/match/{table.id}", "extend", reason=markup), root.get(page_of(table.id), secrets=1)]
    table.play_on()
    pages += [root.get(path) for path in ("games/match/", "games/move/", "admin/logentry/", "players/player/")]
    pages += [root.get(f"games/move/{Move.objects.get(version=1).pk}/change/"), root.get("games/notice/")]
    pages += [root.get(f"games/partija/{Partija.objects.get().pk}/change/")]
    pages += [root.get(f"players/player/{anna.id}/change/")]

    for page in pages:
        assert markup in page.text, page.url
        assert "<i>" not in page.html, page.url


def test_no_model_of_the_game_can_be_added_changed_or_deleted(root):
    Outage.objects.create(part="web", began=ago(minutes=2), ended=ago(minutes=1))
    match = started(registered(), registered(), rules={"hand_size": 2}).id
    notice(match)
    registered().post("/seeks", {"size": 2, "pace": "live"}, 201)
    registered().post("/reports", {"player": registered().id, "reason": "name"}, 201)
    Event(2, start=False).organiser.post("/clubs", {"name": "Club"}, 201)
    root.do(f"games/match/{match}", "verify")
    models = [model for model in admin.site._registry if model._meta.model_name not in ("group", "signuplink")]
    before = [list(model.objects.order_by("pk").values()) for model in models]

    assert {Match, Move, Partija, Notice} < set(models)
    for model in models:
        path = f"{model._meta.app_label}/{model._meta.model_name}/"
        pk = root.player.pk if model is Player else model.objects.latest("pk").pk
        root.post(f"{path}add/", {}, expect=403)
        root.post(f"{path}{pk}/delete/", {"post": "yes"}, expect=403)
        root.post(path, {"action": "delete_selected", "_selected_action": [pk], "post": "yes"})
        root.post(f"{path}{pk}/change/", {"version": 9, "rating": 9}, expect=403)
    assert before == [list(model.objects.order_by("pk").values()) for model in models]


def test_a_deleted_account_is_anonymous_in_the_admin_too(root):
    anna = registered("annabella")
    match = started(anna, registered()).id
    root.do(f"players/player/{anna.id}", "suspend")
    lifecycle.anonymize(anna.player)

    for path in (*LISTS, "", page_of(match), f"players/player/{anna.id}/history/"):
        assert "annabella" not in root.get(path).html


def test_each_page_takes_the_same_few_queries_however_much_there_is(root):
    def add(seats, moves):
        table = started(*(registered() for _ in range(seats)), rules={"hand_size": 2})
        table.play_on(moves)
        root.get(page_of(table.id), secrets=1)
        sent, match = notice(table.id), Match.objects.get(pk=table.id)
        pages = ["", *LISTS, *(f"{path}?q={match.host.username}" for path in LISTS[:5])]
        pages += [page_of(table.id), f"{page_of(table.id)}?at={match.version - 1}", f"games/move/?match={table.id}"]
        pages += [f"games/move/{match.moves.latest('pk').pk}/change/", f"games/notice/{sent.pk}/change/"]
        pages += [f"games/partija/{match.partijas.latest('pk').pk}/change/", f"players/player/{match.host_id}/change/"]
        pages += [f"games/match/{table.id}/history/", f"games/match/{table.id}/do/verify/"]
        return pages

    def queries(path):
        with CaptureQueriesContext(connection) as captured:
            root.get(path)
        return len(captured)

    ContentType.objects.get_for_models(*admin.site._registry)  # Django reads each once in a process
    few = [queries(path) for path in add(seats=2, moves=1)]
    add(seats=3, moves=3)
    many = [queries(path) for path in add(seats=5, moves=25)]

    assert many == few
    assert max(many) <= 12


def test_the_front_page_leads_to_every_list(root):
    front = root.get("").html
    for model in admin.site._registry:
        assert f'href="/admin/{model._meta.app_label}/{model._meta.model_name}/"' in front
