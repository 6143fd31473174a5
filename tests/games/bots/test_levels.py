from collections import Counter
from random import Random

import msgspec
import pytest
from msgspec.structs import replace

from games import engine
from games.bots import LEVELS, Memory, choose, remember
from games.bots.simulation.playing import Tally, play_match
from tests.games.engine.tables import Table, parse, random_match, random_rules

OTHER, THIRD = "yellow-1 yellow-2 yellow-3", "blue-4 blue-6 blue-8"
BETTER = ("normal", "hard")


def choice(level, table, seat=0, seed=0):
    memory = remember(Memory(), seat, engine.seen(table.log, seat), table.state.rules)
    return choose(level, engine.seat_view(table.state, seat), memory, Random(seed))


@pytest.mark.parametrize("seed", range(40))
def test_under_any_options_bots_play_a_match_to_its_end_by_legal_moves(seed):
    rng = Random(seed)
    line_up = [rng.choice(LEVELS) for _ in range(rng.choice([2, 2, 3, 4, 10]))]
    tally = Tally()
    assert play_match(random_rules(rng, len(line_up)), line_up, rng, tally).result
    assert tally.partijas_won.total() == len(tally.turns_per_partija), "a partija was blocked"


def test_a_bot_that_steps_into_a_match_of_careless_people_makes_legal_moves():
    rng = Random(0)
    for match in map(random_match, range(40)):
        seat, memory = rng.randrange(len(match[0].after.hands)), Memory()
        for step in match[rng.choice([0, rng.randrange(len(match))]) :]:
            memory = remember(memory, seat, engine.seen(step.events, seat), step.after.rules)
            memory = msgspec.json.decode(msgspec.json.encode(memory), type=Memory)
            view = engine.seat_view(step.after, seat)
            for move in (choose(level, view, memory, rng) for level in LEVELS):
                assert replace(move, uno=False) in view.legal_moves if move else view.turn != seat


@pytest.mark.parametrize("level", LEVELS)
def test_every_bot_calls_uno(level):
    assert choice(level, Table("red-1 blue-2", OTHER)) == parse("red-1 uno")
    assert choice(level, Table("red-1 blue-2", OTHER).move(0, "red-1")) == parse("call_uno")


@pytest.mark.parametrize("level", BETTER)
def test_the_better_bots_catch_and_jump_in(level):
    assert choice(level, Table("red-1 blue-2", OTHER, THIRD).move(0, "red-1"), 2) == parse("catch")
    assert choice(level, Table("red-1 red-2 red-3", OTHER, f"red-1 {THIRD}").move(0, "red-1"), 2) == parse("red-1")


@pytest.mark.parametrize(("level", "move"), [("easy", "accept"), ("normal", "challenge"), ("hard", "challenge")])
def test_only_the_better_bots_challenge_a_large_hand(level, move):
    table = Table(f"wild-draw4 green-1 green-2 green-3 green-4 {THIRD}", OTHER).move(0, "wild-draw4 green")
    assert {choice(level, table, 1, seed) for seed in range(10)} == {parse(move)}


@pytest.mark.parametrize("level", BETTER)
def test_the_better_bots_shed_points_when_another_seat_is_about_to_go_out(level):
    hand = "wild red-1 red-2 green-3 blue-2"
    assert (
        choice(level, Table(hand, f"{OTHER} green-7 green-8 green-9 blue-7", f"{THIRD} blue-9 red-8 red-9")).card
        != "wild"
    )
    assert choice(level, Table(hand, "yellow-1", THIRD)).card == "wild"


@pytest.mark.parametrize("level", BETTER)
def test_the_better_bots_swap_for_the_smallest_hand(level):
    table = Table("red-7 red-1 green-1 green-2 green-3", OTHER, "blue-1", preset="party")
    assert choice(level, table) == parse("red-7 2")


def test_easy_picks_evenly_among_its_cards_and_lets_chances_off_turn_go_by():
    table = Table("wild red-1 blue-2", OTHER)
    picks = Counter(choice("easy", table, seed=seed).card for seed in range(200))
    assert set(picks) == {"wild", "red-1"}
    assert 80 < picks["wild"] < 120
    assert choice("easy", Table("red-1 blue-2", OTHER, "red-1 red-2").move(0, "red-1"), 2) is None


