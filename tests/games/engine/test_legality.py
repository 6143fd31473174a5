import pytest

from games import engine
from games.engine import Malformed, SeatMove
from tests.games.engine.tables import Table, parse

OTHER, THIRD = "yellow-1 yellow-2", "blue-4 blue-5"


@pytest.mark.parametrize(
    ("move", "field", "reason"),
    [
        (SeatMove("shuffle"), "type", "unknown_value"),
        (SeatMove("play"), "card", "card_missing"),
        (SeatMove("play", "red-10"), "card", "unknown_value"),
        (SeatMove("draw", "red-1"), "card", "card_stray"),
        (SeatMove("draw", uno=True), "uno", "uno_stray"),
        (parse("wild"), "color", "color_missing"),
        (parse("choose_color"), "color", "color_missing"),
        (parse("red-1 red"), "color", "color_stray"),
        (parse("red-7"), "target", "target_missing"),
        (parse("red-0 1"), "target", "target_stray"),
        (parse("red-7 0"), "target", "target_impossible"),
        (parse("red-7 2"), "target", "target_impossible"),
        (parse("red-7 3"), "target", "target_impossible"),
        (SeatMove("play", "red-7", target=-2), "target", "target_impossible"),
    ],
)
def test_a_malformed_move_names_its_field(move, field, reason):
    table = Table("red-7 red-1", OTHER, THIRD, seven_zero=True).move(2, "resign")
    with pytest.raises(Malformed) as refused:
        engine.apply(table.state, 0, move)
    assert (refused.value.field, refused.value.reason) == (field, reason)


def test_a_wild_is_listed_for_each_colour_a_seven_for_each_target_and_equal_cards_once():
    table = Table("red-1 red-1 wild blue-7", OTHER, THIRD, top="red-7", seven_zero=True)
    listed = ["red-1", "wild red", "wild yellow", "wild green", "wild blue", "blue-7 1", "blue-7 2", "draw"]
    assert engine.legal_moves(table.state, 0) == tuple(map(parse, listed))


def test_symbols_match_across_colours():
    table = Table("blue-skip blue-reverse blue-draw2", OTHER, top="red-skip")
    assert table.offers(0, "blue-skip", "draw")
    assert table.refusal(0, "blue-draw2") == ("card_not_playable", "no_match")


def test_calls_and_catches_out_of_place_are_never_a_matter_of_turn():
    table = Table("red-1 red-2", OTHER)
    assert table.refusal(1, "call_uno") == ("move_not_allowed", "nothing_to_call")
    assert table.refusal(1, "catch") == ("move_not_allowed", "nobody_to_catch")
    table.move(0, "red-1")
    assert table.refusal(0, "catch")[0] == table.refusal(1, "call_uno")[0] == "move_not_allowed"


@pytest.mark.parametrize("move", ["red-9", "draw", "pass", "accept", "timeout", "choose_color red"])
def test_off_turn_the_turn_is_the_first_complaint(move):
    assert Table("red-1 red-2", OTHER).refusal(1, move)[0] == "not_your_turn"


def test_after_drawing_an_older_copy_of_another_match_stays_in_the_hand():
    table = Table("red-1 red-2", OTHER, pile="red-9").move(0, "draw")
    assert table.refusal(0, "red-1") == ("card_not_playable", "not_the_drawn_card")
    assert table.refusal(0, "red-8")[0] == "card_not_in_hand"


def test_a_seat_that_faces_an_attack_cannot_draw_or_challenge_its_way_out():
    table = Table("red-draw2 red-1 red-2", "red-3 wild").move(0, "red-draw2")
    assert table.refusal(1, "draw") == ("move_not_allowed", "wrong_phase")
    assert table.refusal(1, "challenge") == ("move_not_allowed", "no_challenge")
    assert table.refusal(1, "red-3") == table.refusal(1, "wild red") == ("card_not_playable", "no_answer")


def test_strict_allows_a_wild_draw_four_beside_a_matching_number_or_a_wild():
    assert Table("wild-draw4 blue-5 wild", OTHER, draw4="strict").move(0, "wild-draw4 red").top == "wild-draw4"


def test_under_strict_a_dishonest_wild_draw_four_is_no_answer_and_no_drawn_match():
    table = Table("wild-draw4 blue-1 blue-2", "wild-draw4 green-1", draw4="strict", draw_answer="stack")
    assert table.move(0, "wild-draw4 green").refusal(1, "wild-draw4 red") == ("card_not_playable", "dishonest_draw4")
    assert Table("red-1 red-2", OTHER, pile="wild-draw4", draw4="strict").move(0, "draw").offers(0, "pass")


def test_force_play_refuses_to_keep_a_drawn_match():
    table = Table("blue-1 blue-2", OTHER, pile="red-9", force_play=True).move(0, "draw")
    assert table.refusal(0, "pass") == ("move_not_allowed", "must_play")


def test_force_play_still_lets_a_seat_accept_while_it_holds_an_answer():
    table = Table("red-draw2 blue-1 blue-2", "green-draw2 green-1", force_play=True).move(0, "red-draw2")
    assert table.offers(1, "green-draw2", "accept")


def test_a_halted_match_takes_no_move():
    table = Table("red-1 red-2", OTHER).move(0, "red-1")
    table.state = engine.halt(table.state)
    assert (table.turn, table.phase, table.exposed, table.offers(1)) == (None, None, None, True)
    assert table.refusal(1, "resign")[0] == "match_not_active"


@pytest.mark.parametrize("move", ["red-skip", "red-reverse", "red-draw2", "wild red", "wild-draw4 red"])
def test_without_finish_on_action_only_a_number_goes_out(move):
    card = move.split()[0]
    assert Table(card, OTHER).move(0, move).number == 2
    table = Table(card, OTHER, pile="blue-9", finish_on_action=False, force_play=True)
    assert table.refusal(0, move) == ("card_not_playable", "finish_on_a_number")
    assert table.offers(0, "draw")
    assert Table(f"{card} red-1", OTHER, finish_on_action=False).move(0, move).counts[0] == 1
    assert Table("red-1", OTHER, finish_on_action=False).move(0, "red-1").number == 2


def test_without_finish_on_action_a_last_action_card_is_no_answer_and_no_jump_in():
    table = Table("red-draw2 red-1 red-2", "blue-draw2", "red-draw2", finish_on_action=False).move(0, "red-draw2")
    assert table.offers(1, "accept")
    assert table.offers(2)
    assert table.refusal(2, "red-draw2") == ("card_not_playable", "finish_on_a_number")
