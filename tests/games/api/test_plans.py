"""Plans over HTTP. What a plan chooses is tested with the engine."""

import json
from random import Random

import msgspec
import pytest

from games.actions.sweep import sweep
from games.change import autoplay
from games.fairplay.cli import main as verify
from games.models import Match, Notice
from games.notices.relevance import why_outdated
from games.queries.exports import check_by_replay
from tests.games.engine.tables import random_rules
from tests.support.api import Caller, guest, sandbox, sandbox_from, started

pytestmark = pytest.mark.django_db

REDS, MORE_REDS = "red-1 red-2 red-3 red-4", "red-6 red-7 red-8 red-9"


def play(card, **more):
    return {"type": "play", "card": card, **more}


def put(table, seat=0, expect=200, **plan):
    return table.seats[seat].put(f"/matches/{table.id}/plan", {"version": table.view(seat)["version"], **plan}, expect)


def status(table, seat=0):
    return table.seats[seat].get(f"/matches/{table.id}/plan")


def listed(caller, query):
    return [match["id"] for match in caller.get(f"/matches?{query}")["results"]]


@pytest.fixture
def notices(settings):
    """What the operator's webhook would be told that still holds, as (kind, seat)."""
    settings.UNO13_WEBHOOK_URL = "http://127.0.0.1:9/unused"

    def take():
        held = [each for each in Notice.objects.order_by("version") if not why_outdated(each)]
        Notice.objects.all().delete()
        return [(each.kind, each.match.table.number_of(each.player_id)) for each in held]

    return take


def test_with_no_plan_there_is_only_a_suggestion():
    hand = [{"card": "blue-3"}, {"card": "blue-1"}, {"card": "red-2"}, {"card": "wild"}]
    assert status(sandbox("wild blue-1 red-2 blue-3", MORE_REDS)) == {
        "plan": None,
        "stopped": None,
        "suggestion": hand,
        "ranking": hand,
        "choices": [{"card": "wild", "color": color} for color in ("red", "yellow", "green", "blue")],
        "turns_taken": 0,
    }


def test_a_plan_takes_every_turn_until_a_hand_is_down_to_one_card(notices):
    table = sandbox(REDS, MORE_REDS, turn=1)
    reply = put(table, cards=[{"card": " RED-1 "}], keep=["red-4"])
    assert reply["plan"] == {
        "cards": [{"card": "red-1"}],
        "keep": ["red-4"],
        "turns": None,
        "wake_at": 1,
        "draw4": "accept",
    }
    notices()

    answer = table.move(1, play("red-6"))["moves"][-1]
    assert (answer["seat"], answer["events"][0]["card"], table.log(0)[-1]["by"]) == (0, "red-1", "order")
    table.move(1, play("red-7"))
    assert (status(table)["turns_taken"], listed(table.seats[0], "turn=mine")) == (2, [])
    assert not Notice.objects.filter(player=table.seats[0].player).exists()

    table.move(1, play("red-8", uno=True))
    assert (status(table)["plan"], status(table)["stopped"]) == (None, "wake_at")
    assert (notices(), listed(table.seats[0], "turn=mine")) == ([("your_turn", 0)], [table.id])


def test_nobody_else_can_tell_that_there_is_a_plan():
    table = sandbox(REDS, MORE_REDS, turn=1)
    before = table.seats[1].call("GET", f"/matches/{table.id}")["ETag"]
    put(table)
    assert table.seats[1].call("GET", f"/matches/{table.id}")["ETag"] == before
    assert table.move(1, play("red-6"))["moves"][-1]["by"] == "player"
    assert (table.view(0)["you"]["planned"], table.view(1)["you"]["planned"], status(table, 1)["plan"]) == (
        True,
        False,
        None,
    )


def test_on_ones_own_turn_it_moves_at_once_and_a_retry_is_stale():
    table = sandbox(REDS, MORE_REDS)
    version = table.view()["version"]
    assert put(table, turns=1)["stopped"] == "turns"
    table.move(1, play("red-6"))
    assert put(table, expect=409, turns=1, version=version)["code"] == "stale_version"
    assert (len(table.view()["you"]["hand"]), table.view()["you"]["since"]) == (3, version)


