"""No test here may touch the database: pytest-django fails any that tries."""

import re
from io import StringIO
from random import Random

import pytest
from django.core.management import CommandError, call_command
from msgspec.structs import replace

from games import engine
from games.bots.simulation import playing
from games.bots.simulation.estimate import estimate_days
from games.bots.simulation.report import wilson_interval


def simulate(arguments):
    output = StringIO()
    call_command("simulate", *arguments.split(), stdout=output)
    return output.getvalue()


def wins(output):
    return [int(count) for count in re.findall(r"^(?:easy|normal|hard|plan) +(\d+) .*% to ", output, re.MULTILINE)]


def test_it_shows_progress_on_a_terminal_and_prints_win_rates_lengths_and_speed(capsys, monkeypatch):
    simulate("easy easy --games 1")
    assert capsys.readouterr().err == ""
    monkeypatch.setattr("sys.stderr.isatty", lambda: True)
    output = simulate("Hard easy --games 20 --preset classic --rule hand_size=3 --rule draw4=free")
    assert sum(wins(output)) == 20
    assert re.search(r"Turns a partija: mean \d.*\nSteps: .* per second", output)
    assert "0/20" in capsys.readouterr().err


def test_the_seed_decides_the_games():
    first, again, other = (simulate(f"easy easy --games 10 --seed {seed}").split(", at ")[0] for seed in (1, 1, 2))
    assert first.split("Partijas")[1] == again.split("Partijas")[1] != other.split("Partijas")[1]


def test_whole_matches_have_several_partijas():
    output = simulate("normal easy --games 2 --whole-matches --rule max_partijas=3 --rule target=10000")
    assert "matches won" in output
    assert "Partijas: 6," in output


def test_whole_matches_also_count_the_best_score():
    won, best = simulate("normal normal normal --games 6 --whole-matches --rule target=60").split("best score")
    assert 0 < sum(wins(best)) <= 6 < sum(wins(won))


@pytest.mark.parametrize(
    ("rules", "scores", "leaders"),
    [
        ({}, (90, 40, 210, 41), [1]),
        ({}, (40, 40, 210, 90), []),
        ({"scoring": "winner_collects"}, (90, 40, 210, 40), [2]),
        ({"partners": True}, (210, 40, 210, 40), [1, 3]),
        ({"partners": True}, (210, 210, 210, 210), []),
    ],
)
def test_a_tie_for_the_best_score_counts_for_nobody(rules, scores, leaders):
    state, _ = engine.start(engine.Rules(**rules), "00", [""] * 4)
    assert playing.sole_leaders(replace(state, scores=scores)) == leaders


def test_with_standing_orders_people_are_needed_in_at_most_45_percent_of_turns():
    output = simulate("normal normal normal normal --games 200 --orders")
    assert 30 < float(re.search(r"needed in ([\d.]+)% of turns", output)[1]) <= 45


def test_the_bots_take_turns_to_deal(monkeypatch):
    seats, real_bot = {}, playing.Bot
    monkeypatch.setattr(
        playing, "Bot", lambda place, level, seat: seats.update({seat: place}) or real_bot(place, level, seat)
    )
    rules, rng, tally = engine.resolve_rules("uno13", {"max_partijas": 1}), Random(0), playing.Tally()
    states = (playing.play_match(rules, ["easy"] * 3, rng, tally) for _ in range(6))
    assert [seats[state.dealer] for state in states] == [0, 1, 2, 0, 1, 2]


def test_the_interval_is_wilsons():
    assert wilson_interval(50, 100) == pytest.approx((0.4038, 0.5962), abs=1e-4)
    assert wilson_interval(0, 10) == pytest.approx((0, 0.2775), abs=1e-4)


@pytest.mark.parametrize(
    ("arguments", "complaint"),
    [
        ("hard", "2 to 10 bots"),
        ("hard genius", "not one of easy, normal, hard"),
        ("--games 0", "1 or more"),
        ("--rule jump_in", "OPTION=VALUE"),
        ("--rule jumpin=true", "no option 'jumpin'"),
        ("--rule hand_size=40", "hand_size cannot be 40"),
        ("--rule max_partijas=3", "--whole-matches"),
    ],
)
def test_bad_arguments_are_named(arguments, complaint):
    with pytest.raises(CommandError, match=complaint):
        simulate(arguments)


def days(arguments):
    return float(re.search(r"Days a match: median ([\d.]+), 90th", simulate(f"--pace {arguments}"))[1])


def test_plans_make_a_match_several_times_shorter_than_orders_do():
    by_plans, by_orders = days("--games 30"), days("--games 5 --orders")
    assert 4 < by_plans < 9 < 20 < by_orders < days("--games 3 --unaided")


def test_more_looks_make_a_match_shorter():
    once, twice, often = (days(f"--games 15 --seats 2 --looks {looks} --in-person") for looks in (1, 2, 8))
    assert once > twice > often


def test_a_league_is_shorter_than_a_swiss_that_waits_for_each_round():
    league, swiss = (
        float(re.search(r"median ([\d.]+)", simulate(f"--pace --tournament {kind} --tables 2 --rounds 3 --games 3"))[1])
        for kind in ("league", "swiss")
    )
    assert 7 < league < 16 < swiss


def test_the_estimate_is_near_the_models_median():
    for seats, preset in ((4, "uno13"), (2, "classic")):
        estimate = estimate_days(engine.PRESETS[preset], seats=seats, people=seats)
        assert estimate == pytest.approx(days(f"--games 30 --seats {seats} --preset {preset}"), rel=0.34)


def test_a_plan_goes_out_about_as_often_as_normal():
    assert 125 < wins(simulate("plan normal --games 300"))[0] < 185


@pytest.mark.parametrize("arguments", ["--pace normal normal", "--looks 3", "--pace --orders --unaided"])
def test_flags_that_do_not_go_together_are_refused(arguments):
    with pytest.raises(CommandError):
        simulate(arguments)
