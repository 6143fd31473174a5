"""A tournament runs to its end by itself, whatever its people do."""

import threading
from collections import Counter
from itertools import combinations

import pytest
from django.db import connections

from games.actions import interventions
from games.fairplay.cli import main as verify
from games.models import Match, Notice, Pairing, Tournament
from games.table.points import points_of
from games.tournaments import drawing, tables
from games.tournaments.rounds import tend_due
from players.accounts.lifecycle import set_suspended
from tests.games.engine import tables as engine_tables
from tests.games.tournaments.events import Event
from tests.support.api import guest, registered

pytestmark = pytest.mark.django_db


def ids(table):
    return sorted(player["id"] for player in table["players"])


@pytest.mark.parametrize(
    ("scores", "scoring", "absent", "resigned", "points"),
    [
        ((10, 40, 20, 30), "penalty", (), (), [6, 0, 4, 2]),
        ((10, 40, 20, 30), "winner_collects", (), (), [0, 6, 2, 4]),
        ((10, 10, 20, 30), "penalty", (), (), [5, 5, 2, 0]),
        ((10, 20, 30, 40), "penalty", (0,), (1,), [0, 0, 6, 4]),
        ((10, 20, 30), "penalty", (), (), [6, 3, 0]),
    ],
)
def test_points_follow_the_scores_with_absent_and_resigned_seats_last(scores, scoring, absent, resigned, points):
    table = engine_tables.Table(*["red-1", "red-2", "red-3", "red-4"][: len(scores)], scores=scores, scoring=scoring)
    for seat in resigned:
        table.move(seat, "resign")
    assert points_of(table.state, [seat in absent for seat in range(len(scores))]) == points


def test_a_league_of_sixteen_is_dealt_at_once_and_everyone_meets_everyone(settings):
    settings.UNO13_WEBHOOK_URL = "http://127.0.0.1:9/unused"
    league = Event(16, format="league", table_size=4, rounds=5)
    met = Counter(pair for table in league.tables() for pair in combinations(ids(table), 2))
    assert (len(league.running()), len(met), set(met.values()), len(league.tables("round=5"))) == (20, 120, {1}, 4)
    view = league.running()[0].view()
    assert (view["tournament"], view["host"], view["name"], view["chat"]) == (league.made["id"], None, "Cup", "phrases")

    league.decide()
    lines = list(league.standings().values())
    assert (league.view()["status"], {line["played"] for line in lines}, lines[0]["rank"]) == ("finished", {5}, 1)
    assert sum(line["points"] for line in lines) == 20 * 6
    assert lines[0]["tiebreak"] == pytest.approx((120 - lines[0]["points"]) / 15, abs=0.01)
    told = Counter(Notice.objects.filter(match=None).values_list("kind", flat=True))
    assert told == {"round_started": 16, "tournament_over": 16}


def test_a_swiss_round_waits_for_its_last_table_and_pairs_by_standing():
    cup = Event([registered() for _ in range(4)])
    first, second = cup.running()
    cup.decide([first])
    assert cup.view()["round"] == 1
    cup.decide([second])
    assert ids(cup.tables("round=2")[0]) == sorted([first.seats[0].id, second.seats[0].id])
    views = [table.play_on() for table in cup.running()]
    tend_due()
    assert (cup.view()["status"], sum(line["points"] for line in cup.standings().values())) == ("finished", 24)
    assert all(view["status"] == "finished" for view in views)


@pytest.mark.parametrize("rated", [True, False])
def test_tables_are_rated_unless_the_tournament_is_not(rated):
    assert Event([registered(), registered()], rated=rated).running()[0].view()["rated"] == rated


@pytest.mark.parametrize("format", ["swiss", "league"])
def test_the_odd_player_has_a_bye_worth_a_win_and_nobody_has_two(format):
    cup = Event(3, rounds=3, format=format)
    for _ in range(3):
        cup.decide()
    byes = [table for table in cup.tables() if table["match_id"] is None]
    assert ([table["points"] for table in byes], len({ids(table)[0] for table in byes})) == ([[6]] * 3, 3)
    assert {line["played"] for line in cup.standings().values()} == {2}


