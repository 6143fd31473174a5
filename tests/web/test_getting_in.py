"""Links, the lobby and the forms on the way to a table."""

import pytest
from playwright.sync_api import expect

from tests.support.browser import PHONE
from tests.support.streams import Remote
from tests.web.conftest import PASSWORD
from tests.web.looking import assert_presentable, button, heading, match_id_of

FIREFOX = "Mozilla/5.0 (Windows NT 10.0; Win64; x64; rv:130.0) Gecko/20100101 Firefox/130.0"


def test_a_full_match_offers_a_seat_only_to_the_one_it_is_held_for(visit, server):
    host, invited = Remote.guest(server), Remote.guest(server)
    match = host.create(invite=[invited.id], visibility="public")

    page = visit(f"/j/{match['join_code']}")
    expect(heading(page, "This match is full")).to_be_visible()
    expect(page.locator("main form")).to_have_count(0)
    page = visit(f"/m/{match['id']}", Remote.guest(server))
    expect(page.get_by_text("Every seat is taken")).to_be_visible()
    expect(button(page, "Join")).to_have_count(0)
    page = visit(f"/j/{match['join_code']}", invited)
    button(page, "Join").click()
    assert host.view(match_id_of(page))["status"] == "active"


def test_a_running_public_match_is_watched_from_the_lobby(visit, account, server):
    match = account("Watched").create(bots=["easy"], visibility="public")
    page = visit("/lobby", Remote.guest(server), viewport=PHONE)
    row = page.locator("section", has=heading(page, "Under way: watch")).get_by_role("link", name="Watched")
    expect(row).to_be_visible()
    assert_presentable(page)
    row.click()
    assert match_id_of(page) == match["id"]
    expect(page.locator(".table")).to_be_visible()


@pytest.mark.parametrize(
    ("path", "locale", "typed"),
    [
        ("/sign-up", "en", {"password": PASSWORD, "username": "a b"}),
        ("/sign-up", "lv", {"password": PASSWORD, "username": "a b"}),
        ("/tournaments/new", "en", {"name": "Cup", "starts_at": "2020-01-01T12:00"}),
    ],
)
def test_a_fields_error_shows_once_and_beside_it(visit, server, path, locale, typed):
    page = visit(path, None if path == "/sign-up" else Remote.guest(server), locale=locale, viewport=PHONE)
    page.console.allow("status of 400")
    for name, value in typed.items():
        field = page.locator(f"[name={name}]")
        field.fill(value)
    with page.expect_response(lambda response: response.status == 400) as refused:
        page.locator("form .primary").click()

    expect(field).to_be_focused()
    expect(page.get_by_role("alert")).to_have_text([" ".join(refused.value.json()["errors"][name])])
    expect(page.locator(".field", has=field).get_by_role("alert")).to_be_in_viewport()


def test_a_device_is_listed_by_its_browser_and_system(visit, account):
    page = visit("/sign-in?next=/settings", user_agent=FIREFOX)
    page.get_by_label("Username or confirmed address").fill(account("Anna").profile["username"])
    page.get_by_label("Password").fill(PASSWORD)
    button(page, "Sign in").click()
    page.get_by_text("Signed-in devices").click()
    expect(page.get_by_role("listitem").filter(has_text="This device")).to_contain_text("Firefox, Windows")
