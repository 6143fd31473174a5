"""Action cards, answers, challenges and jump-ins."""

import pytest

from games.engine import Challenged, Pending, Played
from tests.games.engine.tables import Table

OTHER, THIRD, FOURTH = "yellow-1 yellow-2", "blue-4 blue-5", "green-7 green-8"


@pytest.mark.parametrize(
    ("play", "options", "asked"),
    [
        ("red-skip", {"skip_answer": True}, True),
        ("red-skip", {"jump_in": True, "draw_answer": "stack"}, False),
        ("red-draw2", {"draw_answer": "pass_on"}, True),
        ("red-draw2", {"draw_answer": "stack"}, True),
        ("red-draw2", {"skip_answer": True}, False),
        ("wild-draw4 red", {"draw4": "challenge"}, True),
        ("wild-draw4 red", {"draw4": "free"}, False),
        ("wild-draw4 red", {"draw4": "strict"}, False),
        ("wild-draw4 red", {"draw4": "free", "draw_answer": "pass_on"}, True),
        ("wild-draw4 red", {"draw4": "strict", "draw_answer": "stack"}, True),
    ],
)
def test_the_options_alone_decide_whether_the_victim_is_asked(play, options, asked):
    table = Table(f"{play.split()[0]} blue-1 blue-2", OTHER, THIRD, preset="classic", **options).move(0, play)
    assert (table.turn, table.phase) == ((1, "respond") if asked else (2, "play"))


def test_an_attack_follows_the_direction():
    table = Table("red-draw2 blue-1 blue-2", OTHER, THIRD, direction=-1).move(0, "red-draw2").move(2, "accept")
    assert (table.counts, table.turn) == ([2, 2, 4], 1)


def test_stacked_wild_draw_fours_add_up_and_take_no_draw_two():
    table = Table("wild-draw4 blue-1 blue-2", "wild-draw4 green-draw2 red-1", THIRD, preset="party")
    assert table.move(0, "wild-draw4 green").refusal(1, "green-draw2")[0] == "card_not_playable"
    assert table.move(1, "wild-draw4 red").pending == Pending("draw4", 8, by=1)
    assert table.offers(2, "accept")


def test_passing_on_takes_no_wild_draw_four_as_an_answer():
    table = Table("wild-draw4 blue-1 blue-2", "wild-draw4 red-1").move(0, "wild-draw4 green")
    assert table.offers(1, "accept", "challenge")


@pytest.mark.parametrize(("beside", "counts", "turn"), [("green-1", [2, 10, 2], 2), ("red-1", [2, 2, 12], 0)])
def test_a_challenge_judges_the_latest_card_by_the_colour_it_was_played_on(beside, counts, turn):
    table = Table("wild-draw4 red-8 red-9", f"wild-draw4 {beside} yellow-3", THIRD, draw_answer="stack")
    table.move(0, "wild-draw4 green").move(1, "wild-draw4 blue").move(2, "challenge")
    assert (table.counts, table.turn, table.phase, table.color) == (counts, turn, "play", "blue")


def test_cards_drawn_for_a_catch_are_neither_judged_nor_shown():
    table = (
        Table("wild-draw4 blue-1", OTHER, pile="red-1 red-2").move(0, "wild-draw4 blue").move(1, "catch", "challenge")
    )
    assert table.event(Challenged) == Challenged(seat=1, accused=0, honest=True, hand=("blue-1",))


def test_a_seat_that_has_left_cannot_be_challenged_but_its_card_still_costs():
    table = Table("wild-draw4 red-1 red-2", OTHER, THIRD).move(0, "wild-draw4 blue", "resign")
    assert table.offers(1, "accept")
    assert table.move(1, "accept").counts == [0, 6, 2]


def test_a_reverse_skips_once_resignations_leave_two():
    table = Table("red-reverse red-1 red-2", OTHER, THIRD, preset="classic").move(1, "resign").move(0, "red-reverse")
    assert (table.turn, table.direction) == (0, -1)


def test_only_a_jump_in_takes_the_second_move_from_a_two_player_reverse():
    table = Table("red-reverse red-1 red-2", "red-reverse blue-reverse blue-1", preset="party").move(0, "red-reverse")
    assert table.offers(1, "red-reverse")
    assert (table.move(1, "red-reverse").turn, table.direction) == (1, 1)


def test_a_zero_passes_hands_in_the_direction_of_play_and_past_an_empty_seat():
    table = Table("red-0 red-1", OTHER, THIRD, FOURTH, seven_zero=True, direction=-1).move(3, "resign").move(0, "red-0")
    assert [" ".join(hand) for hand in table.hands] == [OTHER, THIRD, "red-1", ""]
    assert table.exposed is None


def test_a_seat_can_jump_in_on_its_own_card():
    table = Table("red-3 red-3 blue-1 blue-2", OTHER, THIRD).move(0, "red-3", "red-3")
    assert (table.event(Played).jump_in, table.turn, table.counts) == (True, 1, [2, 2, 2])


def test_a_wild_can_be_jumped_in_on_again_and_again_but_a_wild_draw_four_never():
    table = Table(
        "wild red-1 red-2", OTHER, "wild blue-1 blue-2", "wild-draw4 green-1 green-2", "wild wild-draw4 red-9"
    )
    table.move(0, "wild red").move(2, "wild blue").move(4, "wild green")
    assert (table.turn, table.color) == (0, "green")
    table = Table("wild-draw4 red-1 red-2", OTHER, "wild-draw4 blue-1").move(0, "wild-draw4 red")
    assert table.refusal(2, "wild-draw4 red")[0] == "not_your_turn"


def test_nobody_jumps_in_without_the_option_or_before_a_card_is_played():
    assert Table("red-3 red-1 red-2", OTHER, "red-3 blue-1", jump_in=False).move(0, "red-3").offers(2)
    assert Table("red-3 red-1 red-2", OTHER, "red-5 blue-1").offers(2)


def test_a_jump_in_adds_to_a_stack():
    table = Table("red-draw2 red-1 red-2", OTHER, "red-draw2 blue-1 blue-2", FOURTH, preset="party")
    assert table.move(0, "red-draw2").move(2, "red-draw2").pending == Pending("draw2", 4, by=2)


def test_a_jump_in_undoes_nothing_that_was_suffered():
    table = Table("red-draw2 red-1 red-2", "red-draw2 blue-1", THIRD, preset="classic", jump_in=True)
    table.move(0, "red-draw2").move(1, "red-draw2")
    assert (table.counts, table.turn) == ([2, 3, 4], 0)


@pytest.mark.parametrize(("seat", "move", "still_open"), [(0, "call_uno", 1), (1, "catch", 1), (1, "timeout", 0)])
def test_only_a_turn_move_ends_the_chance_to_jump_in(seat, move, still_open):
    table = Table("red-3 red-1", OTHER, THIRD, "red-3 blue-1").move(0, "red-3").move(seat, move)
    assert table.offers(3, *["red-3"] * still_open)
