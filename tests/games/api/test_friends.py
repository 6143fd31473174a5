import pytest

from games.models import Notice
from games.notices import content, relevance
from players.models import Block, Friendship, NameWord
from players.social import friends
from tests.support.api import Caller, guest, registered, started

pytestmark = pytest.mark.django_db


def listed(caller):
    return [(each["player"]["id"], each["status"]) for each in caller.get("/me/friends")["results"]]


def ask(caller, other, expect=200):
    return caller.call("PUT", f"/me/friends/{other.id}", expect=expect)


def test_a_request_is_accepted_and_the_friendship_ended():
    anna, boris = registered(), registered("Boris")
    assert anna.call("PUT", "/me/friends/boris", expect=200)["status"] == ask(anna, boris)["status"] == "sent"
    assert (listed(anna), listed(boris)) == ([(boris.id, "sent")], [(anna.id, "received")])

    assert ask(boris, anna)["status"] == ask(anna, boris)["status"] == "friends"
    assert anna.get("/players/boris")["friendship"] == "friends"

    boris.call("DELETE", f"/me/friends/{anna.id}", expect=204)
    assert listed(anna) == listed(boris) == []
    assert ask(anna, anna, 400)["code"] == "invalid"
    anna.call("PUT", "/me/friends/nobody", expect=404)


def test_a_request_sends_one_notice_however_often_it_is_made(settings):
    settings.UNO13_WEBHOOK_URL = "http://127.0.0.1:9/never-called"
    anna, boris = registered("anna"), registered()
    for _ in range(3):
        anna.call("DELETE", f"/me/friends/{boris.id}", expect=204)
        ask(anna, boris)

    notice = Notice.objects.get()
    assert (notice.kind, notice.player, notice.match) == ("friend_request", boris.player, None)
    assert "(@anna) would like to be your friend" in str(content.message(notice).paragraphs[0])
    assert b'"match_id":null' in content.message(notice).data
    assert relevance.why_outdated(notice) is None
    ask(boris, anna)
    assert relevance.why_outdated(notice)


def test_a_crowd_of_requests_is_listed_and_only_some_are_told(settings):
    settings.UNO13_WEBHOOK_URL = "http://127.0.0.1:9/never-called"
    anna = registered()
    for _ in range(12):
        ask(guest(), anna)
    assert (len(listed(anna)), Notice.objects.count()) == (12, 10)


def test_requests_received_do_not_use_up_the_limit(monkeypatch):
    monkeypatch.setattr(friends, "MOST_FRIENDS", 1)
    anna, boris, cecil = guest(), guest(), guest()
    ask(boris, anna)
    ask(cecil, anna)
    assert ask(anna, boris)["status"] == "friends"
    assert ask(anna, cecil, 409)["code"] == "limit_reached"


def test_a_player_chooses_who_may_invite_them():
    anna, friend, stranger = guest(), guest(), guest()
    ask(anna, friend)
    ask(friend, anna)
    ask(stranger, anna)
    for choice, statuses in {"anyone": [201, 201], "friends": [201, 403], "nobody": [403, 403]}.items():
        assert anna.patch("/me", {"invitations": choice})["invitations"] == choice
        assert [
            each.call("POST", "/matches", {"invite": [anna.id]}).status_code for each in (friend, stranger)
        ] == statuses


@pytest.mark.parametrize(
    ("typed", "found"),
    [
        ("JAN", True),
        ("@jānis_", True),
        ("berz", True),
        ("Ozol", True),
        ("janis b", True),
        ("erzi", False),
        ("%%", False),
    ],
)
def test_a_search_goes_by_the_beginnings_of_names(typed, found):
    janis = registered("Jānis_7")
    janis.patch("/me", {"display_name": "Jānis Bērziņš-Ozols"})
    searcher = guest()
    searcher.patch("/me", {"display_name": "Jānis Bērziņš"})
    results = Caller(searcher.token).get(f"/players?q={typed.replace('%', '%25').replace('ā', '%C4%81')}")["results"]
    assert [each["id"] for each in results] == [janis.id] * found


@pytest.mark.parametrize("limit", [1, 2, 10])
def test_a_search_lists_each_player_once_by_the_first_name_that_fits(limit):
    names = {
        "anna": "Anna Andersone",
        "zed": "An",
        "ann1": "Anna",
        "bob": "Anna",
        "cat": "Anna",
        "amy": "Ao",
        "x_y": "Anя",
    }
    for username, display_name in names.items():
        registered(username).patch("/me", {"display_name": display_name})
    searcher, found, url = guest(), [], f"/players?q=an&limit={limit}"
    while url:
        page = searcher.get(url)
        found, url = found + [each["username"] for each in page["results"]], page["next"]
    assert (found[:3], sorted(found[3:5]), found[5:]) == (["zed", "anna", "ann1"], ["bob", "cat"], ["x_y"])


def test_a_search_needs_a_token_and_two_characters():
    Caller().get("/players?q=anna", 401)
    assert "q" in guest().get("/players?q=a", 400)["errors"]


def test_opponents_come_latest_first_with_the_record_against_each(time):
    anna, boris, cecil = guest(), guest(), guest()
    for other, loser in ((boris, 0), (boris, 1), (boris, 1), (cecil, 0)):
        time.passes(hours=1)
        table = started(anna, other)
        table.play_enough_to_be_rated()
        table.move(loser, "resign")
    anna.create(invite=[guest().id])

    first = anna.get("/me/opponents?limit=1")
    second = anna.get(first["next"])
    rows = [
        (each["player"]["id"], each["played"], each["won"], each["lost"])
        for each in first["results"] + second["results"]
    ]
    assert (rows, second["next"]) == ([(cecil.id, 1, 0, 1), (boris.id, 3, 2, 1)], None)
    assert boris.get(f"/players/{anna.id}")["head_to_head"] == {"played": 3, "won": 1, "lost": 2}


def test_friends_and_blocks_are_downloaded_and_deleted_with_the_account():
    anna, boris, cecil = registered(), guest(), guest()
    ask(anna, boris)
    anna.call("PUT", f"/me/blocks/{cecil.id}", expect=204)
    boris.call("PUT", f"/me/blocks/{cecil.id}", expect=204)
    account = anna.get("/me/data")["account"]
    assert (account["friends"][0]["player"]["id"], account["blocks"][0]["id"]) == (boris.id, cecil.id)
    assert anna.id not in str(cecil.get("/me/data"))

    anna.call("DELETE", "/me", expect=204)
    assert (Friendship.objects.count(), Block.objects.count(), NameWord.objects.count()) == (0, 1, 0)
