"""Finding things on a page as a person would."""

from playwright.sync_api import expect

from tests.support.browser import assert_accessible
from tests.support.streams import Remote


def button(within, name):
    return within.get_by_role("button", name=name, exact=True)


def link(within, name):
    return within.get_by_role("link", name=name, exact=True)


def heading(within, name):
    return within.get_by_role("heading", name=name, exact=True)


def card(page, name):
    return button(page.get_by_role("toolbar"), name)


def playable(page):
    return page.get_by_role("toolbar").get_by_role("button", disabled=False)


def newest_line(page):
    return page.locator(".log li").first


def player_of(page, server):
    return Remote(server, page.evaluate("JSON.parse(localStorage['uno13.token'])"))


def match_id_of(page):
    page.wait_for_url("**/m/*")
    return page.url.rpartition("/")[2]


def settled(page, version):
    """Waits until the table shows this version, and is ready for a move."""
    expect(page.locator(f".table[data-version='{version}']:not(:has([data-sending='true']))")).to_be_visible()


def assert_presentable(page):
    assert page.evaluate("document.documentElement.scrollWidth <= document.documentElement.clientWidth")
    assert_accessible(page)


def at_the_provider(page, leaving_by, subject):
    # The provider's page takes its style sheet from the internet.
    page.context.route("https://**/*", lambda route: route.fulfill(content_type="text/css", body=""))
    page.console.allow("favicon")
    button(page, leaving_by).click()
    page.get_by_placeholder("sub").fill(subject)
    button(page, "Authorize").click()
