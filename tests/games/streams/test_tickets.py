import time

import pytest

from games.streams import tickets
from players.accounts import lifecycle, tokens
from tests.support.api import guest
from uno13_api.http.problems import Problem

pytestmark = pytest.mark.django_db


def refusal(ticket):
    with pytest.raises(Problem) as raised:
        tickets.redeem(ticket)
    return raised.value.code


def test_a_ticket_lasts_as_long_as_it_says(monkeypatch):
    anna, now = guest(), time.time()
    made = anna.post("/stream-tickets", expect=201)
    assert made["expires_in"] == 120
    monkeypatch.setattr(time, "time", lambda: now + made["expires_in"] - 60)
    assert tickets.redeem(made["ticket"]).player == anna.player
    monkeypatch.setattr(time, "time", lambda: now + made["expires_in"] + 60)
    assert refusal(made["ticket"]) == "unauthenticated"


def test_a_ticket_cannot_be_turned_into_another_players():
    own, other = (tokens.authenticate(guest().token) for _ in range(2))
    assert refusal(tickets.issue(own).replace(own.id.hex, other.id.hex)) == "unauthenticated"


@pytest.mark.parametrize("ticket", ["", ".", "a.b.c", "\x00.\x00.\x00", "ā.ā.ā"])
def test_anything_else_is_no_ticket(ticket):
    assert refusal(ticket) == "unauthenticated"


def test_a_ticket_follows_its_account():
    anna = guest()
    ticket = anna.post("/stream-tickets", expect=201)["ticket"]
    lifecycle.set_suspended(anna.player, True)
    assert refusal(ticket) == "suspended"
    lifecycle.anonymize(anna.player)
    assert refusal(ticket) == "unauthenticated"
