"""Getting the right people to the table."""

from datetime import UTC, datetime, timedelta

from playwright.sync_api import expect

from tests.support.api import Table
from tests.support.browser import PHONE
from tests.support.streams import Remote
from tests.web.conftest import PASSWORD
from tests.web.looking import assert_presentable, button, heading, link, match_id_of


def test_the_host_names_a_friendly_match_frees_a_seat_and_invites_someone_who_is_away(visit, account, server):
    anna, bruno, lost = account("Anna"), account("Bruno"), Remote.guest(server)
    lost.patch("/me", {"display_name": "Lost"})
    bruno.put("/me/vacation", {"days": 3})
    page = visit("/new", anna, viewport=PHONE)
    page.get_by_label("Title of the match").fill("<b>Friday</b>")
    page.get_by_role("switch", name="Friendly game").check()
    page.get_by_role("button", name="+ Person").click()
    button(page, "Create the match").click()
    match = anna.view(match_id_of(page))
    assert (match["name"], match["rated"]) == ("<b>Friday</b>", False)
    expect(page.get_by_text("<b>Friday</b> · ")).to_be_visible()

    lost.post("/join", {"code": match["join_code"]})
    other = visit(f"/m/{match['id']}", lost)
    other.console.allow("status of 404")
    expect(button(other, "Leave")).to_be_visible()
    expect(button(other, "Remove Anna")).to_have_count(0)
    button(page, "Remove Lost").click()
    expect(heading(other, "This match is not here")).to_be_visible()

    page.get_by_role("searchbox").fill(bruno.profile["username"])
    page.get_by_role("button", name=f"@{bruno.profile['username']}").first.click()
    expect(page.get_by_text("Bruno: On vacation until")).to_be_visible()
    assert_presentable(page)
    button(page, "Remove Bruno").click()
    expect(page.get_by_text("Free seat")).to_have_count(2)
    assert bruno.get("/invitations")["results"] == []


def test_a_guest_who_took_a_seat_by_link_signs_in_and_still_has_it(visit, account):
    anna, bruno = account("Anna"), account("Bruno")
    match = anna.create()
    page = visit(f"/j/{match['join_code']}")
    button(page, "Join").click()
    expect(page.get_by_role("toolbar")).to_be_visible()
    page.goto(f"/sign-in?next=/m/{match['id']}")
    page.get_by_label("Username").fill(bruno.profile["username"])
    page.get_by_label("Password").fill(PASSWORD)
    button(page, "Sign in").click()
    expect(page.get_by_role("toolbar", name="Your hand")).to_be_visible()
    assert bruno.view(match["id"])["you"]["seat"] == 1
    assert page.evaluate("JSON.parse(localStorage['uno13.guest-token'] ?? 'null')") is None


def test_a_vacation_is_booked_ahead_and_cancelled(visit, account):
    anna, day = account("Anna"), (datetime.now(UTC) + timedelta(days=10)).date().isoformat()
    page = visit("/settings", anna, timezone_id="Asia/Tokyo")
    page.locator("[name=days]").fill("5")
    page.get_by_label("Starting on").fill(day)
    page.get_by_label("Starting on").press("Enter")
    expect(page.get_by_text("Vacation from")).to_be_visible()
    start = datetime.fromisoformat(anna.get("/me/vacation")["booked"]["starts_at"])
    assert start == datetime.fromisoformat(f"{day}T00:00+09:00")
    button(page, "Cancel the vacation").click()
    expect(page.get_by_text("30 days")).to_be_visible()


def test_the_home_page_follows_last_moves_and_drops_what_is_no_longer_the_players(visit, account):
    anna, bruno = account("Anna"), account("Bruno")
    left = bruno.create(size=3, visibility="public", invite=[anna.id], name="Left behind")
    match = anna.create(invite=[bruno.id], name="Friday", rules={"max_partijas": 1})
    bruno.post(f"/matches/{match['id']}/join")
    page = visit("/", anna, viewport=PHONE)
    expect(page.locator(".match-row")).to_have_count(2)
    anna.post(f"/matches/{left['id']}/leave", expect=204)
    table = Table(match["id"], [anna, bruno])
    table.play_on(1)
    expect(page.locator(".match-row")).to_have_count(1)
    expect(page.locator(".match-row small")).to_have_count(2)
    assert_presentable(page)
    table.move(1, "resign")
    expect(link(page, "Next")).to_have_count(0)
    expect(page.locator(".match-row")).to_contain_text("You won")
