import pytest
from django.contrib.admin.models import LogEntry

from games.models import Match, Move, Partija
from players.accounts import tokens
from tests.games.admin.records import page_of
from tests.support.api import Caller, registered, sandbox, started
from tests.support.staff import VIEWS, Staff, staff_log

pytestmark = pytest.mark.django_db


@pytest.fixture
def table():
    """Every green card is hidden: in a hand, drawn, shown to a challenger, swapped, or in the draw pile."""
    table = sandbox(
        "wild-draw4 red-7 green-1 green-2",
        "green-3 green-4",
        draw_pile=["green-5", "green-5", "green-6", "green-6", "green-8", "green-9"],
        rules={"seven_zero": True},
    )
    table.move(0, {"type": "play", "card": "wild-draw4", "color": "red"})
    table.move(1, "challenge")
    table.seats[1].put(f"/matches/{table.id}/orders", {"forced": True})
    table.move(0, {"type": "play", "card": "red-7", "target": 1})
    table.move(0, "draw")
    assert Move.objects.filter(by="order").exists()
    return table


def pages_with_secrets(table):
    pages = [f"{page_of(table.id)}?at={version}&" for version in range(1, Match.objects.get().version + 1)]
    pages += [f"games/move/{move.pk}/change/?" for move in Move.objects.all()]
    return [*pages, f"games/partija/{Partija.objects.get().pk}/change/?"]


@pytest.mark.parametrize("permissions", [VIEWS, ()], ids=["viewer", "superuser"])
def test_no_page_holds_a_secret_of_a_running_match_unasked(table, permissions):
    staff, match = Staff(*permissions), Match.objects.get()
    others = ["games/match/", "games/move/", "games/move/?secrets=", "games/partija/", "admin/logentry/"]

    for path in [*pages_with_secrets(table), *others, f"players/player/{table.seats[1].id}/change/"]:
        page = staff.get(path, 400 if "secrets" in path else 200)
        for secret in ("green", match.seed, "forced", ">order<", "Order<"):
            assert secret not in page.html, path
    assert staff_log() == []


def test_asking_needs_the_permission(table):
    staff = Staff(*VIEWS)

    assert "Show them" not in staff.get(page_of(table.id)).text
    for path in pages_with_secrets(table):
        assert "green" not in staff.get(f"{path}secrets=1", expect=403).html
    assert staff_log() == []


def test_the_permission_alone_opens_no_page(table):
    staff = Staff("see_secrets")

    for path in pages_with_secrets(table):
        staff.get(f"{path}secrets=1", expect=403)


def test_each_look_shows_the_secrets_and_is_logged(table):
    staff, paths = Staff(*VIEWS, "see_secrets"), pages_with_secrets(table)

    now = staff.get(page_of(table.id), secrets=1)
    assert "no-store" in now.response["Cache-Control"]
    assert Match.objects.get().seed in now.part("facts")
    assert "forced" in now.part("seats")
    assert "who bluffed, holding red 7 green 1 green 2." in now.part("timeline")
    assert "Seat 1 draws green 8. order" in now.part("timeline")
    assert "green 3 green 4" in now.part("table")
    assert "The draw pile, next card first" in now.part("table")
    for path in paths:
        staff.get(f"{path}secrets=1")
    looks = LogEntry.objects.filter(user=staff.player, object_id=table.id, change_message__startswith="Looked at")
    assert looks.count() == 1 + len(paths)
    assert "Looked at the secrets: partija 1." in staff.get("admin/logentry/", kind="looks_at_secrets").text


def test_luck_and_the_seed_are_secret_in_the_lobby_too():
    match = registered().create(luck="four-leaf")["id"]
    staff, row = Staff(), Match.objects.get()

    for path in (page_of(match), "games/move/", f"games/move/{Move.objects.get().pk}/change/"):
        assert not any(secret in staff.get(path).html for secret in ("four-leaf", row.seed, row.join_code))
    assert "sends luck “four-leaf”" in staff.get(page_of(match), secrets=1).text


def test_the_log_says_when_the_looker_is_playing():
    staff = Staff()
    anna = Caller(tokens.issue(staff.player), staff.player)

    staff.get(page_of(started(anna, registered()).id), secrets=1)
    assert staff_log()[0].endswith(", as one of its players.")


def test_an_ended_match_has_no_secrets(table):
    table.move(0, "resign")

    page = Staff("view_match").get(page_of(table.id))
    assert Match.objects.get().seed in page.text
    assert "Seat 1 draws green 8." in page.text
    assert staff_log() == []


@pytest.mark.parametrize(
    "path",
    [
        "games/match/?seed__startswith=a",
        "games/match/?state__contains=green",
        "games/match/?join_code__gt=A",
        "games/move/?events__contains=green",
        "games/move/?by__exact=order",
        "games/partija/?dealt_state__contains=green",
        "games/notice/?match__seed__lt=8",
        "players/player/?password__startswith=a",
        "players/player/?default_orders__forced=true",
    ],
)
def test_a_filter_in_the_address_cannot_spell_out_a_secret(path):
    assert "not allowed" in Staff().get(path, expect=400).text


def test_the_filter_by_mover_does_not_tell_orders_from_players(table):
    staff = Staff()

    assert str(Move.objects.filter(by="order").latest("pk").pk) in staff.get("games/move/", by="player").ids
    assert "not a possible value" in staff.get("games/move/", by="order").text


def test_a_failed_replay_names_cards_only_once_the_match_has_ended(table):
    staff, drew = Staff(), Move.objects.filter(type="draw").earliest("pk")
    Move.objects.filter(pk=drew.pk).update(events=Move.objects.filter(type="draw").latest("pk").events)

    running = staff.do(f"games/match/{table.id}", "verify")
    assert f"The replay differs: entry {drew.version}." in running.text
    assert staff_log() == [f"Failed: The replay differs: entry {drew.version}."]
    table.move(0, "resign")
    assert f"entry {drew.version}: its drew event has" in staff.do(f"games/match/{table.id}", "verify").text


def test_a_plan_is_shown_only_as_a_secret():
    table, staff = sandbox("green-1 green-2", "blue-1 blue-2", turn=1), Staff(*VIEWS, "see_secrets")
    table.seats[0].put(f"/matches/{table.id}/plan", {"keep": ["green-2"], "version": table.view()["version"]})

    assert "plan" not in staff.get(page_of(table.id)).text.lower()
    assert "plan: as suggested, keep: green 2" in staff.get(page_of(table.id), secrets=1).part("seats")
