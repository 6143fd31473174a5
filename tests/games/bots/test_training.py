import os
import shutil
from collections import deque
from itertools import cycle
from random import Random

import pytest
from msgspec.structs import replace

from games import engine
from games.bots import Memory, choose, hard, remember
from games.bots.outlook import outlooks
from games.bots.simulation.playing import sole_leaders
from games.bots.situation import situation
from games.bots.standing import counts_penalties, standing_of
from games.bots.weights import FITTED, fitted_weights, network_name
from games.engine.dealing import announce_turn, deal
from tests.training import __main__ as command
from tests.training.courses import COURSES
from tests.training.fitting import fit
from tests.training.model import Learner, Lineup

pytestmark = pytest.mark.skipif(not shutil.which(os.environ.get("CC", "cc")), reason="needs a C compiler")


class ModelsChance:
    """The model's random numbers, for the engine's shuffles and for `easy`."""

    def __init__(self, seed):
        self.state = seed

    def below(self, bound):
        self.state = (self.state * 6364136223846793005 + 1442695040888963407) % 2**64
        return (self.state >> 32) * bound >> 32

    def choice(self, options):
        return options[self.below(len(options)) if len(options) > 1 else 0]

    def shuffle(self, cards):
        pile = list(cards)
        for last in range(len(pile) - 1, 0, -1):
            other = self.below(last + 1)
            pile[last], pile[other] = pile[other], pile[last]
        return tuple(pile), self


def about(parts):
    return pytest.approx(list(map(float, parts)), abs=1e-4)


def replay_on_the_real_engine(lineup, seed, told):
    """One match with the model's tries, held to all that the model `told` of it. Returns the last state."""
    (rules, opponents), chance, memory = lineup, ModelsChance(seed), Memory()
    levels, events = ("hard", *opponents), []
    seats = len(levels)

    def follow(reading, moves):
        assert told.popleft() == about(situation(reading))
        for outlook, worth in zip(outlooks(reading, moves), hard.worths(reading, moves), strict=True):
            assert told.popleft() == about(outlook)
            assert told.popleft() == pytest.approx([worth], abs=0.05)
        chance.below(1)  # the model's lot
        (tried,) = told.popleft()
        return int(tried)

    table = {"playing": (True,) * seats, "scores": (0,) * seats, "number": 1, "rules_version": engine.RULES_VERSION}
    state, _ = announce_turn(deal(rules, chance, dealer=chance.below(seats), events=events, **table), events)
    while state.turn is not None:
        memory, before = remember(memory, 0, engine.seen(events, 0), state.rules), state
        for seat in sorted(range(seats), key=lambda seat: seat == state.turn):
            if move := choose(levels[seat], engine.seat_view(state, seat), memory, chance, follow):
                break
        state, events = engine.apply(state, seat, move)
        for ended in (event for event in events if isinstance(event, engine.PartijaEnded)):
            assert told.popleft() == pytest.approx([reward(before, ended, state)], abs=1e-3)
    assert not told
    return state


def reward(before, ended, after):
    if counts_penalties(before.rules):
        return 100 * (prospects(after) - prospects(before))
    one_partija = before.rules.max_partijas == 1
    own, *others = (100 * (seat == ended.winner) if one_partija else gain for seat, gain in enumerate(ended.points))
    return own - sum(others) / len(others)


def prospects(state):
    if state.result:
        return (sole_leaders(state) == [0]) + 0.05 * (state.scores[0] < state.rules.target)
    standing = standing_of(engine.seat_view(state, 0))
    return standing.first + 0.05 * (1 - standing.last)


def committed(name):
    learner = Learner(Random(0))
    learner.weights = fitted_weights(name)
    return learner


@pytest.mark.parametrize("name", COURSES)
def test_the_model_plays_as_the_real_engine_and_bots_do(name):
    partijas = 20
    rng, learner, lineups = Random(name), committed(name), cycle(dict.fromkeys(COURSES[name].lineups))
    while partijas > 0:
        (rules, opponents), seed, told = next(lineups), rng.getrandbits(64), deque()
        lineup = Lineup(replace(rules, target=min(rules.target, 200)), opponents)
        outcome = learner.play([lineup], 1, seed, temperature=rng.choice([1, 3]), watch=told.append)
        state = replay_on_the_real_engine(lineup, seed, told)
        won = not state.hands[0] if rules.max_partijas else sole_leaders(state) == [0]
        assert outcome == (1, won)
        partijas -= state.number


@pytest.mark.parametrize(
    ("rules", "opponent", "complaint"),
    [({"seven_zero": True}, "easy", "seven_zero"), ({"draw_answer": "stack"}, "easy", "stack"), ({}, "hard", "normal")],
)
def test_the_model_refuses_what_it_cannot_play(rules, opponent, complaint):
    with pytest.raises(ValueError, match=complaint):
        Learner(Random(0)).play([Lineup(engine.Rules(**rules), (opponent,))], 1, 0)


def test_each_network_is_fitted_on_the_matches_that_it_plays():
    assert {path.stem for path in FITTED.iterdir()} == set(COURSES)
    for name, course in COURSES.items():
        assert {network_name(rules, len(opponents) + 1) for rules, opponents in course.lineups} == {name}
        assert command.as_json(committed(name).weights) == (FITTED / f"{name}.json").read_bytes()


def test_the_seed_decides_the_weights(tmp_path, monkeypatch):
    monkeypatch.setattr(command, "FITTED", tmp_path)
    monkeypatch.setitem(COURSES, "duel_going_out", COURSES["duel_going_out"]._replace(partijas=400))

    def written(seed):
        command.main(["duel_going_out", "--seed", seed])
        (path,) = tmp_path.iterdir()
        return path.read_text()

    assert written("1") == written("1") != written("2")


def test_an_unknown_network_is_named(capsys):
    with pytest.raises(SystemExit):
        command.main(["duel"])
    assert "no network 'duel'" in capsys.readouterr().err


def test_a_missing_compiler_is_named(monkeypatch):
    monkeypatch.setenv("CC", "no-such-compiler")
    with pytest.raises(SystemExit, match=r"^make bots: there is no C compiler 'no-such-compiler'[^\n]*$"):
        command.main([])


def test_a_short_course_learns_to_beat_easy_and_the_committed_weights_beat_it():
    course, rng = COURSES["duel_going_out"]._replace(partijas=8000, first_rate=0.05), Random(0)
    untaught, taught = Learner(rng), Learner(rng)
    deque(fit(taught, course, rng))
    before, after, best = (
        learner.play([Lineup(course.lineups[0].rules, ("easy",))], 2000, 1).best_scores
        for learner in (untaught, taught, committed("duel_going_out"))
    )
    assert before < 1100 < after < best
