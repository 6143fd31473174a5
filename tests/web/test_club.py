"""A club's server: no guests, sign-up by a member's link, and its own sign-in provider."""

import pytest
from playwright.sync_api import expect

from tests.support.browser import chromium_or_skip
from tests.support.provider import running_provider
from tests.support.server import Site
from tests.support.streams import Remote
from tests.web.conftest import PASSWORD
from tests.web.looking import assert_presentable, at_the_provider, button, heading, link


@pytest.fixture(scope="module")
def server():
    chromium_or_skip()
    club = {"UNO13_GUESTS": "off", "UNO13_SIGN_UP": "invitation", "DJANGO_SUPERUSER_PASSWORD": PASSWORD}
    club |= {"UNO13_OIDC_PROVIDERS": "club", "UNO13_OIDC_CLUB_CLIENT_IDS": "web", "UNO13_OIDC_CLUB_CLIENT_SECRET": "s"}
    with running_provider() as provider, Site(**club, UNO13_OIDC_CLUB_ISSUER=provider.url) as site:
        site.run("createsuperuser", "--noinput", "--username=founder")
        yield site.start("serve")


@pytest.fixture
def founder(server):
    return Remote(server, Remote(server).post("/tokens", {"username": "founder", "password": PASSWORD}, 201)["token"])


def test_a_newcomer_needs_a_members_link_and_joins_by_the_provider(visit, founder):
    page = visit("/")
    page.console.allow("status of 40[39]")
    expect(heading(page, "Sign in")).to_be_visible()
    assert_presentable(page)
    at_the_provider(page, "Continue with Club", "anna")
    expect(page.get_by_role("alert")).to_contain_text("needs an invitation")

    founder.post("/me/channels", {"type": "fcm", "token": "phone"}, 201)
    settings = visit("/settings", founder)
    expect(settings.get_by_role("listitem").filter(has_text="App on a phone")).to_contain_text("not set up")
    button(settings, "Make a link").click()
    page.goto(settings.get_by_label("Sign-up link").input_value())
    assert_presentable(settings)
    at_the_provider(page, "Continue with Club", "anna")

    link(page, "Settings").click()
    page.get_by_label("Username").fill("anna")
    page.get_by_label("Email").fill("anna@example.com")
    button(page, "Save").first.click()
    expect(page.get_by_text("@anna", exact=True)).to_be_visible()
    button(page, "Unlink").click()
    expect(page.get_by_role("alert").filter(has_text="only way to sign in")).to_be_visible()
    at_the_provider(page, "Confirm it is you", "anna")
    page.get_by_text("Set a password").click()
    page.get_by_label("New password").fill(PASSWORD)
    page.get_by_label("New password").press("Enter")
    expect(page.get_by_label("Current password")).to_be_visible()
    button(page, "Unlink").click()
    page.locator("summary", has_text="Club").click()
    page.get_by_label("Your password, to link it").fill(PASSWORD)
    at_the_provider(page, "Link", "another")
    expect(button(page, "Unlink")).to_be_visible()


def test_a_link_signs_up_by_password_in_latvian_and_a_foreign_redirect_signs_nobody_in(visit, founder):
    page = visit("/sign-in/callback?code=1&state=2", locale="lv")
    expect(page.get_by_role("alert")).to_contain_text("netika sākta")
    page.goto(founder.post("/me/sign-up-links", {}, 201)["url"])
    page.locator("[name=username]").fill("bruno")
    page.locator("[name=password]").fill(PASSWORD)
    page.locator("[name=password]").press("Enter")
    expect(page.get_by_role("heading", level=1)).to_contain_text("bruno")
