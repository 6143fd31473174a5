from random import Random

import pytest
from msgspec.structs import replace

from games import engine
from games.bots.simulation.playing import ALL_ORDERS
from games.engine.orders import Ordered, Orders, next_order, with_call
from tests.games.engine.tables import Table, parse, random_match, twin

OTHER, THIRD = "yellow-1 yellow-2", "blue-4 blue-5"


def ordered(table, **orders):
    """What happens next when every seat has these orders, as (seat, move)."""
    found = next_order(table.state, [Orders(**orders)] * len(table.hands))
    return found and (found.seat, found.move)


def by(seat, move):
    return move and (seat, parse(move))


def facing_draw4(hand, **options):
    return Table("wild-draw4 blue-1 blue-2", hand, **options).move(0, "wild-draw4 green")


def premoves(*moves):
    return tuple(map(parse, moves))


def test_no_orders_do_nothing():
    assert next_order(Table("blue-1 blue-2", OTHER).state, [Orders(), None]) is None


def test_forced_draws_passes_and_accepts_when_there_is_no_choice():
    table = Table("blue-1 blue-2", OTHER, pile="green-1")
    assert ordered(table, forced=True) == by(0, "draw")
    assert ordered(table.move(0, "draw"), forced=True) == by(0, "pass")
    assert ordered(Table("red-skip red-1 red-2", OTHER).move(0, "red-skip"), forced=True) == by(1, "accept")
    assert ordered(facing_draw4(OTHER, draw4="free"), forced=True) == by(1, "accept")


def test_forced_waits_when_something_can_be_played_challenged_or_named():
    assert ordered(Table("red-1 blue-2", OTHER), forced=True) is None
    assert ordered(Table("blue-1 blue-2", OTHER, pile="red-1").move(0, "draw"), forced=True) is None
    assert ordered(facing_draw4(OTHER), forced=True) is None
    assert ordered(Table("blue-1 blue-2", OTHER, top="wild", opening=True), forced=True) is None


@pytest.mark.parametrize(
    ("drawn", "move"),
    [
        ("red-1", "red-1"),
        ("green-1", None),
        ("wild", "wild blue"),
        ("wild-draw4", "wild-draw4 blue"),
        ("red-7", "red-7 2"),
    ],
)
def test_play_drawn_plays_a_match_naming_the_longest_colour_or_the_smallest_hand(drawn, move):
    table = Table("yellow-9 blue-1 blue-2", OTHER, "green-4", pile=drawn, seven_zero=True).move(0, "draw")
    assert ordered(table, play_drawn=True) == by(0, move)


@pytest.mark.parametrize("draw4", ["challenge", "free"])
def test_no_order_plays_a_drawn_wild_draw_four_that_is_dishonest(draw4):
    table = Table("red-1 blue-2", OTHER, pile="wild-draw4", draw4=draw4).move(0, "draw")
    assert next_order(table.state, [ALL_ORDERS, None]) is None


@pytest.mark.parametrize(
    ("hand", "move"),
    [
        ("red-1 blue-2", "red-1"),
        ("red-1 red-1 blue-2", "red-1"),
        ("red-1 blue-5", None),
        ("wild blue-2", None),
        ("red-7 blue-2", None),
        ("red-1 wild-draw4", None),
        ("blue-1 blue-2", None),
    ],
)
def test_only_card_plays_the_one_card_that_needs_no_decision(hand, move):
    assert ordered(Table(hand, OTHER, seven_zero=True), only_card=True) == by(0, move)


def test_only_card_answers_but_does_not_jump_in():
    assert ordered(facing_draw4("green-draw2 red-1"), only_card=True) == by(1, "green-draw2")
    assert ordered(Table("red-3 red-3 blue-1", OTHER).move(0, "red-3"), only_card=True) is None


@pytest.mark.parametrize(
    ("order", "hand", "rule", "move"),
    [
        ("ask", OTHER, "challenge", None),
        ("accept", OTHER, "challenge", "accept"),
        ("challenge", OTHER, "challenge", "challenge"),
        ("challenge", OTHER, "strict", "accept"),
        ("accept", "green-draw2 red-1", "challenge", None),
        ("challenge", "green-draw2 red-1", "challenge", None),
    ],
)
def test_draw4_acts_only_when_no_answer_is_held(order, hand, rule, move):
    assert ordered(facing_draw4(hand, draw4=rule), draw4=order) == by(1, move)