def test_a_plan_sent_with_a_move_begins_with_the_next_turn():
    table = sandbox(REDS, MORE_REDS, draw_pile=["red-0"])
    view = table.move(0, {"type": "draw", "plan": {}})["match"]
    assert (view["you"]["planned"], view["partija"]["phase"], view["you"]["since"]) == (True, "drawn", view["version"])
    assert listed(table.seats[0], "turn=mine") == [table.id]
    table.move(0, "pass")  # a move without a plan leaves the running one alone
    assert table.move(1, play("red-6"))["moves"][-1]["seat"] == 0


def test_a_move_and_its_plan_are_stored_together_or_not_at_all():
    table = sandbox(REDS, MORE_REDS)
    version = table.view()["version"]
    table.move(0, play("red-9", plan={}), 409)
    refused = table.move(0, play("red-1", plan={"cards": [{"card": "red-2", "color": "red"}]}), 400)
    assert list(refused["errors"]) == ["plan.cards.0.color"]
    assert list(table.move(0, {"type": "resign", "plan": {}}, 400)["errors"]) == ["plan"]
    assert (table.view()["version"], status(table)["plan"]) == (version, None)


def test_a_repeated_move_does_not_bring_its_plan_back():
    table = sandbox(REDS, MORE_REDS)
    table.move(0, play("red-1", plan={"turns": 1}), key="k")
    table.move(1, play("red-6"))
    assert not table.move(0, play("red-1", plan={"turns": 1}), key="k")["match"]["you"]["planned"]
    table.move(0, play("red-1", plan={"turns": 2}), 422, key="k")


def test_a_deal_ends_every_plan_and_asks_for_a_new_one(notices):
    table = sandbox(REDS, "red-6", "blue-1 blue-2", turn=1, dealer=0)
    put(table)
    notices()
    table.move(1, play("red-6", plan={}))
    assert [status(table, seat)["stopped"] for seat in range(3)] == ["new_deal", "new_deal", None]
    asked = Notice.objects.get(kind="new_deal")
    assert (asked.player_id, why_outdated(asked)) == (table.seats[0].player.id, None)
    put(table)
    assert why_outdated(Notice.objects.get(id=asked.id))


def test_the_matches_with_no_plan_are_listed():
    anna, bruno, cesis = guest(), guest(), guest()
    planned, unplanned, resigned = (started(anna, bruno, cesis) for _ in range(3))
    anna.create(size=2)
    put(planned, wake_at=0)
    resigned.move(0, "resign")
    assert (listed(anna, "plan=none"), anna.get("/matches?plan=none")["count"]) == ([unplanned.id], 1)
    assert len(listed(bruno, "plan=none")) == 3
    for _ in range(2):
        anna.delete(f"/matches/{planned.id}/plan")
    assert (set(listed(anna, "plan=none")), status(planned)["stopped"]) == ({planned.id, unplanned.id}, None)


def test_setting_a_plan_takes_the_seat_back():
    table = sandbox(REDS, MORE_REDS, clock={"turn_seconds": 60, "max_timeouts": 1})
    table.advance(60)
    assert table.view()["seats"][0]["status"] == "absent"
    put(table)
    assert table.view()["seats"][0]["status"] == "playing"


def test_a_plan_is_in_ones_own_data_until_the_seat_leaves():
    table = sandbox(REDS, MORE_REDS, "blue-1 blue-2", turn=1)
    put(table, wake_at=3)
    assert table.seats[0].get("/me/data")["matches"][0]["plan"]["wake_at"] == 3
    table.seats[0].delete("/me")
    assert Match.objects.get(id=table.id).table.occupants[0].plan is None


@pytest.mark.parametrize(
    ("plan", "field"),
    [
        ({"version": None}, "version"),
        ({"turns": 0}, "turns"),
        ({"turns": 101}, "turns"),
        ({"wake_at": 11}, "wake_at"),
        ({"draw4": "bluff"}, "draw4"),
        ({"keep": ["red-10"]}, "keep.0"),
        ({"cards": ["red-1"]}, "cards.0"),
        ({"cards": [{"card": "red-1"}] * 109}, "cards"),
        ({"cards": [{"card": "red-7", "target": 1}]}, "cards.0.target"),
    ],
)
def test_a_bad_plan_is_refused_by_name(plan, field):
    assert list(put(sandbox(REDS, MORE_REDS), expect=400, **plan)["errors"]) == [field]


