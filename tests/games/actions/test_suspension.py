"""Nobody is left waiting for a suspended player, or is dealt in against one."""

import pytest

from games.actions import sweep
from games.tournaments.rounds import tend_due
from players.accounts.lifecycle import set_suspended
from tests.games.tournaments.events import Event
from tests.support.api import guest, started

pytestmark = pytest.mark.django_db


def test_a_suspended_hosts_table_takes_nobody_and_is_then_cancelled():
    host, seated, invited, stranger = (guest() for _ in range(4))
    match = host.create(size=4, visibility="public", invite=[invited.id])
    join = f"/matches/{match['id']}/join"
    seated.post(join)
    assert len(stranger.get("/lobby")["results"]) == len(invited.get("/invitations")["results"]) == 1

    set_suspended(host.player, True)

    assert stranger.get("/lobby")["results"] == invited.get("/invitations")["results"] == []
    invited.post(join, expect=404)
    stranger.post("/join", {"code": match["join_code"]}, 404)
    sweep.sweep()
    assert seated.view(match["id"])["status"] == "cancelled"


@pytest.mark.parametrize("swept", [False, True])
def test_a_suspended_player_loses_a_seat_that_waits_and_keeps_one_in_play(swept):
    host, pest = guest(), guest()
    running, waiting = started(host, pest), host.create(size=3, visibility="public")["id"]
    pest.post(f"/matches/{waiting}/join")

    set_suspended(pest.player, True)
    if swept:
        sweep.sweep()
        assert len(host.view(waiting)["seats"]) == 1

    view = guest().post(f"/matches/{waiting}/join")
    assert (view["status"], len(view["seats"])) == ("waiting", 2)
    assert (running.view()["status"], running.view()["seats"][1]["player"]["id"]) == ("active", pest.id)
    assert host.post("/matches", {"invite": [pest.id]}, 403)["code"] == "not_accepting"


def test_a_suspended_organisers_tournament_is_cancelled_unless_it_has_begun():
    waiting = Event(2, start=False, visibility="public")
    running, stranger = Event(2, organiser=waiting.organiser, visibility="public"), guest()

    set_suspended(waiting.organiser.player, True)

    assert [each["id"] for each in stranger.get("/tournaments")["results"]] == [running.made["id"]]
    waiting.join(stranger, 403)
    sweep.sweep()
    tend_due()
    assert [cup.players[0].get(cup.path)["status"] for cup in (waiting, running)] == ["cancelled", "active"]
