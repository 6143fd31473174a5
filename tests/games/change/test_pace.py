import random

import pytest

from games import engine
from games.actions import sweep
from games.change import autoplay, pace, play
from games.engine.orders import NO_ORDERS
from games.models import Allowance, Match, Move
from tests.support.api import guest, sandbox, started

pytestmark = pytest.mark.django_db

ENDLESS = {"rules": {"target": 10000}, "clock": {"turn_seconds": 2}, "orders": {"forced": True}}


@pytest.fixture(autouse=True)
def orders_take_every_turn(monkeypatch):
    chance = random.Random(13)

    def follow(change):
        state = change.match.dealt
        if change.table.occupants[state.turn].orders in (None, NO_ORDERS):
            return False
        play.make_move(change, state.turn, chance.choice(engine.legal_moves(state, state.turn)), by="order")
        return True

    monkeypatch.setattr(autoplay, "_follow_an_order", follow)
    monkeypatch.setattr(pace, "ALLOWANCE", 150)


def moves():
    return Move.objects.filter(move__isnull=False).count()


def test_an_accounts_matches_share_one_allowance_and_then_rest_with_their_clocks_stopped(time):
    host = guest()
    tables = [started(host, bots=["easy"], **ENDLESS) for _ in range(4)]
    sweep.sweep()
    assert moves() == 4 * pace.FREE_MOVES + 150
    assert [table.view()["partija"]["deadline"] for table in tables] == [None] * 4
    assert time.passes_and_sweeps(seconds=299) == 0
    time.passes_and_sweeps(seconds=1)
    assert moves() == 4 * pace.FREE_MOVES + 150 + 300 // 4
    assert not Move.objects.filter(type="timeout").exists()


def test_acting_in_person_ends_a_rest_at_once(time):
    table = started(guest(), bots=["easy"], **ENDLESS)
    sweep.sweep()
    before = moves()
    table.seats[0].post(f"/matches/{table.id}/reclaim")
    assert moves() == before + pace.FREE_MOVES
    table.seats[0].put(f"/matches/{table.id}/orders", {})
    assert table.view()["partija"]["deadline"] == time.later(seconds=2)


def test_a_spent_account_does_not_slow_a_table_that_it_shares(time):
    spent, other = guest(), guest()
    other.patch("/me", {"orders": {"forced": True}})
    started(spent, bots=["easy"], **ENDLESS)
    sweep.sweep()
    before = moves()
    started(spent, other, **ENDLESS)
    assert moves() - before == autoplay.MOST_IN_ONE_CHANGE
    other.delete("/me")
    assert Allowance.objects.get().player_id == spent.player.id


def test_orders_stop_for_good_when_nobody_comes(time, monkeypatch):
    monkeypatch.setattr(autoplay, "MOST_UNATTENDED", 40)
    other = guest()
    other.patch("/me", {"orders": {"forced": True}})
    table = started(guest(), other, **ENDLESS)
    assert moves() == 40
    for _ in range(6):
        time.passes_and_sweeps(seconds=2)
    assert table.view()["status"] == "abandoned"


def test_a_timeout_goes_before_automatic_moves_that_have_waited_longer(time):
    busy = started(guest(), bots=["easy"], **ENDLESS | {"clock": {"turn_seconds": 600}})
    timed = sandbox("red-1 red-2", "red-3 red-4", clock={"turn_seconds": 2})
    last = Move.objects.latest("pk").pk
    time.passes_and_sweeps(seconds=2)
    order = [str(each) for each in Move.objects.filter(pk__gt=last).order_by("pk").values_list("match", flat=True)]
    assert order[:2] == [timed.id, busy.id]
    assert Match.objects.get(pk=busy.id).due_at > time.now


def test_a_late_sweep_follows_the_orders_that_were_cut_short_instead_of_timing_out(time):
    other = guest()
    other.patch("/me", {"orders": {"forced": True}})
    started(guest(), other, **ENDLESS)
    time.passes_and_sweeps(seconds=10)
    assert moves() > autoplay.MOST_IN_ONE_CHANGE
    assert not Move.objects.filter(type="timeout").exists()
