import pytest

from games.actions import housekeeping
from games.models import InvitationRecord, Notice
from games.notices import content
from tests.support.api import guest, started

pytestmark = pytest.mark.django_db


@pytest.fixture(autouse=True)
def every_notice_is_queued(settings):
    settings.UNO13_WEBHOOK_URL = "https://operator.example/hook"


def notices(caller, kind):
    return Notice.objects.filter(player=caller.player, kind=kind)


def leave(caller, match):
    caller.post(f"/matches/{match['id']}/leave", expect=204)


def ended(*callers, **body):
    table = started(*callers, **body)
    for caller in callers[1:]:
        caller.move(table.id, "resign")
    return f"/matches/{table.id}/rematch"


def test_three_untaken_invitations_in_a_day_stop_that_inviter_alone(time):
    pest, anna = guest(), guest()
    leave(anna, pest.create(invite=[anna.id]))
    leave(pest, pest.create(invite=[anna.id]))
    pest.post(f"/matches/{pest.create(invite=[anna.id], bots=['easy'])['id']}/start")
    assert pest.post("/matches", {"invite": [anna.id]}, 403)["code"] == "not_accepting"
    assert len(pest.get("/matches")["results"]) == 3
    assert [each["kind"] for each in anna.get("/me/data")["invitations"]].count("untaken") == 3
    guest().create(invite=[anna.id])
    anna.create(invite=[pest.id])
    time.passes(days=1, seconds=1)
    housekeeping.clean_up()
    assert not InvitationRecord.objects.exists()
    pest.create(invite=[anna.id])
    anna.delete("/me")
    assert not InvitationRecord.objects.exists()


def test_strangers_cause_only_so_many_notices_a_day_and_past_opponents_always_do():
    anna, friend, pest = guest(), guest(), guest()
    started(anna, friend)
    for _ in range(5):
        pest.create(invite=[anna.id])
    assert notices(anna, "invited").count() == 3
    for _ in range(9):
        guest().create(invite=[anna.id])
    assert (notices(anna, "invited").count(), len(anna.get("/invitations")["results"])) == (10, 14)
    friend.create(invite=[anna.id])
    assert notices(anna, "invited").count() == 11


def test_an_invitation_names_its_sender_and_the_host_hears_of_a_decline():
    host, anna = guest(), guest()
    host.patch("/me", {"display_name": "Jānis {0}"})
    match = host.create(invite=[anna.id])
    message = content.message(notices(anna, "invited").get())
    assert "Jānis {0}" in str(message.paragraphs[0])
    assert host.id.encode() in message.data
    leave(anna, match)
    assert (notices(host, "declined").count(), host.view(match["id"])["status"]) == (1, "waiting")
    anna.get(f"/matches/{match['id']}", 404)


def test_a_rematch_ends_when_its_last_opponent_declines_and_all_can_see_why():
    anna, bob, carl = callers = guest(), guest(), guest()
    path = ended(*callers)
    rematch = anna.post(path)
    leave(bob, rematch)
    assert bob.view(rematch["id"])["status"] == "waiting"
    leave(carl, rematch)
    for caller in callers:
        view = caller.view(rematch["id"])
        assert (view["status"], view["end_reason"]) == ("cancelled", "declined")
    assert notices(anna, "declined").count() == 2
    assert bob.post(path)["id"] != rematch["id"]


def test_a_rematch_keeps_each_players_orders():
    anna, bob, carl = callers = guest(), guest(), guest()
    table = started(*callers, orders={"catch": True})
    bob.put(f"/matches/{table.id}/orders", {"call_uno": True})
    carl.patch("/me", {"orders": {"jump_in": True}})
    table.move(1, "resign")
    table.move(2, "resign")
    new = anna.post(f"/matches/{table.id}/rematch")["id"]
    bob.post(f"/matches/{new}/join")
    carl.post(f"/matches/{table.id}/rematch")
    kept = [[name for name, on in each.get(f"/matches/{new}/orders").items() if on is True] for each in callers]
    assert kept == [["catch"], ["call_uno"], []]