def test_only_a_seat_in_play_can_have_a_plan():
    host, stranger = guest(), guest()
    path = f"/matches/{host.create(size=2, visibility='public')['id']}/plan"
    assert host.put(path, {"version": 1}, 409)["code"] == "match_not_active"
    assert host.get(path)["suggestion"] == []
    assert stranger.get(path, 403)["code"] == "not_seated"
    stranger.get(f"/matches/{host.create()['id']}/plan", 404)
    table = sandbox(REDS, MORE_REDS, "blue-1 blue-2")
    table.move(2, "resign")
    assert put(table, 2, 403)["code"] == "not_seated"


def test_a_table_of_plans_is_played_in_short_changes_and_nobody_times_out_or_is_told(monkeypatch, notices, time):
    monkeypatch.setattr(autoplay, "MOST_IN_ONE_CHANGE", 2)
    table = sandbox(REDS, MORE_REDS, clock={"turn_seconds": 2})
    put(table, 1, wake_at=0)
    notices()
    version = table.view()["version"]
    put(table, wake_at=0)
    assert (table.view()["version"], listed(table.seats[0], "turn=mine"), notices()) == (version + 2, [], [])
    time.passes(seconds=10)
    sweep()
    assert {entry["type"] for entry in table.log(after=version)} == {"play"}
    assert status(table)["stopped"] == "new_deal"


def test_plans_that_would_never_go_out_stop(monkeypatch):
    monkeypatch.setattr(autoplay, "MOST_UNATTENDED", 10)
    table = sandbox("blue-1 blue-2", "blue-3 blue-4", draw_pile=["green-1", "green-2", "green-3"] * 2)
    for seat in (1, 0):
        put(table, seat)
    assert [status(table, seat)["stopped"] for seat in (0, 1)] == ["turns", "turns"]
    assert listed(table.seats[table.view()["partija"]["turn"]], "turn=mine") == [table.id]


@pytest.mark.parametrize("seed", range(12))
def test_whole_matches_by_plans_alone_replay_and_verify(seed, tmp_path):
    rng = Random(seed)
    people = [guest() for _ in range(rng.choice([2, 3, 4]))]
    table = started(
        *people, rules=msgspec.to_builtins(random_rules(rng, len(people))), orders={"catch": True, "jump_in": True}
    )
    while (view := table.view())["status"] == "active":
        put(table, view["partija"]["turn"], wake_at=rng.randint(0, 2), draw4=rng.choice(["accept", "challenge"]))
    match = Match.objects.get(id=table.id)
    assert set(match.moves.exclude(move=None).values_list("by", flat=True)) == {"order"}
    assert not match.seats.filter(planned=True).exists()
    check_by_replay(match)
    (tmp_path / "match.json").write_text(json.dumps(people[0].get(f"/matches/{table.id}/export")))
    assert verify([str(tmp_path / "match.json")]) == 0


@pytest.mark.parametrize("reason", ["wake_at", "draw4", "turns", "new_deal"])
def test_a_scenario_shows_each_way_to_stop(reason):
    assert status(sandbox_from({"scenario": f"plan_{reason}"}))["stopped"] == reason


def test_a_scenario_shows_a_plan_running():
    table = sandbox_from({"scenario": "plan_running"})
    table.move(2, "draw")
    assert table.move(2, "pass")["moves"][-1]["events"][0]["card"] == "red-1"
    assert table.view()["you"]["planned"]


def test_the_days_of_a_match_are_estimated_with_no_token():
    def days(**body):
        return Caller().post("/pace-estimates", {"size": 4, **body})["days"]

    assert days(rules={"max_partijas": 1}) < 2 < days() < 10 < days(rules={"target": 1000})
    assert days(people=1) < 1
    assert list(Caller().post("/pace-estimates", {"size": 2, "people": 3}, 400)["errors"]) == ["people"]


def test_only_estimates_that_need_a_new_sample_are_rationed(rate_limits):
    rate_limits(estimates="1/hour")
    for target in (100, 200):
        Caller().post("/pace-estimates", {"size": 2, "rules": {"hand_size": 2, "target": target}})
    Caller().post("/pace-estimates", {"size": 2, "rules": {"hand_size": 3}}, 429)
