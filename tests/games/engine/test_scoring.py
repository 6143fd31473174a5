import pytest
from msgspec.structs import replace

from games.engine import PartijaEnded, Result
from tests.games.engine.tables import Table

OTHER, THIRD = "yellow-1 yellow-2", "blue-4 blue-5"


def test_a_last_wild_draw_four_is_drawn_and_cannot_be_challenged():
    table = Table("wild-draw4", OTHER, pile="red-1 red-2 red-3 red-4").move(0, "wild-draw4 red")
    assert (table.scores, table.number) == ((0, 13), 2)


@pytest.mark.parametrize(("draw_answer", "held"), [("stack", 6), ("pass_on", 4)])
def test_a_last_answer_makes_the_next_seat_draw_what_it_would_have_faced(draw_answer, held):
    table = Table("red-draw2 red-1 red-2", "blue-draw2", THIRD, draw_answer=draw_answer)
    table.move(0, "red-draw2").move(1, "blue-draw2")
    assert [len(hand) for hand in table.event(PartijaEnded).hands] == [2, 0, held]


@pytest.mark.parametrize("play", ["red-7 1", "red-0"])
def test_a_last_seven_or_zero_moves_no_hands(play):
    assert Table(play.split()[0], OTHER, seven_zero=True).move(0, play).scores == (0, 3)


def test_a_jump_in_can_win_the_partija():
    assert Table("red-3 red-1 red-2", OTHER, "red-3").move(0, "red-3").move(2, "red-3").event(PartijaEnded).winner == 2


def test_a_resigned_hand_scores_for_nobody():
    assert Table("red-1", OTHER, "wild", preset="classic").move(2, "resign").move(0, "red-1").scores == (3, 0, 0)


def test_timeouts_block_a_partija_and_under_winner_collects_nobody_gains():
    table = Table("red-1", OTHER, rest="out", preset="classic").move(0, "timeout").move(1, "timeout")
    assert (table.event(PartijaEnded).winner, table.scores, table.number) == (None, (0, 0), 2)


def test_a_turn_that_drew_a_card_does_not_count_towards_a_block():
    table = Table("red-1", OTHER, pile="green-1", rest="out").move(0, "timeout").move(1, "timeout")
    assert table.number == 1
    assert table.move(0, "timeout").number == 2


def test_a_resignation_restarts_the_count_towards_a_block():
    table = Table("red-1", OTHER, THIRD, rest="out").move(0, "timeout").move(1, "timeout").move(2, "resign")
    assert (table.number, table.idle_turns) == (1, 0)


@pytest.mark.parametrize(("hand", "winner"), [("red-1 red-2", None), ("red-1", 0)])
def test_the_5000th_turn_move_blocks_the_partija_unless_it_wins(hand, winner):
    table = Table(hand, OTHER, turn=1)
    table.state = replace(table.state, turn_moves=4997)
    assert table.move(1, "draw", "pass").number == 1
    assert (table.move(0, "red-1").event(PartijaEnded).winner, table.number, table.turn_moves) == (winner, 2, 0)


@pytest.mark.parametrize(("scores", "winners"), [((199, 198), (0,)), ((199, 197), (0, 1))])
def test_when_every_seat_reaches_the_penalty_target_the_lowest_wins(scores, winners):
    table = Table("blue-1", OTHER, rest="out", scores=scores).move(0, "timeout").move(1, "timeout")
    assert (table.result.winners, table.result.reason) == (winners, "target")


@pytest.mark.parametrize(
    ("scoring", "scores", "winners"),
    [
        ("penalty", (20, 0, 0), (1,)),
        ("penalty", (20, 6, 0), (1, 2)),
        ("winner_collects", (0, 13, 0), (1,)),
        ("winner_collects", (0, 12, 0), (0, 1)),
    ],
)
def test_after_the_last_partija_the_best_score_wins_and_ties_share(scoring, scores, winners):
    table = Table("red-1", OTHER, THIRD, scoring=scoring, scores=scores, max_partijas=1).move(0, "red-1")
    assert (table.result.winners, table.result.reason) == (winners, "max_partijas")


def test_reaching_the_target_goes_before_the_last_partija():
    table = Table("red-1", OTHER, THIRD, target=9, max_partijas=1).move(0, "red-1")
    assert table.result == Result(winners=(0, 1), losers=(2,), reason="target")


@pytest.mark.parametrize("ending", [{"target": 13}, {"max_partijas": 1}])
def test_a_resigned_seat_loses_even_with_the_best_score(ending):
    table = Table("red-1", OTHER, THIRD, scores=(10, 10, 0), **ending).move(2, "resign").move(0, "red-1")
    assert (table.result.winners, table.result.losers) == ((0,), (1, 2))


def test_a_resigned_seat_cannot_reach_the_target():
    assert Table("red-1", OTHER, THIRD, scores=(0, 0, 200)).move(2, "resign").move(0, "red-1").result is None
