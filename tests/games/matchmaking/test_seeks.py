from datetime import timedelta
from types import SimpleNamespace

import pytest

from games.actions import housekeeping, lobby
from games.matchmaking import pairing, seeks
from games.models import Match, Notice, Seek
from games.notices import content
from players.accounts import lifecycle
from players.models import Block, Player
from tests.support.api import Table, guest, registered

pytestmark = pytest.mark.django_db


def seek(caller, pace="live", size=2, **more):
    return f"/seeks/{caller.post('/seeks', {'size': size, 'pace': pace, **more}, 201)['id']}"


def status(caller, path):
    return caller.get(path)["status"]


def rated(rating):
    caller = guest()
    Player.objects.filter(pk=caller.id).update(rating=rating)
    return caller


def quick_table(time, size=2, pace="live"):
    people = [guest() for _ in range(size)]
    for each in people:
        path = seek(each, pace, size)
        time.passes(seconds=0.001)
    assert pairing.pair() == 1
    return Table(people[-1].get(path)["match_id"], people)


def test_two_seeks_become_one_started_match_with_their_orders_and_luck():
    anna, bert = registered(), registered()
    paths = seek(anna, preset="party", orders={"catch": True}, luck="clover"), seek(bert, preset="Party")
    assert anna.get(paths[0])["match_id"] is None
    assert (pairing.pair(), pairing.pair()) == (1, 0)
    match_id = anna.get(paths[0])["match_id"]
    assert (status(bert, paths[1]), bert.get(paths[1])["match_id"]) == ("matched", match_id)
    view = anna.view(match_id)
    assert (view["status"], view["host"], view["preset"], view["rated"]) == ("active", None, "party", True)
    assert (view["you"]["luck"], anna.get(f"/matches/{match_id}/orders")["catch"]) == ("clover", True)
    assert anna.delete(paths[0], 409)["code"] == "match_started"
    bert.get(paths[0], 404)
    bert.delete(paths[0], 404)


def test_different_wishes_and_one_players_own_seeks_never_meet():
    anna = guest()
    seek(anna, "daily"), seek(anna, "daily"), seek(guest()), seek(guest(), size=3), seek(guest(), preset="classic")
    assert pairing.pair() == 0


def test_the_gap_widens_and_the_nearest_rating_is_taken(time):
    first, far, near = rated(1000), rated(1700), rated(1600)
    path = seek(first, "daily")
    seek(far, "daily")
    assert pairing.pair() == 0
    time.passes(hours=2)
    seek(near, "daily")
    Seek.objects.filter(player=far.id).update(created_at=time.now)
    assert pairing.pair() == 1
    assert near.view(first.get(path)["match_id"])["you"]


def test_bots_fill_the_table_only_of_those_who_asked_and_only_then(time):
    anna, bert, purist = guest(), guest(), guest()
    paths = [seek(anna, size=4, bots_after=10), seek(bert, size=4, bots_after=10), seek(purist, size=4)]
    assert pairing.pair() == 0
    time.passes(seconds=10)
    assert pairing.pair() == 1
    seats = bert.view(anna.get(paths[0])["match_id"])["seats"]
    assert ([seat["bot"] for seat in seats], status(purist, paths[2])) == ([None, None, "normal", "normal"], "waiting")


def test_a_live_seek_lasts_while_it_is_polled_or_a_stream_is_held_and_a_daily_one_a_week(time):
    anna = guest()
    live, daily = seek(anna), seek(anna, "daily")
    for sign_of_life in (
        lambda: anna.get(live),
        lambda: anna.get("/seeks"),
        lambda: seeks.keep_alive({anna.player.id}),
    ):
        time.passes(seconds=29)
        sign_of_life()
    time.passes(seconds=29)
    assert status(anna, live) == "waiting"
    time.passes(seconds=30)
    seeks.keep_alive({anna.player.id})
    seek(guest())
    assert (pairing.pair(), status(anna, live), status(anna, daily)) == (0, "expired", "waiting")
    time.passes(days=7)
    assert status(anna, daily) == "expired"
    time.passes(days=7)
    housekeeping.clean_up()
    assert anna.get("/seeks")["results"] == []


