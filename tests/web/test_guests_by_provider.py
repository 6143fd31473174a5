"""A guest who signs in by a provider keeps their seats."""

import pytest
from playwright.sync_api import expect

from tests.support.browser import chromium_or_skip
from tests.support.provider import running_provider
from tests.support.server import Site
from tests.support.streams import Remote
from tests.web.looking import at_the_provider, player_of


@pytest.fixture(scope="module")
def server():
    chromium_or_skip()
    club = {"UNO13_OIDC_PROVIDERS": "club", "UNO13_OIDC_CLUB_CLIENT_IDS": "web", "UNO13_OIDC_CLUB_CLIENT_SECRET": "s"}
    with running_provider() as provider, Site(**club, UNO13_OIDC_CLUB_ISSUER=provider.url) as site:
        yield site.start("serve")


def test_the_first_guest_becomes_the_account_and_the_next_brings_a_seat_to_it(visit, server):
    first, second = Remote.guest(server), Remote.guest(server)
    for guest in (first, second):
        match = guest.create(bots=["easy"])
        page = visit(f"/sign-in?next=/m/{match['id']}", guest)
        at_the_provider(page, "Continue with Club", "anna")

        expect(page.get_by_role("toolbar", name="Your hand")).to_be_visible()
        assert player_of(page, server).view(match["id"])["seats"][0]["player"]["id"] == first.id
        assert page.evaluate("JSON.parse(localStorage['uno13.guest-token'] ?? 'null')") is None
