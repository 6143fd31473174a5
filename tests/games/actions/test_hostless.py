import pytest

from games import engine
from games.actions import accounts, hostless
from games.actions.lobby import Setup
from games.engine.orders import Orders
from games.table import resolve_clock
from tests.support.api import Caller, Table, registered

pytestmark = pytest.mark.django_db


def start(*entrants, **more):
    rules = engine.resolve_rules("uno13", {"max_partijas": 1})
    setup = Setup(size=len(entrants), preset="uno13", rules=rules, clock=resolve_clock(), **more)
    return hostless.start_match(setup=setup, entrants=entrants)


def test_a_match_with_no_host_is_dealt_at_once_and_plays_to_a_rematch():
    anna, bert = registered(), registered()
    match = start(hostless.Entrant(anna.player.id, Orders(catch=True), "clover"), hostless.Entrant(bert.player.id))
    table = Table(match.id, [anna, bert])

    view = table.view()
    assert (view["host"], view["status"], view["rated"], view["you"]["luck"]) == (None, "active", True, "clover")
    assert [seat["player"]["id"] for seat in view["seats"]] == [anna.id, bert.id]
    assert anna.get(f"/matches/{match.id}/orders")["catch"] is True
    assert Caller().get(f"/join/{match.join_code}")["host_name"] is None
    assert anna.post(f"/matches/{match.id}/start", expect=403)["code"] == "not_host"
    assert table.play_on()["status"] == "finished"
    assert bert.post(f"/matches/{match.id}/rematch")["host"] == 0


def test_a_friendly_one_is_not_rated():
    anna, bert = registered(), registered()
    match = start(hostless.Entrant(anna.player.id), hostless.Entrant(bert.player.id), rated=False)
    assert anna.view(match.id)["rated"] is False


def test_an_account_deleted_just_before_resigns_its_seat():
    people = [registered() for _ in range(3)]
    accounts.delete_account(player=people[2].player)
    match = start(*(hostless.Entrant(each.player.id) for each in people))
    assert [seat["status"] for seat in people[0].view(match.id)["seats"]] == ["playing", "playing", "resigned"]
