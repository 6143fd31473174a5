import itertools
import json

import pytest

from tests.support.api import Table
from tests.support.browser import chromium, chromium_or_skip, new_page  # noqa: F401
from tests.support.server import Site
from tests.support.streams import Remote

PASSWORD = "four red sevens"
_numbers = itertools.count()


@pytest.fixture(scope="package")
def server():
    """`uno13 serve` with no settings, as `make run` starts it. Mail is printed to its log."""
    chromium_or_skip()
    with Site(UNO13_LOOPBACK_RECEIVERS="on") as site:
        yield site.start("serve")


@pytest.fixture
def visit(new_page, server):  # noqa: F811
    """Opens a path in a browser of its own: as a newcomer, or signed in as `who`."""

    def open_path(path, who=None, **options):
        stored = [{"name": "uno13.token", "value": json.dumps(who.token)}] if who else []
        state = {"origins": [{"origin": server.url, "localStorage": stored}]}
        # Playwright scrolls to chase a moving element, which can put two quick clicks on one spot: a double tap.
        page = new_page(base_url=server.url, storage_state=state, **{"reduced_motion": "reduce"} | options)
        page.goto(path)
        return page

    return open_path


@pytest.fixture
def position(server):
    """A sandbox match whose seats are Anna, Bruno, Cēsis …: `position("red-1 wild", "blue-2")`."""

    def set_up(*hands, top="red-5", **more):
        body = {"hands": [hand.split() for hand in hands], "top": top, **more}
        made = Remote(server).post("/sandbox/matches", body, 201)
        seats = [Remote(server, token) for token in made["tokens"]]
        for seat, name in zip(seats, ["Anna", "Bruno", "Cēsis"], strict=False):
            seat.patch("/me", {"display_name": name})
        return Table(made["match_id"], seats)

    return set_up


@pytest.fixture
def sit(visit):
    """Opens a seat's view of a table."""
    return lambda table, seat=0, **options: visit(f"/m/{table.id}", table.seats[seat], **options)


@pytest.fixture
def account(server):
    def sign_up(name):
        username = f"{name.lower()}{next(_numbers)}"
        body = {"username": username, "password": PASSWORD, "email": f"{username}@example.com"}
        made = Remote(server).post("/players", body, 201)
        caller = Remote(server, made["token"], made["player"]["id"])
        caller.profile = caller.patch("/me", {"display_name": name})
        return caller

    return sign_up
