import pytest

from tests.support.api import guest, registered, started

pytestmark = pytest.mark.django_db


def test_matches_that_began_with_a_guest_or_a_bot_are_not_rated():
    anna, visitor = registered(), guest()
    with_guest, with_bot = started(anna, visitor), started(anna, bots=["easy"])
    visitor.patch("/me", {"username": "visitor", "password": "four red sevens"})
    assert (with_guest.view()["rated"], with_bot.view()["rated"]) == (False, False)
    with_guest.move(1, "resign")
    with_bot.move(0, "resign")
    profile = anna.get(f"/players/{anna.id}")
    assert (profile["rating"], profile["stats"]["wins"], profile["stats"]["against_bots"]["losses"]) == (None, 1, 1)
    assert anna.get("/leaderboard")["results"] == []


def test_an_abandoned_match_counts_for_nothing(time):
    anna = registered()
    started(anna, registered(), clock={"turn_seconds": None})
    time.passes_and_sweeps(days=90)
    profile = anna.get(f"/players/{anna.id}")
    assert (profile["rating"], profile["stats"]["matches"]) == (None, 0)


def test_partijas_won_are_counted():
    table = started(guest(), guest(), rules={"max_partijas": 3, "hand_size": 2, "target": 9999})
    table.play_on()
    winners = [each["winner"] for each in table.seats[0].get(f"/matches/{table.id}/partijas")["results"]]
    for seat, caller in enumerate(table.seats):
        assert caller.get(f"/players/{caller.id}")["stats"]["partijas_won"] == winners.count(seat)


def test_deleting_an_account_resigns_its_seats_and_leaves_no_trace_of_it():
    anna, bob = registered("annemarie"), registered()
    running, hosted = started(anna, bob), anna.create(size=3, invite=[bob.id])
    bob.post(f"/matches/{hosted['id']}/join")
    invited_to = bob.create(invite=[anna.id])
    anna.delete("/me")

    anna.get("/me", 401)
    bob.get(f"/players/{anna.id}", 404)
    assert (running.view(1)["seats"][0]["player"], running.view(1)["result"]["winners"]) == (None, [1])
    assert (bob.view(hosted["id"])["status"], bob.view(invited_to["id"])["invited"]) == ("cancelled", [])
    everything = [bob.get("/matches"), bob.get("/leaderboard"), bob.get(f"/matches/{running.id}/export")]
    everything += [bob.log(match_id) for match_id in (running.id, hosted["id"], invited_to["id"])]
    assert "annemarie" not in str(everything)
    assert anna.id not in str(everything)


def test_the_download_holds_the_account_its_vacations_and_its_matches():
    anna = registered("anna")
    table = started(anna, guest(), orders={"catch": True})
    anna.put("/me/vacation", {"days": 1})
    data = anna.get("/me/data")
    assert (data["account"]["profile"]["username"], len(data["vacations"])) == ("anna", 1)
    (seat,) = data["matches"]
    assert (seat["match"]["you"], seat["orders"]["catch"]) == (table.view()["you"], True)