@pytest.mark.parametrize("lacking", ["green", "blue"])
def test_hard_steers_to_the_colour_that_the_other_seat_drew_on(lacking):
    table = Table(OTHER, "green-5 blue-5 green-1 blue-1 red-9", top=f"{lacking}-5", pile="yellow-9")
    assert choice("hard", table.move(0, "draw", "pass"), 1).card.startswith(lacking)


def test_hard_runs_out_its_hand_through_cards_that_skip():
    table, played = Table("red-1 red-skip blue-skip", OTHER, top="blue-1", preset="classic"), []
    while table.number == 1:
        played.append(choice("hard", table).card)
        table.move(0, f"{played[-1]} uno")
    assert played == ["blue-skip", "red-skip", "red-1"]


def test_hard_trusts_a_seat_that_drew_on_the_colour():
    table = Table(f"green-1 green-2 green-3 {THIRD}", OTHER, pile="wild-draw4").move(0, "draw", "wild-draw4 green")
    assert choice("hard", table, 1) == parse("accept")


def test_in_a_crowd_hard_challenges_only_a_seat_that_has_surprised_it():
    table = Table(f"wild-draw4 green-1 green-2 {THIRD}", OTHER, "red-1 red-2 red-3").move(0, "wild-draw4 green")
    view, memory = engine.seat_view(table.state, 1), remember(Memory(), 1, engine.seen(table.log, 1), table.state.rules)
    assert choose("hard", view, memory, Random(0)) == parse("accept")
    assert choose("hard", view, replace(memory, erratic=(0,)), Random(0)) == parse("challenge")


def test_hard_stops_bluffing_a_seat_that_challenges():
    view = engine.seat_view(Table("wild-draw4 red-1", OTHER, preset="classic").state, 0)
    assert choose("hard", view, Memory(), Random(0)).card == "wild-draw4"
    assert choose("hard", view, Memory(challengers=(1,)), Random(0)).card == "red-1"


def test_hard_jumps_in_with_a_wild_card_when_another_seat_is_about_to_go_out():
    table = Table("wild red-1", OTHER, "wild blue-1 blue-2 green-3").move(0, "wild red uno")
    assert choice("hard", table, 2).card == "wild"


def options_of_hard(table, seat=0):
    offered = []

    def pick(reading, moves):
        offered.extend(move.type for move in moves)
        return 0

    choose("hard", engine.seat_view(table.state, seat), Memory(), Random(0), pick)
    return offered


@pytest.mark.parametrize(
    ("hand", "rules", "considers_it"),
    [
        ("red-1 red-2", {}, True),
        ("wild", {}, False),
        ("red-1 red-2 red-3 red-4 red-6 red-7 red-8 red-9 blue-1 blue-2 blue-3", {}, False),
        ("red-1 red-2", {"draw_until_playable": True}, False),
        ("red-1 red-2", {"seven_zero": True}, False),
        ("red-1 red-2", {"finish_on_action": False}, False),
        ("red-1 red-2", {"partners": True}, False),
    ],
)
def test_hard_considers_a_draw_that_is_not_forced_only_where_it_has_learnt_to(hand, rules, considers_it):
    assert ("draw" in options_of_hard(Table(hand, OTHER, THIRD, "green-1 green-2", **rules))) == considers_it


def test_hard_always_answers_a_draw_two():
    table = Table("red-draw2 red-1 red-2", "blue-draw2 green-draw2 blue-1", THIRD).move(0, "red-draw2")
    assert options_of_hard(table, 1) == ["play", "play"]


@pytest.mark.parametrize("scores", [(0, 9999, 0), (9999, 0, 0), (20_000, 0, 20_000)])
@pytest.mark.parametrize("max_partijas", [None, 2])
def test_hard_copes_with_any_scores(scores, max_partijas):
    table = Table("red-1 red-2 wild", OTHER, THIRD, target=10_000, max_partijas=max_partijas)
    view = replace(engine.seat_view(table.state, 0), scores=scores, number=2)
    assert choose("hard", view, Memory(), Random(0)) in view.legal_moves


@pytest.mark.parametrize(
    ("preset", "line_up", "at_least"),
    [("uno13", ["hard", "easy"], 0.62), ("classic", ["hard", "easy"], 0.65), ("uno13", ["hard", "normal"], 0.53)],
)
def test_hard_wins_its_share(preset, line_up, at_least):
    rules, rng, tally = engine.resolve_rules(preset, {"max_partijas": 1}), Random(13), Tally()
    for _ in range(300):
        play_match(rules, line_up, rng, tally)
    assert tally.partijas_won[0] / 300 >= at_least
