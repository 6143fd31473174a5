"""Plans, case by case, and then on seeded random matches."""

from collections import Counter
from random import Random

import pytest
from msgspec.structs import replace

from games import engine
from games.engine import Malformed, plans, seat_view
from games.engine.orders import Orders, next_order
from games.engine.plans import Plan, RankedCard
from tests.games.engine.tables import Table, parse, random_rules, twin

OTHER = "yellow-1 yellow-2 yellow-3 yellow-4"


def ranked(*moves):
    return tuple(RankedCard(move.card, move.color, move.target) for move in map(parse, moves))


def begun(table, seat=0, **plan):
    return {seat: plans.begin(Plan(**plan), seat_view(table.state, seat))}


def step(table, running, orders=None):
    """Lets the next order or plan act, and returns its move or why the plan stopped."""
    ordered = next_order(table.state, [orders, *[None] * (len(table.hands) - 1)], running)
    if ordered is None:
        return None
    running.pop(ordered.seat, None)
    if ordered.plan:
        running[ordered.seat] = ordered.plan
    if ordered.move:
        table.state, _ = engine.apply(table.state, ordered.seat, ordered.move)
    return replace(ordered.move, uno=False) if ordered.move else ordered.stopped


@pytest.mark.parametrize(
    ("hand", "plan", "options", "move"),
    [
        ("red-1 red-2 blue-5", {"cards": ranked("green-9", "red-1")}, {}, "red-1"),
        ("red-1 blue-2 blue-5", {"cards": ranked("blue-2", "blue-5")}, {}, "blue-5"),
        ("wild red-1 blue-2 blue-3", {}, {}, "red-1"),
        ("wild red-1 blue-2 blue-3", {"cards": ranked("wild")}, {}, "wild blue"),
        ("wild red-1 blue-2 blue-3", {"cards": ranked("wild green")}, {}, "wild green"),
        ("wild-draw4 red-1 blue-2", {"cards": ranked("wild-draw4 blue")}, {}, "red-1"),
        ("wild-draw4 red-1 blue-2", {"cards": ranked("wild-draw4 blue")}, {"draw4": "free"}, "wild-draw4 blue"),
        ("wild-draw4 green-1 blue-2", {"cards": ranked("wild-draw4 blue")}, {}, "wild-draw4 blue"),
        ("wild-draw4 red-1 blue-2", {"keep": ("red-1",)}, {}, "draw"),
        ("wild-draw4 red-1 blue-2", {"keep": ("red-1",)}, {"force_play": True}, "red-1"),
        ("wild blue-2", {"keep": ("wild",)}, {}, "draw"),
        ("red-1", {"keep": ("red-1",)}, {}, "red-1"),
        ("red-7 blue-2 blue-3", {}, {"seven_zero": True}, "red-7 2"),
        ("red-7 blue-2 blue-3", {"cards": ranked("red-7 1")}, {"seven_zero": True}, "red-7 1"),
        ("green-1 blue-2 blue-3", {}, {"top": "wild", "opening": True}, "choose_color blue"),
        ("red-1 red-skip", {}, {"finish_on_action": False}, "red-skip"),
    ],
)
def test_it_plays_its_best_legal_card(hand, plan, options, move):
    table = Table(hand, OTHER, "green-2 green-3", **options)
    assert step(table, begun(table, **plan)) == parse(move)


@pytest.mark.parametrize(("drawn", "then"), [("red-9", "red-9"), ("green-9", "pass"), ("red-8", "pass")])
def test_it_draws_and_plays_that_card_if_it_may_all_in_one_turn(drawn, then):
    table = Table("blue-1 blue-2", OTHER, pile=drawn)
    running = begun(table, turns=1, keep=("red-8",))
    assert [step(table, running), step(table, running), running] == [parse("draw"), parse(then), {}]


def test_it_calls_uno():
    table = Table("red-1 blue-2", OTHER)
    step(table, begun(table))
    assert (table.counts[0], table.exposed) == (1, None)


def test_a_target_that_has_left_gives_way_to_the_smallest_hand():
    table = Table("red-7 blue-2 blue-3", OTHER, "green-2 green-3", "green-4 green-5 green-6", seven_zero=True)
    running = begun(table, cards=ranked("red-7 1"))
    assert step(table.move(1, "resign"), running) == parse("red-7 2")


def test_a_copy_drawn_later_does_not_inherit_a_played_cards_rank():
    table = Table("wild red-1 red-2 red-3", OTHER, pile="green-1")
    running = begun(table, cards=ranked("wild red"))
    step(table, running)
    table.move(1, "draw", "pass")
    table.state = replace(table.state, hands=(("wild", "red-1", "red-2"), table.hands[1]))
    assert step(table, running).card != "wild"


@pytest.mark.parametrize(
    ("hand", "draw4", "rule", "outcome"),
    [
        ("blue-1 blue-2", "accept", "challenge", parse("accept")),
        ("blue-1 blue-2", "challenge", "challenge", parse("challenge")),
        ("blue-1 blue-2", "challenge", "free", parse("accept")),
        ("green-draw2 blue-2", "challenge", "challenge", parse("green-draw2")),
        ("blue-1 blue-2", "ask", "challenge", "draw4"),
        ("green-draw2 blue-2", "ask", "challenge", "draw4"),
        ("blue-1 blue-2", "ask", "free", parse("accept")),
    ],
)
def test_against_a_wild_draw_four(hand, draw4, rule, outcome):
    table = Table(hand, f"wild-draw4 {OTHER}", turn=1, draw4=rule).move(1, "wild-draw4 green")
    assert step(table, begun(table, draw4=draw4)) == outcome


