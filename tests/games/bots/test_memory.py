from collections import Counter
from random import Random

import pytest

from games import engine
from games.bots import Memory, choose, remember
from games.bots.card_sets import ANY_CARD, BIT, DRAW_TWOS, OF_COLOR
from games.bots.memory import Leaning, leaning_of
from games.bots.odds import Odds
from tests.games.engine.tables import Table, random_match

OTHER = "yellow-1 yellow-2"


def memory_of(table, seat):
    return remember(Memory(), seat, engine.seen(table.log, seat), table.state.rules)


def odds_of(table, seat):
    return Odds(engine.seat_view(table.state, seat), memory_of(table, seat))


def test_the_memory_follows_the_discards_the_hand_sizes_and_the_own_hand():
    for match in map(random_match, range(30)):
        memory = Memory()
        for step in match:
            memory, state = remember(memory, 0, engine.seen(step.events, 0), step.after.rules), step.after
            assert (memory.discards, memory.color) == ((*state.discards, state.top), state.color)
            assert [len(hand) for hand in memory.hands] == [len(hand) for hand in state.hands]
            assert Counter(memory.hands[0]) == Counter(BIT[card] for card in state.hands[0])


def test_seen_cards_are_counted_out():
    odds = odds_of(Table("red-5 wild wild", OTHER), 0)
    assert [odds.unseen(cards) for cards in (BIT["red-5"], BIT["wild"], OF_COLOR["red"], ANY_CARD)] == [0, 2, 23, 104]
    assert odds.lacks(1, OF_COLOR["red"]) == pytest.approx((81 / 104) ** 2)


def test_a_draw_and_a_pass_rule_a_colour_out_but_a_timeout_does_not():
    assert odds_of(Table(OTHER, "red-1", pile="blue-1").move(0, "draw", "pass"), 1).lacks(0, OF_COLOR["red"]) == 1
    assert odds_of(Table(OTHER, "red-1", pile="blue-1").move(0, "timeout"), 1).lacks(0, OF_COLOR["red"]) < 0.5


def test_a_card_that_was_ruled_out_voids_the_inferences_about_that_hand():
    table = Table("red-1 red-2", "red-7 red-8 red-9", pile="blue-1").move(0, "draw", "pass").move(1, "red-7")
    assert memory_of(table.move(0, "red-1"), 1).hands[0] == (ANY_CARD, ANY_CARD)


def test_a_hand_seen_in_a_challenge_or_given_away_is_known():
    table = Table("wild-draw4 blue-1 blue-2", OTHER).move(0, "wild-draw4 red").move(1, "challenge")
    memory = memory_of(table, 1)
    assert (memory.hands[0], memory.challengers, memory.trusted) == ((BIT["blue-1"], BIT["blue-2"]), (1,), (0,))
    assert memory_of(Table("red-7 blue-1", OTHER, seven_zero=True).move(0, "red-7 1"), 0).hands[1] == (BIT["blue-1"],)


def test_challenging_a_large_hand_does_not_make_a_challenger():
    table = Table("wild-draw4 blue-1 blue-2 blue-3 blue-4 blue-5 blue-6", OTHER).move(0, "wild-draw4 red")
    memory = memory_of(table.move(1, "challenge"), 0)
    assert (memory.challengers, memory.trusted) == ((), (0,))


def test_a_named_colour_is_remembered_until_the_seat_plays_it():
    table = Table("wild blue-1 blue-2", "blue-7 blue-8").move(0, "wild blue")
    assert leaning_of(memory_of(table, 1), 0) == Leaning(named="blue", shunned="red")
    assert leaning_of(memory_of(table.move(1, "blue-7 uno").move(0, "blue-1 uno"), 1), 0) == Leaning(shunned="red")


@pytest.mark.parametrize(
    ("hand", "move", "ruled_out", "possible"),
    [
        ("red-7 red-2 blue-1", "red-7", "red-8 red-skip", "red-2 wild blue-9"),
        ("wild blue-1 blue-2", "wild blue", "red-1 green-5", "green-1 wild"),
        ("wild blue-1", "wild blue uno", "green-1 blue-5", "blue-1 wild"),
    ],
)
def test_a_play_rules_out_the_cards_that_would_have_gone_first(hand, move, ruled_out, possible):
    guess = memory_of(Table(hand, f"{OTHER} yellow-3").move(0, move), 1).hands[0][0]
    assert not any(guess & BIT[card] for card in ruled_out.split())
    assert all(guess & BIT[card] for card in possible.split())


def test_a_seat_that_accepts_a_draw_two_had_none_but_may_have_drawn_one():
    table = Table("red-draw2 blue-1 blue-2", OTHER).move(0, "red-draw2").move(1, "accept")
    assert [bool(guess & DRAW_TWOS) for guess in memory_of(table, 0).hands[1]] == [False, False, True, True]


def test_the_plays_of_a_seat_that_broke_the_habits_rule_nothing_out():
    table = Table("red-1 red-2 red-9 blue-1", "red-7 red-8 blue-2 blue-3").move(0, "red-1").move(1, "red-8")
    memory = memory_of(table.move(0, "red-2"), 1)
    assert (memory.erratic, memory.hands[0]) == ((0,), (ANY_CARD, ANY_CARD))


@pytest.mark.parametrize(("preset", "seats"), [("uno13", 4), ("uno13", 2), ("classic", 3)])
def test_what_is_inferred_about_normal_is_true(preset, seats):
    state, events = engine.start(
        engine.resolve_rules(preset, {"max_partijas": 8, "target": 10_000}), "13", [""] * seats
    )
    memory = Memory()
    while state.turn is not None:
        memory = remember(memory, 0, engine.seen(events, 0), state.rules)
        for seat in sorted(range(seats), key=lambda seat: seat == state.turn):
            if move := choose("normal", engine.seat_view(state, seat), memory, Random(0)):
                break
        for hand, guesses in zip(state.hands, memory.hands, strict=True):
            assert seat != state.turn or all(any(guess & BIT[card] for guess in guesses) for card in hand)
        state, events = engine.apply(state, seat, move)
    assert memory.erratic == ()
