import pytest

from games import engine
from games.engine import PRESETS, Dealt, Malformed, Pending, TurnedOver
from tests.games.engine.tables import SEED, Table

HANDS = ("red-1 blue-1", "yellow-1 yellow-2", "blue-4 blue-5")


@pytest.mark.parametrize("seats", range(2, 11))
def test_each_seat_gets_a_hand_and_the_one_after_the_dealer_begins(seats):
    state, _ = engine.start(engine.resolve_rules("uno13", {"hand_size": 10}), SEED, [""] * seats)
    assert [len(hand) for hand in state.hands] == [10] * seats
    assert (state.turn, state.direction, len(state.draw_pile)) == ((state.dealer + 1) % seats, 1, 107 - 10 * seats)


@pytest.mark.parametrize("seats", [0, 1, 11])
def test_a_match_needs_two_to_ten_seats(seats):
    with pytest.raises(Malformed):
        engine.start(PRESETS["uno13"], SEED, [""] * seats)


def test_any_seat_can_be_the_first_dealer():
    assert {engine.start(PRESETS["uno13"], SEED, [str(luck), "", ""])[0].dealer for luck in range(20)} == {0, 1, 2}


def test_the_next_partija_runs_clockwise_from_the_next_dealer_still_in_the_match():
    table = Table("red-1", *HANDS, direction=-1, dealer=0, rest="out").move(1, "resign").move(0, "red-1")
    assert (table.number, table.dealer, table.turn, table.direction) == (2, 2, 3, 1)
    assert (table.counts, len(table.draw_pile), table.discards) == ([7, 0, 7, 7], 86, ())


@pytest.mark.parametrize("top", ["green-skip", "green-draw2", "green-reverse", "green-0"])
def test_an_opening_card_does_nothing_unless_opening_acts(top):
    table = Table(*HANDS, top=top, opening=True, seven_zero=True)
    assert (table.turn, table.phase, table.direction, table.counts) == (0, "play", 1, [2, 2, 2])


@pytest.mark.parametrize(("top", "counts"), [("green-skip", [2, 2, 2]), ("green-draw2", [4, 2, 2])])
def test_an_opening_attack_that_allows_no_answer_is_suffered_at_once(top, counts):
    table = Table(*HANDS, top=top, opening=True, preset="classic")
    assert (table.turn, table.counts) == (1, counts)
    assert table.event(Dealt).hands[0] == ("red-1", "blue-1")


def test_an_opening_skip_can_be_answered():
    table = Table("green-skip red-1 red-2", *HANDS, top="green-skip", opening=True, opening_acts=True)
    assert table.move(0, "green-skip").pending == Pending("skip", 0, by=0)


def test_an_opening_reverse_between_two_lets_the_dealer_begin():
    assert Table(*HANDS[:2], top="green-reverse", opening=True, preset="classic").turn == 1


@pytest.mark.parametrize("top", ["green-7", "green-0"])
def test_an_opening_seven_or_zero_moves_no_hands(top):
    assert Table(*HANDS, top=top, opening=True, preset="party").hands[0] == ("red-1", "blue-1")


def test_wild_draw_fours_go_under_the_pile_until_another_card_opens_and_acts():
    table = Table(
        *HANDS, top="wild-draw4", pile="wild-draw4 red-skip red-9", rest="out", opening=True, preset="classic"
    )
    assert [event.top for event in table.events if isinstance(event, TurnedOver)] == ["wild-draw4", "red-skip"]
    assert (table.draw_pile, table.color, table.turn) == (("red-9", "wild-draw4", "wild-draw4"), "red", 1)


def test_a_wild_under_an_opening_wild_draw_four_still_needs_its_colour():
    table = Table(*HANDS, top="wild-draw4", pile="wild", opening=True, preset="classic")
    assert table.offers(0, *(f"choose_color {color}" for color in engine.COLORS))
    assert table.refusal(0, "draw") == ("move_not_allowed", "wrong_phase")


def test_an_opening_position_ignores_turn_direction_and_colour():
    table = Table(*HANDS, opening=True, turn=9, direction=-1, color="blue", dealer=0)
    assert (table.turn, table.direction, table.color) == (1, 1, "red")


@pytest.mark.parametrize(
    ("hands", "settings", "field", "reason"),
    [
        (["red-1"], {}, "hands", "seat_count"),
        (["red-1", ""], {}, "hands.1", "empty_hand"),
        (["red-1", "pink-1"], {}, "hands.1", "unknown_value"),
        (["red-0", "red-0"], {}, "hands.1", "too_many_copies"),
        (["red-5", "red-5"], {}, "top", "too_many_copies"),
        (HANDS, {"pile": "wild " * 5}, "draw_pile", "too_many_copies"),
        (HANDS, {"top": "wild"}, "color", "color_missing"),
        (HANDS, {"color": "blue"}, "color", "color_impossible"),
        (HANDS, {"turn": 3}, "turn", "no_such_seat"),
        (HANDS, {"dealer": -1}, "dealer", "no_such_seat"),
        (HANDS, {"direction": 0}, "direction", "unknown_value"),
        (HANDS, {"scores": (0, 0)}, "scores", "one_score_per_seat"),
        (HANDS, {"scores": (0, -1, 0)}, "scores", "unknown_value"),
        (HANDS, {"top": "wild-draw4", "opening": True, "opening_acts": True, "rest": "out"}, "top", "no_opening_card"),
    ],
)
def test_an_impossible_position_is_refused_by_its_field(hands, settings, field, reason):
    with pytest.raises(Malformed) as refused:
        Table(*hands, **settings)
    assert (refused.value.field, refused.value.reason) == (field, reason)
