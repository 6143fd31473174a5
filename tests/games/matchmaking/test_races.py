"""Pairing against itself, and against whatever can undo a seek. Only PostgreSQL's row locks can show these."""

from collections import Counter
from functools import partial

import pytest

from games.actions import lobby
from games.matchmaking import pairing
from games.models import Match, Seat, Seek
from tests.games.change.test_races import ROUNDS, at_once, post, statuses
from tests.games.matchmaking.test_seeks import seek
from tests.support.api import guest

pytestmark = [pytest.mark.services, pytest.mark.django_db(transaction=True)]


@pytest.fixture(autouse=True)
def no_table_fails(caplog):
    yield
    assert [record for record in caplog.get_records("call") if record.name == pairing.__name__] == []


def test_each_seek_is_paired_once_by_any_number_of_workers():
    people = [guest() for _ in range(6)]
    for each in people * 4:
        seek(each, "daily")
    while sum(at_once(*[pairing.pair] * 4)):
        pass
    matched = Counter(Seek.objects.filter(status="matched").values_list("player", "match"))
    assert matched == Counter(Seat.objects.values_list("player", "match"))
    assert len(set(Seek.objects.filter(status="waiting").values_list("player", flat=True))) <= 1


def test_a_seek_is_cancelled_or_matched_but_never_both():
    for _ in ROUNDS:
        anna, bert = guest(), guest()
        path, other = seek(anna), seek(bert)
        started, answer = at_once(pairing.pair, partial(anna.call, "DELETE", path))
        outcome = started, answer.status_code, anna.get(path)["status"], len(anna.get("/matches")["results"])
        assert outcome in [(1, 409, "matched", 1), (0, 204, "cancelled", 0)]
        bert.call("DELETE", other)


def test_pairing_and_creating_at_once_do_not_pass_the_match_limit(monkeypatch):
    monkeypatch.setattr(lobby, "MOST_OPEN_MATCHES", 1)
    for _ in ROUNDS:
        anna = guest()
        seek(anna), seek(anna, "daily"), seek(guest()), seek(guest(), "daily")
        at_once(pairing.pair, pairing.pair, post(anna, "/matches"))
        assert Seat.objects.filter(player=anna.id).count() == 1
        Seek.objects.filter(status="waiting").delete()


def test_of_two_live_seeks_at_once_one_is_made():
    for _ in ROUNDS:
        anna = guest()
        assert statuses(at_once(*(post(anna, "/seeks", {"size": 2, "pace": "live"}) for _ in range(2)))) == [201, 409]


@pytest.mark.parametrize("undoing", ["cancel", "block", "delete"])
def test_what_comes_between_a_passs_reading_and_its_seating_is_heeded(monkeypatch, undoing):
    anna, bert = guest(), guest()
    path, seat = seek(anna), pairing.seat
    seek(bert)
    call = {"cancel": ("DELETE", path), "block": ("PUT", f"/me/blocks/{bert.id}"), "delete": ("DELETE", "/me")}[undoing]

    def overtaken(*table):
        assert statuses(at_once(partial(anna.call, *call))) == [204]
        return seat(*table)

    monkeypatch.setattr(pairing, "seat", overtaken)
    assert (pairing.pair(), Match.objects.count()) == (0, 0)