def test_draw4_leaves_a_draw_two_alone():
    assert ordered(Table("red-draw2 red-1 red-2", OTHER).move(0, "red-draw2"), draw4="accept") is None


def test_the_call_rides_on_a_play_by_order_or_in_person():
    assert ordered(Table("red-1 blue-2", OTHER), only_card=True, call_uno=True) == by(0, "red-1 uno")
    assert with_call(Orders(call_uno=True), parse("red-1")) == parse("red-1 uno")
    assert with_call(Orders(call_uno=True), parse("draw")) == parse("draw")
    assert with_call(Orders(), parse("red-1")) == with_call(None, parse("red-1")) == parse("red-1")


def test_calls_come_first_then_catches_then_jump_ins_then_the_turn():
    table = Table("red-3 red-1", OTHER, "red-3 blue-1 blue-2").move(0, "red-3")
    assert ordered(table, call_uno=True, catch=True, jump_in=True, forced=True) == by(0, "call_uno")
    assert ordered(table, catch=True, jump_in=True, forced=True) == by(1, "catch")
    assert ordered(table, jump_in=True, forced=True) == by(2, "red-3")
    assert ordered(table, forced=True) == by(1, "draw")


@pytest.mark.parametrize(("direction", "catcher"), [(1, 2), (-1, 3)])
def test_ties_go_in_playing_order(direction, catcher):
    table = Table("red-3 red-1", OTHER, THIRD, "green-1", "green-2", direction=direction).move(0, "red-3")
    assert next_order(table.state, [None, None, Orders(catch=True), Orders(catch=True), None]).seat == catcher


@pytest.mark.parametrize("play", ["wild red", "red-7 1"])
def test_jump_in_leaves_cards_that_need_a_colour_or_target(play):
    card = play.split()[0]
    table = Table(f"{card} red-1 red-2", OTHER, f"{card} blue-1", seven_zero=True).move(0, play)
    assert engine.legal_moves(table.state, 2)
    assert ordered(table, jump_in=True) is None


def test_the_first_legal_premove_goes_before_other_orders_and_clears_the_list():
    orders = Orders(only_card=True, premoves=premoves("blue-2", "green-9", "wild blue uno", "red-1"))
    found = next_order(Table("red-1 blue-2 wild", OTHER).state, [orders, None])
    assert found == Ordered(0, parse("wild blue uno"), Orders(only_card=True))


def test_premoves_are_cleared_when_none_is_legal():
    found = next_order(Table("blue-1 blue-2", OTHER).state, [Orders(forced=True, premoves=premoves("blue-1")), None])
    assert found == Ordered(0, None, Orders(forced=True))


def test_premoves_wait_for_the_turn_and_for_its_colour():
    waiting = Orders(premoves=premoves("red-3"))
    assert next_order(Table("red-3 red-3 red-1", OTHER).move(0, "red-3").state, [waiting, None]) is None
    assert next_order(Table("red-3 red-1", OTHER, top="wild", opening=True).state, [waiting, None]) is None


@pytest.mark.parametrize(("draw4", "move"), [("challenge", "red-1"), ("free", "wild-draw4 blue")])
def test_a_premove_that_would_be_a_bluff_is_passed_over(draw4, move):
    table = Table("wild-draw4 red-1 blue-2", OTHER, draw4=draw4)
    assert ordered(table, premoves=premoves("wild-draw4 blue", "red-1")) == by(0, move)


def test_in_random_matches_orders_are_legal_honest_and_blind_to_hidden_cards():
    rng, made = Random(0), set()
    for state in (step.after for seed in range(30) for step in random_match(seed)):
        seat = rng.choice([state.turn or 0, rng.randrange(len(state.hands))])
        orders = [replace(ALL_ORDERS, draw4="challenge") if each == seat else None for each in range(len(state.hands))]
        found = next_order(state, orders)
        assert next_order(twin(state, seat, rng), orders) == found
        if found:
            assert replace(found.move, uno=False) in engine.legal_moves(state, seat)
            assert found.move.card != "wild-draw4" or engine.is_honest(state.hands[seat], state.color)
            made.add(found.move.type)
    assert made == {"play", "draw", "pass", "accept", "challenge", "call_uno", "catch"}