def test_limits_repeats_and_cancelling(monkeypatch):
    anna, body, key = guest(), {"size": 2, "pace": "live"}, {"Idempotency-Key": "once"}
    first, again = (anna.post("/seeks", body, 201, headers=key)["id"] for _ in range(2))
    assert first == again
    assert anna.call("POST", "/seeks", body | {"size": 3}, headers=key).json()["code"] == "idempotency_mismatch"
    assert anna.post("/seeks", body, 409)["code"] == "limit_reached"
    for _ in range(10):
        seek(anna, "daily")
    assert anna.post("/seeks", {"size": 2, "pace": "daily"}, 409)["code"] == "limit_reached"
    for _ in range(2):
        anna.delete(f"/seeks/{first}")
    assert [each["id"] for each in anna.get("/seeks?status=cancelled")["results"]] == [first]
    assert set(anna.post("/seeks", {"size": 1, "bots_after": -1}, 400)["errors"]) == {"size", "pace", "bots_after"}
    monkeypatch.setattr(lobby, "MOST_OPEN_MATCHES", 0)
    assert anna.post("/seeks", body, 409)["code"] == "limit_reached"


def test_a_blocked_pair_is_passed_over_for_somebody_else():
    anna, pest, carl = rated(1000), rated(1000), rated(1050)
    Block.objects.create(blocker=anna.player, blocked=pest.player)
    paths = seek(anna), seek(pest)
    assert pairing.pair() == 0
    seek(carl)
    assert (pairing.pair(), status(anna, paths[0]), status(pest, paths[1])) == (1, "matched", "waiting")


@pytest.mark.parametrize("mishap", ["suspended", "full"])
def test_a_seek_whose_owner_cannot_play_is_cancelled_and_holds_nobody_up(monkeypatch, mishap):
    anna, bert = guest(), guest()
    seek(anna), seek(bert), seek(guest())
    if mishap == "full":
        anna.create()
        monkeypatch.setattr(lobby, "MOST_OPEN_MATCHES", 1)
    else:
        lifecycle.set_suspended(anna.player, True)
    assert (pairing.pair(), pairing.pair(), Seek.objects.get(player=anna.id).status) == (0, 1, "cancelled")


def test_a_table_that_fails_holds_no_other_up():
    broken = guest()
    seek(broken), seek(guest()), seek(guest()), seek(guest())
    Seek.objects.filter(player=broken.id).update(orders="damaged")
    assert pairing.pair() == 1


def test_only_a_daily_pairing_sends_a_notice(time, settings):
    settings.UNO13_WEBHOOK_URL = "https://operator.example/hook"
    quick_table(time)
    table = quick_table(time, pace="daily")
    told = Notice.objects.filter(kind="matched")
    assert {str(each.player_id) for each in told} == {each.id for each in table.seats}
    assert table.id in str(content.message(told[0]).paragraphs[0])


def test_seeks_are_in_the_download_and_go_with_the_account():
    anna = guest()
    seek(anna, luck="clover")
    assert [each["luck"] for each in anna.get("/me/data")["seeks"]] == ["clover"]
    anna.delete("/me")
    assert not Seek.objects.exists()


def test_someone_who_never_shows_up_costs_one_short_turn(time):
    table = quick_table(time, size=3)
    view = table.view()
    missing = view["partija"]["turn"]
    assert (
        view["partija"]["deadline"] == (Match.objects.get().started_at + timedelta(seconds=20)).isoformat()[:-6] + "Z"
    )
    time.passes_and_sweeps(seconds=20)
    assert table.view()["seats"][missing]["status"] == "absent"


def test_showing_up_gives_the_whole_turn_and_the_usual_three_timeouts(time):
    table = quick_table(time)
    turn = table.view()["partija"]["turn"]
    time.passes(seconds=5)
    for each in table.seats:
        each.post(f"/matches/{table.id}/reclaim")
    assert time.passes_and_sweeps(seconds=54) == 0
    for _ in range(2):
        assert time.passes_and_sweeps(seconds=60) == 1
    assert [entry["seat"] for entry in table.log() if entry["type"] == "timeout"] == [turn, 1 - turn]
    assert [seat["status"] for seat in table.view()["seats"]] == ["playing", "playing"]


def test_the_time_that_a_pass_has_for_seating_begins_once_it_has_read_the_queue(monkeypatch):
    for _ in range(10):
        seek(guest())
    clock = SimpleNamespace(seconds=1, monotonic=lambda: clock.seconds)

    def taking(seconds, function):
        def slowed(*arguments):
            clock.seconds += seconds
            return function(*arguments)

        return slowed

    monkeypatch.setattr(pairing, "time", clock)
    monkeypatch.setattr(pairing.blocks, "pairs_among", taking(5, pairing.blocks.pairs_among))
    monkeypatch.setattr(pairing, "seat", taking(0.4 * pairing.SEATING_SECONDS, pairing.seat))
    assert [pairing.pair() for _ in range(3)] == [3, 2, 0]