def test_blocked_players_are_kept_apart():
    cup = Event(4, start=False)
    cup.players[1].put(f"/me/blocks/{cup.players[0].id}", expect=204)
    cup.organiser.post(f"{cup.path}/start")
    assert sorted([cup.players[0].id, cup.players[1].id]) not in [ids(table) for table in cup.tables()]


def test_swiss_takes_late_joiners_until_half_the_rounds_are_played_and_a_league_none():
    cup, late = Event(4, rounds=4), guest()
    cup.decide()
    cup.join(late)
    cup.decide()
    assert late.id in [player for table in cup.tables("round=3") for player in ids(table)]
    assert cup.join(guest(), 409)["code"] == Event(2, format="league").join(guest(), 409)["code"] == "match_started"


def test_a_player_who_withdraws_resigns_keeps_their_points_and_is_paired_no_more():
    cup = Event(4, rounds=3)
    winner = cup.running()[0].seats[0]
    cup.decide()
    winner.post(f"{cup.path}/leave", expect=204)
    tend_due()
    cup.decide()
    assert (cup.standings()[winner.id]["points"], cup.standings()[winner.id]["withdrawn"]) == (6, True)
    assert (cup.view()["players"], winner.id in str(cup.tables("round=3"))) == (3, False)


def test_deleted_and_suspended_players_are_withdrawn_and_with_one_left_it_ends():
    cup = Event(3, table_size=3, rounds=5)
    (table,) = cup.running()
    table.seats[2].delete("/me")
    table.move(1, "resign")
    set_suspended(table.seats[1].player, True)
    tend_due()
    assert (cup.view()["status"], cup.view()["round"], cup.standings()[None]["withdrawn"]) == ("finished", 1, True)


def test_a_swiss_player_who_never_came_is_withdrawn_and_an_abandoned_table_earns_nothing(time):
    cup = Event(4, clock={"turn_seconds": 60, "max_timeouts": 1, "on_absence": "keep_passing"})
    deserted, decided = cup.running()
    cup.decide([decided])
    for _ in range(2):
        time.passes_and_sweeps(seconds=61)
    tend_due()
    assert (deserted.view()["status"], cup.tables()[0]["points"]) == ("abandoned", [0, 0])
    assert [ids(table) for table in cup.tables("round=2")] == [sorted(each.id for each in decided.seats)]


def test_a_table_that_staff_cancel_is_a_draw():
    cup = Event(2)
    interventions.cancel_match(match_id=cup.running()[0].id)
    tend_due()
    assert (cup.tables()[0]["points"], cup.view()["round"]) == ([3, 3], 2)


def test_after_its_time_a_table_ends_on_its_scores_whatever_vacations_were_taken(time, tmp_path):
    cup = Event(2, rounds=1, round_seconds=3600, rules={"hand_size": 2})
    (table,) = cup.running()
    while table.view()["partija"]["number"] == 1:
        table.play_on(1)
    for player in cup.players:
        player.put("/me/vacation", {"days": 7})
    time.passes_and_sweeps(seconds=3600)
    view = table.view()
    best = min(view["seats"], key=lambda seat: seat["score"])["seat"]
    assert (view["result"]["reason"], view["result"]["winners"], cup.tables()[0]["points"][best]) == ("time", [best], 6)
    (tmp_path / "match.json").write_bytes(table.seats[0].call("GET", f"/matches/{table.id}/export").content)
    assert verify([str(tmp_path / "match.json")]) == 0


