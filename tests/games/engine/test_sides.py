"""Partners. The worked cases in scenarios.json and the property tests cover the option too."""

from itertools import product
from random import Random

import pytest

from games import bots, engine
from games.engine import Malformed, PartijaEnded, Result, plans, seat_view
from games.engine.orders import Orders, next_order
from games.engine.scoring import concede
from games.engine.sides import seating
from tests.games.engine.tables import Table, parse, random_match

OTHERS = ("blue-1 blue-2", "green-9 wild", "yellow-3 yellow-skip")


def paired(*hands, **options):
    return Table(*hands, partners=True, **options)


@pytest.mark.parametrize(("scoring", "gains"), [("penalty", (0, 26, 0, 26)), ("winner_collects", (26, 0, 26, 0))])
def test_either_partner_goes_out_for_both(scoring, gains):
    assert paired("red-1", *OTHERS, scoring=scoring).move(0, "red-1").event(PartijaEnded).points == gains


def test_in_a_blocked_partija_every_side_adds_its_two_hands():
    table = paired("blue-3", "blue-1", "green-9", "yellow-3", rest="out")
    for seat in range(4):
        table.move(seat, "draw", "pass")
    assert table.scores == (12, 4, 12, 4)


def test_sides_reach_the_target_and_win_together():
    table = paired("red-1", *OTHERS, "blue-4", "blue-5", scores=(10, 190, 20) * 2).move(0, "red-1")
    assert (table.scores, table.result) == ((10, 197, 84) * 2, None)
    table = paired("red-1", *OTHERS, scores=(10, 190) * 2).move(0, "red-1")
    assert table.result == Result((0, 2), (1, 3), "target")


def test_only_the_other_side_can_catch():
    table = paired("red-1 red-2", *OTHERS).move(0, "red-1")
    assert table.refusal(2, "catch") == ("move_not_allowed", "own_partner")
    assert (table.offers(2), table.offers(3, "catch")) == (True, True)


def test_a_partner_plays_on_alone_and_the_last_side_wins():
    table = paired("red-1 red-2", *OTHERS).move(2, "resign").move(1, "resign")
    assert table.result is None
    assert table.move(3, "resign").result == Result((0,), (1, 2, 3), "last_seat")
    assert paired("red-1 red-2", *OTHERS).move(1, "resign").move(3, "resign").result.winners == (0, 2)


def test_conceding_wins_nothing_for_the_partner_of_the_one_who_left():
    state = paired("red-1 red-2", *OTHERS).move(0, "resign").state
    assert concede(state, [True, False, False, False])[0].result.winners == (1, 3)
    assert concede(state, [True, True, True, False])[0].result.winners == (1, 3)


@pytest.mark.parametrize("seats", [2, 3, 5])
def test_partners_need_an_even_number_from_four(seats):
    with pytest.raises(Malformed, match="seats in pairs"):
        engine.start(engine.Rules(partners=True), "00" * 32, [""] * seats)


def test_in_every_match_partners_have_one_score_and_one_fate():
    steps = [step for seed in range(150) for step in random_match(seed, 150) if step.after.rules.partners]
    assert any(step.after.result for step in steps)
    for state in (step.after for step in steps):
        half = len(state.scores) // 2
        assert state.scores[:half] == state.scores[half:]
        for winner in state.result.winners if state.result else ():
            partner = (winner + half) % len(state.scores)
            assert (partner in state.result.winners) == state.playing[partner]


@pytest.mark.parametrize(("seats", "sides"), [(4, 2), (4, 4), (6, 3), (6, 4)])
def test_everyone_is_seated_once_and_those_who_asked_for_one_side_sit_opposite(seats, sides):
    half = seats // 2
    for wishes in product([None, *range(sides)], repeat=seats):
        if all(wishes.count(side) <= 2 for side in range(sides)):
            order = seating(wishes)
            assert sorted(order) == list(range(seats))
            for seat, wish in enumerate(wishes[at] for at in order):
                assert wish is None or sides > half or seat % half == wish
                assert wish is None or wishes.count(wish) == 1 or wishes[order[(seat + half) % seats]] == wish
    assert seating([None] * seats) == tuple(range(seats))


def choices(table):
    """What each bot, and then the suggested plan, does in seat 0."""
    view = seat_view(table.state, 0)
    moves = [bots.choose(level, view, bots.Memory(), Random(seed)) for level in bots.LEVELS for seed in range(8)]
    moves.append(plans.move_on_turn(plans.begin(plans.Plan(draw4="challenge"), view), view)[0])
    return {(move.card or move.type, move.target) for move in moves}


@pytest.mark.parametrize(
    ("hand", "chosen"), [("red-draw2 red-1 blue-3", "red-1"), ("red-draw2 blue-3", "draw"), ("red-draw2", "red-draw2")]
)
def test_nobody_hits_a_partner_who_sits_next_unless_it_is_to_go_out(hand, chosen):
    assert choices(paired(hand, *OTHERS).move(1, "resign")) == {(chosen, None)}


def test_nobody_challenges_a_partner():
    table = paired("blue-3 blue-4", OTHERS[0], "wild-draw4 red-1 red-2 red-3 red-4 red-6 red-8", OTHERS[2], turn=2)
    table.move(3, "resign").move(2, "wild-draw4 green")
    assert choices(table) == {("accept", None)}
    assert next_order(table.state, [Orders(draw4="challenge"), None, None, None]).move == parse("accept")


def test_a_swap_is_with_the_partner_only_where_any_other_would_cost_the_side_cards():
    table = paired("red-7 blue-3 blue-4 blue-6", "blue-1 blue-2", "green-9", "yellow-1 yellow-2", seven_zero=True)
    assert choices(table) <= {("red-7", 1), ("red-7", 3)}
    table = paired("red-7 blue-3", "blue-1 blue-2", "green-9", "yellow-1 yellow-2", seven_zero=True)
    view = seat_view(table.state, 0)
    assert plans.move_on_turn(plans.begin(plans.Plan(), view), view)[0].target == 2
