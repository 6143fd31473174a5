import pytest

from games import fairplay
from games.fairplay.reading import read_export
from games.models import Notice
from tests.support.api import guest, registered

pytestmark = pytest.mark.django_db


def test_the_host_invites_to_a_free_seat_and_a_repeat_changes_nothing(settings):
    settings.UNO13_WEBHOOK_URL = "https://operator.example/hook"
    host, anna = guest(), registered("Anna")
    path = f"/matches/{host.create()['id']}"
    first, again = (host.post(f"{path}/invitations", {"player": name}) for name in (" anna ", anna.id))
    assert [each["id"] for each in first["invited"]] == [anna.id]
    assert (again["version"], Notice.objects.filter(kind="invited").count()) == (first["version"], 1)
    assert host.post(f"{path}/invitations", {"player": guest().id}, 409)["code"] == "match_full"
    assert anna.post(f"{path}/join")["status"] == "active"


def test_only_the_host_of_a_waiting_match_has_a_say():
    host, anna, stranger = guest(), guest(), guest()
    path = f"/matches/{host.create(size=4, invite=[anna.id])['id']}"
    anna.post(f"{path}/join")

    def codes(caller, player):
        calls = ("POST", f"{path}/invitations", {"player": player}), ("DELETE", f"{path}/players/{player}")
        return [caller.call(*each).json()["code"] for each in calls]

    assert codes(stranger, anna.id) == ["not_found", "not_found"]
    assert codes(anna, host.id) == ["not_host", "not_host"]
    assert codes(host, host.id) == ["invalid", "invalid"]
    assert codes(host, "nobody") == ["invalid", "not_found"]
    host.delete(f"{path}/players/{stranger.id}", 404)
    host.post(f"{path}/start")
    assert codes(host, anna.id) == ["match_started", "match_started"]


def test_the_host_frees_a_seat_and_withdraws_an_invitation_and_the_export_verifies():
    host, lost, invited, late = guest(), guest(), guest(), guest()
    match = host.create(size=3, invite=[invited.id], rules={"max_partijas": 1})
    path = f"/matches/{match['id']}"
    lost.post("/join", {"code": match["join_code"]})
    for each in (lost, invited):
        host.delete(f"{path}/players/{each.id}")
        each.get(path, 404)
        assert each.get("/matches")["results"] == each.get("/invitations")["results"] == []
    host.post(f"{path}/invitations", {"player": late.id})
    late.post(f"{path}/join")
    host.post(f"{path}/start")
    late.move(match["id"], "resign")
    assert [entry["type"] for entry in host.log(match["id"])][2:5] == ["remove", "remove", "invite"]
    fairplay.verify(read_export(host.call("GET", f"{path}/export").content))


def test_withdrawn_invitations_count_as_untaken():
    pest, anna = guest(), guest()
    path = f"/matches/{pest.create()['id']}"
    for _ in range(3):
        pest.post(f"{path}/invitations", {"player": anna.id})
        pest.delete(f"{path}/players/{anna.id}")
    assert pest.post(f"{path}/invitations", {"player": anna.id}, 403)["code"] == "not_accepting"