@pytest.mark.parametrize("format", ["swiss", "league"])
def test_a_weekly_season_waits_for_its_weeks_and_closes_gaps(time, format):
    season = Event(7, format=format, table_size=4, round_every=7 * 86400, clock={"turn_seconds": None})
    season.decide()
    for leaver in season.players[:2]:
        leaver.post(f"{season.path}/leave", expect=204)
    time.passes(days=7, seconds=-1)
    tend_due()
    assert season.view()["round"] == 1
    time.passes(seconds=1)
    tend_due()
    assert sorted(len(table["players"]) for table in season.tables("round=2")) == [2, 3]


@pytest.mark.parametrize(("players", "status"), [(1, "cancelled"), (2, "active")])
@pytest.mark.parametrize("dated", [True, False])
def test_it_starts_at_its_time_or_after_two_weeks_without_its_organiser(time, players, status, dated):
    cup = Event(players, start=False, starts_at=time.later(days=14) if dated else None)
    cup.organiser.delete("/me")
    time.passes(days=14)
    tend_due()
    view = cup.players[0].get(cup.path)
    assert (view["status"], view["organiser"]) == (status, None)


def test_it_starts_once_it_is_full():
    assert Event(2, start=False, max_players=2).view()["status"] == "active"


def test_the_limit_on_open_matches_holds_for_joining_and_keeps_nobody_from_a_table(monkeypatch):
    cup, busy = Event(2, start=False), guest()
    monkeypatch.setattr("games.actions.lobby.MOST_OPEN_MATCHES", 1)
    for player in (busy, cup.players[0]):
        player.create()
    assert cup.join(busy, 409)["code"] == "limit_reached"
    cup.organiser.post(f"{cup.path}/start")
    assert len(cup.running()) == 1


def test_cancelling_ends_its_tables():
    cup = Event(4)
    running = cup.running()
    assert cup.organiser.post(f"{cup.path}/cancel")["status"] == "cancelled"
    tend_due()
    assert {table.view()["end_reason"] for table in running} == {"tournament_cancelled"}
    assert Tournament.objects.get().due_at is None


@pytest.mark.parametrize(("module", "step"), [(drawing, "pair_next_round"), (tables, "deal")])
def test_a_step_that_dies_is_taken_again_once(time, monkeypatch, module, step):
    cup, whole = Event(4), getattr(module, step)
    with monkeypatch.context() as patch:
        patch.setattr(module, step, lambda *arguments: whole(*arguments) or 1 / 0)
        cup.decide()
    assert (Tournament.objects.get().last_error, Match.objects.count()) == ("ZeroDivisionError", 2)
    time.passes(minutes=1)
    tend_due()
    assert (Tournament.objects.get().last_error, len(cup.tables("round=2")), Match.objects.count()) == ("", 2, 4)


@pytest.mark.services
@pytest.mark.django_db(transaction=True)
def test_tables_that_end_at_one_instant_among_several_jobs_give_one_next_round():
    cup = Event(8, rounds=3)
    for number in (2, 3):
        acts = [lambda table=table: table.move(1, "resign") for table in cup.running()]
        gate = threading.Barrier(len(acts))

        def run(act, gate=gate):
            gate.wait()
            act()
            tend_due()
            connections.close_all()

        threads = [threading.Thread(target=run, args=(act,)) for act in acts]
        for thread in threads:
            thread.start()
        for thread in threads:
            thread.join()
        while Tournament.objects.filter(due_at__isnull=False).exists():
            tend_due()
        assert (cup.view()["round"], Pairing.objects.count(), Match.objects.count()) == (number, 4 * number, 4 * number)


def test_a_table_that_nobody_played_is_no_win_and_costs_only_the_one_who_held_it_up(time):
    cup = Event(4, round_seconds=20)
    tables = cup.running()
    on_turn = {table.seats[table.view()["partija"]["turn"]].id for table in tables}
    time.passes_and_sweeps(seconds=20)
    tend_due()
    assert {player for player, line in cup.standings().items() if line["withdrawn"]} == on_turn
    assert [each["outcome"] for each in tables[0].view()["standings"]] == [None, None]
    assert tables[0].seats[0].post(f"/matches/{tables[0].id}/rematch")["name"] is None
