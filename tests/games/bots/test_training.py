import json
import shutil
from itertools import cycle
from random import Random

import numpy as np
import pytest
from msgspec.structs import replace

from games import engine
from games.bots import Memory, choose, remember
from games.bots.outlook import Outlook
from games.bots.simulation.playing import sole_leaders
from games.bots.standing import counts_penalties, standing_of
from games.bots.weights import FITTED, fitted, situation, table_for
from games.engine.dealing import announce_turn, deal
from tests.training import __main__ as command
from tests.training import model
from tests.training.courses import COURSES, guessed
from tests.training.fitting import fit

pytestmark = pytest.mark.skipif(not shutil.which(model.COMPILER), reason="needs a C compiler")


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


def on_the_real_engine(lineup, weights, temperature, seed):
    """One match: the learner's choices as the model should record them, each partija's reward, and the last state."""
    (rules, opponents), chance, memory = lineup, ModelsChance(seed), Memory()
    levels, choices, rewards, events = ("hard", *opponents), [], [], []
    seats = len(levels)

    def explore(view, ahead):
        parts, now = np.array(ahead, float), situation(view)
        worths = parts @ weights @ now
        odds = np.exp((worths - worths.max()) / temperature)
        tried = np.searchsorted(odds.cumsum(), odds.sum() * chance.below(2**30) / 2**30, "right")
        choices.append([*parts[tried] - odds @ parts / odds.sum(), *now])
        return tried

    table = {"playing": (True,) * seats, "scores": (0,) * seats, "number": 1, "rules_version": engine.RULES_VERSION}
    state, _ = announce_turn(deal(rules, chance, dealer=chance.below(seats), events=events, **table), events)
    while state.turn is not None:
        memory, before = remember(memory, 0, engine.seen(events, 0), state.rules), state
        for seat in sorted(range(seats), key=lambda seat: seat == state.turn):
            if move := choose(levels[seat], engine.seat_view(state, seat), memory, chance, explore):
                break
        state, events = engine.apply(state, seat, move)
        rewards += [reward(before, event, state) for event in events if isinstance(event, engine.PartijaEnded)]
    return choices, rewards, state


def reward(before, ended, after):
    if counts_penalties(before.rules):
        return prospects(after) - prospects(before)
    one_partija = before.rules.max_partijas == 1
    own, *others = (100 * (seat == ended.winner) if one_partija else gain for seat, gain in enumerate(ended.points))
    return (own - np.mean(others)) / 100


def prospects(state):
    if state.result:
        return (sole_leaders(state) == [0]) + 0.25 * (state.scores[0] < state.rules.target)
    standing = standing_of(engine.seat_view(state, 0))
    return standing.first + 0.25 * (1 - standing.last)


@pytest.mark.parametrize("table", COURSES)
def test_the_model_plays_as_the_real_engine_and_bots_do(table):
    partijas = 30
    rng, weights, lineups = Random(table), np.array(fitted(table)), cycle(dict.fromkeys(COURSES[table].lineups))
    while partijas > 0:
        (rules, opponents), seed, temperature = next(lineups), rng.getrandbits(64), rng.choice([1, 5])
        lineup = model.Lineup(replace(rules, target=min(rules.target, 200)), opponents)
        choices, rewards, state = on_the_real_engine(lineup, weights, temperature, seed)
        played = model.play([lineup], 1, weights, temperature, seed)
        np.testing.assert_allclose(np.hstack([played.departures, played.situations]).flat, np.ravel(choices), atol=1e-9)
        np.testing.assert_allclose(played.rewards * played.stakes / 100, rewards, atol=1e-9)
        assert played.best_scores == (rewards[0] > 0 if rules.max_partijas else sole_leaders(state) == [0])
        partijas -= len(rewards)


@pytest.mark.parametrize(
    ("rules", "opponent", "complaint"),
    [({"seven_zero": True}, "easy", "seven_zero"), ({"draw_answer": "stack"}, "easy", "stack"), ({}, "hard", "normal")],
)
def test_the_model_refuses_what_it_cannot_play(rules, opponent, complaint):
    with pytest.raises(ValueError, match=complaint):
        model.play([model.Lineup(engine.Rules(**rules), (opponent,))], 1, np.array(guessed()), 1, 0)


def test_each_table_is_fitted_on_the_matches_that_it_plays():
    assert {path.stem for path in FITTED.iterdir()} == set(COURSES)
    for table, course in COURSES.items():
        assert {table_for(rules, len(opponents) + 1) for rules, opponents in course.lineups} == {table}
        assert command.as_json(fitted(table)) == (FITTED / f"{table}.json").read_text()


def test_the_seed_decides_the_weights(tmp_path, monkeypatch):
    monkeypatch.setattr(command, "FITTED", tmp_path)
    monkeypatch.setitem(COURSES, "duel_penalty", COURSES["duel_penalty"]._replace(rounds=2, last_round=100))

    def written(seed):
        command.main(["duel_penalty", "--seed", seed])
        (path,) = tmp_path.iterdir()
        return json.loads(path.read_text())

    assert written("1") == written("1") != written("2")
    assert tuple(written("1")) == Outlook._fields


def test_an_unknown_table_is_named(capsys):
    with pytest.raises(SystemExit):
        command.main(["duel"])
    assert "no table 'duel'" in capsys.readouterr().err


def test_a_short_course_beats_the_guesses_and_the_committed_weights_beat_it():
    course = COURSES["crowd_penalty"]._replace(rounds=4, last_round=4000)
    *_, (learnt, _) = fit(course, Random(0))
    start, short, committed = (
        model.play(course.lineups, 10_000, np.array(weights), 0.01, 1).rewards.mean()
        for weights in (guessed(), learnt, fitted("crowd_penalty"))
    )
    assert start + 2 < short < committed
