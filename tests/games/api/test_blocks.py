"""A block, against every way in which one player can reach another. Chat's are in tests/games/chat."""

import pytest

from games.models import Notice
from players.social import blocking, blocks
from tests.support.api import guest, started

pytestmark = pytest.mark.django_db


@pytest.fixture
def anna():
    return guest()


@pytest.fixture
def pest():
    return guest()


def block(caller, other, expect=204):
    return caller.call("PUT", f"/me/blocks/{other.id}", expect=expect)


def ended(*callers):
    table = started(*callers)
    for seat in range(1, len(callers)):
        table.move(seat, "resign")
    return f"/matches/{table.id}/rematch"


def test_a_block_is_listed_and_lifted(anna, pest):
    block(anna, pest)
    block(anna, pest)
    assert [each["id"] for each in anna.get("/me/blocks")["results"]] == [pest.id]
    assert (anna.get(f"/players/{pest.id}")["blocked"], pest.get(f"/players/{anna.id}")["blocked"]) == (True, False)
    assert blocks.pairs_among([anna.id, pest.id]) == {frozenset([anna.player.id, pest.player.id])}
    anna.call("DELETE", f"/me/blocks/{pest.id}", expect=204)
    pest.create(invite=[anna.id])


def test_there_is_a_limit_and_nobody_blocks_themselves(anna, pest, monkeypatch):
    monkeypatch.setattr(blocking, "MOST_BLOCKS", 1)
    block(anna, anna, 400)
    block(anna, pest)
    assert block(anna, guest(), 409)["code"] == "limit_reached"


def test_it_ends_a_friendship_and_later_requests_go_nowhere(anna, pest, settings):
    anna.call("PUT", f"/me/friends/{pest.id}", expect=200)
    pest.call("PUT", f"/me/friends/{anna.id}", expect=200)
    settings.UNO13_WEBHOOK_URL = "http://127.0.0.1:9/never-called"
    block(anna, pest)
    assert pest.get("/me/friends")["results"] == []

    assert pest.call("PUT", f"/me/friends/{anna.id}", expect=200)["status"] == "sent"
    assert [each["status"] for each in pest.get("/me/friends")["results"]] == ["sent"]
    assert (anna.get("/me/friends")["results"], Notice.objects.count()) == ([], 0)
    anna.call("DELETE", f"/me/blocks/{pest.id}", expect=204)
    assert anna.get("/me/friends")["results"] == []


def test_invitations_are_withdrawn_and_refused_like_any_that_is_not_wanted(anna, pest):
    hers, his = anna.create(invite=[pest.id]), pest.create(invite=[anna.id])
    block(anna, pest)
    assert anna.view(hers["id"])["invited"] == pest.view(his["id"])["invited"] == []

    blocked = pest.post("/matches", {"invite": [anna.id]}, 403)
    anna.patch("/me", {"invitations": "nobody"})
    assert blocked == guest().post("/matches", {"invite": [anna.id]}, 403)
    assert blocked["code"] == "not_accepting"


def test_neither_the_lobby_nor_a_code_seats_the_two_together(anna, pest):
    hers, his = anna.create(visibility="public"), pest.create(visibility="public")
    shared = guest().create(visibility="public", size=4)
    anna.post(f"/matches/{shared['id']}/join")
    block(anna, pest)

    assert {each["id"] for each in anna.get("/lobby")["results"]} == {hers["id"], shared["id"]}
    assert {each["id"] for each in pest.get("/lobby")["results"]} == {his["id"]}
    for match in (hers, shared):
        pest.post(f"/matches/{match['id']}/join", expect=404)
        assert "block" not in pest.post("/join", {"code": match["join_code"]}, 404)["detail"]
    assert "You have blocked" in anna.post("/join", {"code": his["join_code"]}, 403)["detail"]


def test_a_rematch_of_two_is_not_played(anna, pest):
    rematch = ended(anna, pest)
    block(anna, pest)
    assert pest.post(rematch, expect=403)["code"] == "not_accepting"
    assert anna.post(rematch)["invited"] == []
    pest.post(rematch, expect=404)


@pytest.mark.parametrize("asker", [0, 2])
def test_a_rematch_of_three_goes_on_without_the_blocked_player(anna, pest, asker):
    people = [anna, pest, guest()]
    rematch = ended(*people)
    block(anna, pest)
    new = people[asker].post(rematch)
    assert ([each["id"] for each in new["invited"]], new["size"]) == ([people[2 - asker].id], 2)
    pest.post(rematch, expect=404)
    assert people[2 - asker].post(rematch)["status"] == "active"
