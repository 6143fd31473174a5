import json

import pytest
from playwright.sync_api import expect

from games.models import Match, Move, Partija
from tests.games.admin.records import notice, page_of
from tests.games.tournaments.events import Event
from tests.support.api import guest, registered, sandbox
from tests.support.browser import PHONE, assert_accessible, chromium, new_page  # noqa: F401
from tests.support.staff import Staff, staff_log


@pytest.fixture
def signed_in(new_page, live_server):  # noqa: F811
    """Signs a superuser in by the form."""
    operator = Staff().player
    operator.set_password("four red sevens")
    operator.save(update_fields=["password"])

    def sign_in(**options):
        page = new_page(base_url=f"{live_server.url}/admin/", **options)
        page.goto("./")
        page.get_by_label("Username").fill(operator.username)
        page.get_by_label("Password").fill("four red sevens")
        page.get_by_role("button", name="Log in").click()
        expect(page.get_by_role("heading", name="Overview")).to_be_visible()
        return page

    return sign_in


def test_an_operator_finds_a_match_steps_through_it_cancels_and_exports_it(signed_in):
    table = sandbox("red-1 green-skip wild", "red-7 yellow-reverse blue-4")
    table.move(0, {"type": "play", "card": "red-1"})
    table.move(1, {"type": "play", "card": "red-7"})
    page = signed_in()
    felt = page.locator(".felt")

    page.get_by_label("Find a match").fill(f"https://uno.example/m/{table.id}")
    page.keyboard.press("Enter")
    page.wait_for_url("**/games/match/?q=*")
    assert_accessible(page)
    page.get_by_role("link", name=table.id[:8]).click()
    expect(felt.locator(".pile .card-red")).to_have_text("red 7")
    expect(felt.locator(".pile .card-red")).to_have_css("background-color", "rgb(198, 40, 40)")
    expect(felt).not_to_contain_text("green")
    page.get_by_role("link", name="Back").click()
    expect(felt.locator(".pile .card-red")).to_have_text("red 1")
    page.get_by_role("link", name="Show them").click()
    page.locator("#timeline").get_by_role("link", name="2", exact=True).click()
    page.wait_for_url("**/*at=2*")
    expect(felt.locator(".hand")).to_have_text(["red 1 green skip wild", "red 7 yellow reverse blue 4"])
    assert_accessible(page)

    page.get_by_role("link", name="Cancel the match").click()
    page.wait_for_url("**/do/cancel/")
    page.get_by_label("Reason").fill("a test")
    assert_accessible(page)
    page.get_by_role("button", name="Cancel the match").click()
    expect(page.get_by_role("heading", level=1)).to_contain_text("cancelled")
    page.get_by_role("link", name="Export").click()
    with page.expect_download() as download:
        page.get_by_role("button", name="Export").click()

    assert json.loads(download.value.path().read_text())["seed"] == Match.objects.get().seed
    assert staff_log() == [
        "Looked at the secrets: the match at entry 3.",
        "Looked at the secrets: the match at entry 2.",
        "Cancelled the match. Reason: a test",
        "Exported the match.",
    ]


def test_extending_all_matches_goes_on_by_itself(signed_in, monkeypatch):
    monkeypatch.setattr("uno13_api.adminkit.records.RecordAdmin.list_per_page", 2)
    monkeypatch.setattr("uno13_api.adminkit.batches.ROUND_RECORDS", 2)
    for _ in range(5):
        sandbox("red-1", "red-2")
    page = signed_in()

    page.get_by_role("link", name="Running matches").click()
    page.wait_for_url("**/?status=active")
    page.get_by_label("Select all objects on this page").check()
    page.get_by_text("Select all 5 matches").click()
    page.locator("select[name=action]").select_option("extend")
    page.locator(".actions").get_by_role("button", name="Go").click()
    page.get_by_label("Minutes").fill("45")
    page.get_by_role("button", name="Extend the deadline").click()

    expect(page.get_by_text("done for 5 of 5")).to_be_visible()
    assert staff_log() == ["Extended the deadline by 45 min."] * 5


def test_the_pages_fit_a_phone_and_can_be_read_in_the_dark_theme(signed_in):
    table = sandbox("red-1", "yellow-skip blue-9 wild-draw4")
    table.move(0, {"type": "play", "card": "red-1"})
    notice(table.id)
    page = signed_in(viewport=PHONE, color_scheme="dark")
    move, partija = Move.objects.latest("pk").pk, Partija.objects.earliest("pk").pk

    for path in ("./", page_of(table.id), f"games/move/{move}/change/", f"games/partija/{partija}/change/"):
        page.goto(path)
        assert page.evaluate("document.documentElement.scrollWidth") <= PHONE["width"], path
        assert_accessible(page)


def test_an_operator_suspends_a_reported_organiser_and_follows_their_club_to_its_tables(signed_in):
    pest, members = registered("pest"), [guest(), guest()]
    club = pest.post("/clubs", {"name": "Thursdays", "visibility": "public"}, 201)["id"]
    for member in members:
        member.post(f"/clubs/{club}/join")
    [table] = Event(members, organiser=pest, club=club).running()
    Event(2, name="Another")
    members[0].post("/reports", {"player": "pest", "reason": "abuse"}, 201)
    page = signed_in()

    page.get_by_role("link", name="Suspend…").click()
    page.get_by_role("button", name="Suspend").click()
    for name in ("Clubs", "Thursdays"):
        page.get_by_role("link", name=name, exact=True).click()
    expect(page.locator(".field-organisers")).to_contain_text("pest suspended")
    page.get_by_role("link", name="Its tournaments").click()
    rows = page.locator("#result_list tbody tr")
    expect(rows).to_have_count(1)
    page.get_by_role("link", name="Cup").click()
    expect(page.locator(".field-progress")).to_contain_text("1 of 2")
    assert_accessible(page)
    page.get_by_role("link", name="Its matches").click()
    expect(rows).to_have_count(1)
    expect(rows).to_contain_text(table.id[:8])