@pytest.mark.parametrize(("wake_at", "wakes"), [(0, False), (1, False), (2, True), (3, False)])
def test_it_wakes_when_a_hand_has_become_low_since_it_was_set(wake_at, wakes):
    table = Table("red-1 red-2 red-3", "red-6 red-7 red-8", turn=1)
    running = begun(table, wake_at=wake_at)
    assert (step(table.move(1, "red-6"), running) == "wake_at") == wakes


def test_a_hand_that_was_low_must_recover_before_it_wakes_the_plan():
    table = Table("red-1 red-2 red-3 red-4", "blue-9", pile="red-9")
    running = begun(table)
    assert step(table, running).type == "play"
    assert step(table.move(1, "draw", "pass"), running).type == "play"
    assert step(table.move(1, "red-9 uno"), running) == "wake_at"


def test_a_seat_that_has_resigned_wakes_nobody():
    table = Table("red-1 red-2", OTHER, "green-2 green-3")
    running = begun(table)
    assert step(table.move(2, "resign"), running).type == "play"


def test_it_takes_the_place_of_the_turns_orders_and_uses_up_the_premoves():
    table = Table("red-1 red-2 blue-3", OTHER)
    orders = Orders(premoves=(parse("red-2"),), only_card=True)
    ordered = next_order(table.state, [orders, None], begun(table, cards=ranked("red-1")))
    assert (ordered.move.card, ordered.orders) == ("red-1", Orders(only_card=True))


@pytest.mark.parametrize(("keep", "move"), [((), parse("red-3")), (("red-3",), None)])
def test_the_order_to_jump_in_still_applies_but_not_to_a_kept_card(keep, move):
    table = Table("red-3 blue-2", f"red-3 {OTHER}", "green-2 green-3", turn=1).move(1, "red-3")
    assert (step(table, begun(table, keep=keep), Orders(jump_in=True)), table.exposed) == (move, None)


def test_the_ranking_is_the_whole_hand_with_the_named_cards_first():
    view = seat_view(Table("wild blue-1 red-2 blue-3 blue-1 green-4", OTHER, jump_in=False).state, 0)
    assert plans.ranking(view) == list(ranked("blue-3", "blue-1", "blue-1", "green-4", "red-2", "wild"))
    assert plans.ranking(view, ranked("yellow-9", "wild red", "blue-1"))[:3] == list(
        ranked("wild red", "blue-1", "blue-3")
    )


@pytest.mark.parametrize(
    ("card", "field", "reason"),
    [
        ("red-1 red", "color", "color_stray"),
        ("red-1 1", "target", "target_stray"),
        ("red-7 0", "target", "target_impossible"),
    ],
)
def test_a_colour_or_target_that_cannot_be_is_named(card, field, reason):
    view = seat_view(Table("red-1", OTHER, seven_zero=True).state, 0)
    with pytest.raises(Malformed) as refused:
        plans.check(Plan(cards=ranked("wild", "red-7", card)), view)
    assert (refused.value.field, refused.value.reason) == (f"cards.2.{field}", reason)


def random_plan(view, rng):
    cards = rng.sample(view.hand, rng.randint(0, len(view.hand)))
    plan = Plan(
        cards=tuple(map(RankedCard, cards)),
        keep=tuple(cards[: rng.choice([0, 0, 1])]),
        turns=rng.choice([None, None, 1, 3]),
        wake_at=rng.choice([0, 1, 1, 3]),
        draw4=rng.choice(["accept", "challenge", "ask"]),
    )
    return plans.begin(plan, view)


def by_plans_alone(seed):
    """A whole match under random options: each state, the plans that ran in it, and what they did."""
    rng = Random(seed)
    seats = rng.choice([2, 3, 4, 7])
    state, _ = engine.start(replace(random_rules(rng, seats), max_partijas=1), rng.randbytes(32).hex(), [""] * seats)
    orders, running = [Orders(catch=True, jump_in=rng.random() < 0.5) for _ in range(seats)], {}
    while state.turn is not None:
        running = {seat: running.get(seat) or random_plan(seat_view(state, seat), rng) for seat in range(seats)}
        ordered = next_order(state, orders, running)
        yield state, running, ordered
        running = running | {ordered.seat: ordered.plan}
        if ordered.move:
            state, _ = engine.apply(state, ordered.seat, ordered.move)


@pytest.fixture(scope="module")
def moments():
    return [moment for seed in range(80) for moment in by_plans_alone(seed)]


def test_plans_play_whole_matches_under_any_options_with_no_bluff_and_no_forgotten_call(moments):
    made = {ordered.move.type if ordered.move else ordered.stopped for _, _, ordered in moments}
    assert made == {"play", "draw", "pass", "accept", "challenge", "choose_color", "wake_at", "draw4"}
    for state, _, _ in moments:
        assert state.exposed is None
        assert state.rules.draw4 != "challenge" or state.evidence is None or state.evidence.honest


def test_tables_that_differ_only_in_hidden_cards_wake_and_move_at_the_same_moments(moments):
    rng, compared = Random(0), Counter()
    for state, running, _ in moments:
        nobody = [None] * len(state.hands)
        both = [next_order(table, nobody, running) for table in (state, twin(state, None, rng))]
        first, second = ((each.seat, each.move is None, each.move is None and each.stopped) for each in both)
        assert first == second
        compared[first[2], both[0].move == both[1].move] += 1
    assert {("wake_at", True), ("draw4", True), (False, False)} <= set(compared)


def test_a_plans_move_depends_on_its_own_view_alone(moments):
    rng = Random(0)
    for state, running, _ in moments[::5]:
        nobody = [None] * len(state.hands)
        assert next_order(twin(state, state.turn, rng), nobody, running) == next_order(state, nobody, running)
