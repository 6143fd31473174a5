"""Drawing, calling UNO, timeouts and resignations."""

import pytest

from games.engine import COLORS, Drew, Pending, Reshuffled, UnoCalled
from tests.games.engine.tables import Table

OTHER, THIRD, FOURTH = "yellow-1 yellow-2", "blue-4 blue-5", "green-7 green-8"


def test_the_last_cards_of_the_pile_are_drawn_before_the_reshuffled_ones():
    table = Table("red-draw2 red-1 red-2", OTHER, pile="green-1", rest="discard_pile", preset="classic")
    table.move(0, "red-draw2")
    assert (table.event(Drew).cards[0], table.event(Reshuffled).count) == ("green-1", 102)
    assert (table.top, table.discards, table.counts) == ("red-draw2", (), [2, 4])


def test_taking_the_last_card_reshuffles_nothing_yet():
    table = Table("red-1 red-2", OTHER, pile="green-1", rest="discard_pile").move(0, "draw")
    assert (table.draw_pile, len(table.discards)) == ((), 102)


def test_drawing_until_playable_goes_on_through_a_reshuffle():
    table = Table("red-3 blue-1", OTHER, pile="green-1 green-2", rest="out", draw_until_playable=True)
    table.move(0, "red-3").move(1, "draw")
    assert (table.event(Drew).cards, table.drawn) == (("green-1", "green-2", "red-5"), "red-5")


def test_drawing_until_playable_stops_when_no_card_is_left():
    table = Table("blue-1 blue-2", OTHER, pile="green-1 green-2", rest="out", draw_until_playable=True).move(0, "draw")
    assert (table.counts, table.drawn, table.offers(0, "pass")) == ([4, 2], "green-2", True)


@pytest.mark.parametrize(("hand", "drawn"), [("red-1 red-2", "red-9"), ("blue-1 blue-2", "wild-draw4")])
def test_under_strict_only_an_honest_wild_draw_four_stops_the_drawing(hand, drawn):
    table = Table(hand, OTHER, pile="wild-draw4 red-9", draw_until_playable=True, draw4="strict")
    assert table.move(0, "draw").drawn == drawn


def test_a_late_call_still_counts():
    table = Table("red-1 red-2", OTHER).move(0, "red-1", "call_uno")
    assert (table.exposed, table.turn, table.event(UnoCalled).seat) == (None, 1, 0)


def test_a_call_made_a_card_too_early_is_ignored():
    table = Table("red-1 red-1 red-2", OTHER).move(0, "red-1 uno", "red-1")
    assert table.exposed == 0
    assert UnoCalled(0) not in table.log


def test_playing_a_drawn_card_back_down_to_one_exposes_again():
    assert Table("blue-1", OTHER, pile="red-1").move(0, "draw", "red-1").exposed == 0


@pytest.mark.parametrize("penalty", [1, 4])
def test_a_catch_costs_the_penalty_and_leaves_the_turn_as_it_is(penalty):
    table = Table("red-draw2 red-2", OTHER, uno_penalty=penalty).move(0, "red-draw2").move(1, "catch")
    assert (table.counts, table.turn, table.pending) == ([1 + penalty, 2], 1, Pending("draw2", 2, by=0))


def test_no_penalty_means_no_calling_or_catching():
    table = Table("red-1 red-2", OTHER, uno_penalty=0).move(0, "red-1")
    assert table.exposed is None
    assert table.refusal(0, "call_uno")[0] == table.refusal(1, "catch")[0] == "move_not_allowed"


@pytest.mark.parametrize(("seat", "exposed"), [(0, None), (1, 0), (2, 0)])
def test_only_its_own_resignation_ends_a_seats_exposure(seat, exposed):
    assert Table("red-1 red-2", OTHER, THIRD).move(0, "red-1").move(seat, "resign").exposed == exposed


def test_a_timeout_takes_one_card_whatever_the_options():
    table = Table("red-1 red-2", OTHER, pile="green-1 red-9", force_play=True, draw_until_playable=True)
    assert (table.move(0, "timeout").counts, table.turn, table.top) == ([3, 2], 1, "red-5")


def test_a_timeout_names_an_opening_colour_by_lot_then_draws_and_passes():
    table = Table("red-1 red-2", OTHER, top="wild", opening=True)
    uses = table.chance.uses
    table.move(0, "timeout")
    assert table.color in COLORS
    assert (table.counts, table.turn, table.phase, table.chance.uses) == ([3, 2], 1, "play", uses + 1)


def test_resigned_cards_go_under_the_pile_and_the_seat_is_passed_over():
    table = Table("red-1 red-2 red-3", OTHER, THIRD).move(1, "resign")
    assert (table.draw_pile[-2:], table.turn) == (("yellow-1", "yellow-2"), 0)
    assert table.move(0, "red-1").turn == 2


@pytest.mark.parametrize(("seat", "still_open"), [(1, 0), (2, 1)])
def test_resigning_on_turn_ends_the_chance_to_jump_in(seat, still_open):
    table = Table("red-3 red-1 red-2", OTHER, THIRD, "red-3 blue-1").move(0, "red-3").move(seat, "resign")
    assert table.offers(3, *["red-3"] * still_open)


def test_the_next_seat_names_the_colour_that_a_resigning_one_left_open():
    table = Table("red-1 red-2", OTHER, THIRD, top="wild", opening=True).move(0, "resign")
    assert (table.turn, table.phase) == (1, "color")


def test_resigning_after_a_draw_leaves_the_next_seat_a_fresh_turn():
    table = Table("red-1 red-2", OTHER, THIRD).move(0, "draw", "resign")
    assert (table.turn, table.phase, table.drawn) == (1, "play", None)
