import pytest

from games import fairplay
from games.actions import lobby
from games.fairplay.reading import read_export
from players.models import Block
from tests.support.api import Table, guest, registered, started

pytestmark = pytest.mark.django_db


def take(account, visitor, expect=200):
    return account.post("/me/seats", {"guest_token": visitor.token}, expect)


def people(view):
    return [seat["player"]["id"] for seat in view["seats"]], [each["id"] for each in view["invited"]]


def test_a_running_seat_comes_along_with_its_hand_and_turn_and_the_export_verifies():
    host, visitor, anna = registered(), guest(), registered()
    table = started(host, visitor, rules={"max_partijas": 1})
    while (before := table.view(1))["partija"]["turn"] != 1:
        table.play_on(1)
    (view,) = take(anna, visitor)["matches"]
    assert (people(view), view["you"], view["rated"]) == (([host.id, anna.id], []), before["you"], False)
    assert (anna.get("/matches?turn=mine")["count"], visitor.get("/matches")["results"]) == (1, [])
    visitor.get(f"/matches/{table.id}", 404)
    assert take(anna, visitor)["matches"] == []
    assert Table(table.id, [host, anna]).play_on()["status"] == "finished"
    fairplay.verify(read_export(anna.call("GET", f"/matches/{table.id}/export").content))


def test_hosting_and_invitations_come_along_and_one_person_keeps_one_place():
    host, visitor, anna = guest(), guest(), registered()
    anna.post("/matches", {}, 201, headers={"Idempotency-Key": "1"})
    hosted = visitor.post("/matches", {}, 201, headers={"Idempotency-Key": "1"})
    invited, by_link, twice = (host.create(size=4, invite=[each.id]) for each in (visitor, anna, anna))
    anna.post(f"/matches/{twice['id']}/join")
    for match in (by_link, twice):
        visitor.post("/join", {"code": match["join_code"]})
    assert len(take(anna, visitor)["matches"]) == 3
    assert [people(anna.view(match["id"])) for match in (invited, by_link, twice)] == [
        ([host.id], [anna.id]),
        *[([host.id, anna.id], [])] * 2,
    ]
    anna.post(f"/matches/{hosted['id']}/invitations", {"player": host.id})


@pytest.mark.parametrize("obstacle", ["own seat", "blocked account", "blocked guest", "limit", "resigned"])
def test_a_seat_stays_with_the_guest(obstacle, monkeypatch):
    host, visitor, anna = guest(), guest(), registered()
    table = started(host, visitor, anna if obstacle == "own seat" else guest())
    if obstacle.startswith("blocked"):
        Block.objects.create(blocker=host.player, blocked=(visitor if "guest" in obstacle else anna).player)
    elif obstacle == "limit":
        monkeypatch.setattr(lobby, "MOST_OPEN_MATCHES", 0)
    elif obstacle == "resigned":
        table.move(1, "resign")
    assert (take(anna, visitor)["matches"], table.view(1)["you"]["seat"]) == ([], 1)


def test_only_another_guests_live_token_will_do():
    anna, ended = guest(), guest()
    ended.delete("/tokens/current")
    for other in (anna, ended, registered()):
        assert list(take(anna, other, 400)["errors"]) == ["guest_token"]


@pytest.mark.parametrize("step", ["join", "start"])
def test_a_guest_with_no_token_left_gives_way_in_a_waiting_match(step):
    host, lost, friend, late = guest(), guest(), guest(), guest()
    match = host.create(size=4, visibility="public")
    for each in (lost, friend):
        each.post(f"/matches/{match['id']}/join")
    lost.delete("/tokens/current")
    view = (late if step == "join" else host).post(f"/matches/{match['id']}/{step}")
    assert people(view)[0] == [host.id, friend.id, *[late.id] * (step == "join")]
