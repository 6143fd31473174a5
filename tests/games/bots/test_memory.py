from collections import Counter

import pytest

from games import engine
from games.bots import Memory, remember
from games.bots.card_sets import ANY_CARD, BIT, OF_COLOR
from games.bots.memory import Leaning, leaning_of
from games.bots.odds import Odds
from tests.games.engine.tables import Table, random_match

OTHER = "yellow-1 yellow-2"


def memory_of(table, seat):
    return remember(Memory(), seat, engine.seen(table.log, seat))


def odds_of(table, seat):
    return Odds(engine.seat_view(table.state, seat), memory_of(table, seat))


def test_the_memory_follows_the_discards_the_hand_sizes_and_the_own_hand():
    for match in map(random_match, range(30)):
        memory = Memory()
        for step in match:
            memory, state = remember(memory, 0, engine.seen(step.events, 0)), step.after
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
