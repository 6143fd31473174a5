"""A model in C of the engine and the three bots, for the options of `uno13` and `classic`.

tests/games/bots/test_training.py holds it to the real ones, choice by choice.
"""

import ctypes
import os
import platform
import shutil
import subprocess
from collections.abc import Callable, Sequence
from functools import cache
from itertools import chain
from mmap import mmap
from pathlib import Path
from random import Random
from tempfile import TemporaryDirectory
from typing import NamedTuple

from games.bots import Level, hard, standing
from games.bots.network import ONE, POINTS_A_UNIT, Rows, Weights
from games.bots.outlook import Effect, Remainder, Reply
from games.bots.situation import Neighbour, Table
from games.engine import MAX_SEATS, Rules

WIDE, NARROW = 128, 32  # the units in a network's two layers
SITUATION = len(Table._fields) + 3 * len(Neighbour._fields)
OUTLOOK = len(Effect._fields) + len(Remainder._fields) + 3 * len(Reply._fields)
LARGEST_FIRST_WEIGHT = 0.15
_FIXED = {
    "hand_size": 7,
    "draw4": "challenge",
    "seven_zero": False,
    "draw_until_playable": False,
    "force_play": False,
    "finish_on_action": True,
    "partners": False,
}


class Lineup(NamedTuple):
    """The learner has seat 0, and a lot picks the dealer."""

    rules: Rules
    opponents: tuple[Level, ...]


class Outcome(NamedTuple):
    matches: int
    best_scores: int  # the matches in which the learner alone had the best score


class NoCompilerError(Exception):
    pass


_Watch = ctypes.CFUNCTYPE(None, ctypes.POINTER(ctypes.c_float), ctypes.c_int)


class _Lesson(ctypes.Structure):
    _fields_ = (
        ("partijas", ctypes.c_int),
        ("rate", ctypes.c_float),
        ("temperature", ctypes.c_float),
        ("watch", _Watch),
    )


class Learner:
    """The `Learner` of learner.c, with an actor and a critic that start at random."""

    def __init__(self, rng: Random) -> None:
        learner, student, network = (
            ctypes.c_int.in_dll(_library(), f"{name}_size").value for name in ("learner", "student", "network")
        )
        self._memory = mmap(-1, learner)  # which comes zeroed, and aligned for vectors
        self._actor, critic = (memoryview(self._memory)[at : at + network].cast("f") for at in (0, student))
        for weights in (self._actor, critic):
            for at in range(len(weights)):
                weights[at] = LARGEST_FIRST_WEIGHT * rng.uniform(-1, 1)

    @property
    def weights(self) -> Weights:
        """The actor's, rounded as the bot keeps them."""
        numbers = (round(weight * ONE) for weight in self._actor)

        def rows(count: int, width: int) -> Rows:
            return [[next(numbers) for _ in range(width)] for _ in range(count)]

        return Weights(second=rows(WIDE, NARROW), situation=rows(SITUATION, WIDE), outlook=rows(OUTLOOK, WIDE))

    @weights.setter
    def weights(self, weights: Weights) -> None:
        for at, weight in enumerate(chain(*weights.second, *weights.situation, *weights.outlook)):
            self._actor[at] = weight / ONE

    def play(
        self,
        lineups: Sequence[Lineup],
        partijas: int,
        seed: int,
        *,
        rate: float = 0,
        temperature: float = 1e-6,
        watch: Callable[[list[float]], None] | None = None,
    ) -> Outcome:
        """Whole matches, the lineups in turn, until so many partijas are played. By default it plays its best.

        It learns at `rate`. A move that is thought worse by `temperature` points is tried e times less often.
        """
        encoded = [number for lineup in lineups for number in _encode(lineup)]
        watcher = _Watch(lambda numbers, count: watch(numbers[:count])) if watch else _Watch()
        matches, best_scores = ctypes.c_int(), ctypes.c_int()
        _library().play_matches(
            ctypes.byref(ctypes.c_char.from_buffer(self._memory)),
            (ctypes.c_int * len(encoded))(*encoded),
            len(lineups),
            ctypes.byref(_Lesson(partijas, rate, temperature, watcher)),
            ctypes.c_uint64(seed),
            ctypes.byref(matches),
            ctypes.byref(best_scores),
        )
        return Outcome(matches.value, best_scores.value)


def compiler() -> str:
    name = os.environ.get("CC", "cc")
    if not shutil.which(name):
        raise NoCompilerError(f"there is no C compiler {name!r}: install gcc or clang, or name yours in CC")
    return name


def _encode(lineup: Lineup) -> list[int]:
    """A `Lineup` of table.h."""
    rules, opponents = lineup
    for option, value in _FIXED.items():
        if getattr(rules, option) != value:
            raise ValueError(f"The model plays only with {option}={value}.")
    if rules.max_partijas not in (None, 1):
        raise ValueError("The model plays only with max_partijas=1 or none.")
    if rules.draw_answer == "stack":
        raise ValueError("The model does not play draw_answer=stack.")
    if not 0 < len(opponents) < MAX_SEATS or "hard" in opponents:
        raise ValueError(f"The model seats 1 to {MAX_SEATS - 1} opponents, each easy or normal.")
    return [
        len(opponents) + 1,
        rules.target,
        rules.scoring == "penalty",
        rules.max_partijas == 1,
        rules.opening_acts,
        rules.skip_answer,
        rules.draw_answer == "pass_on",
        rules.jump_in,
        rules.two_player_reverse_skips,
        *(opponents[seat - 1 : seat] == ("easy",) for seat in range(MAX_SEATS)),
    ]


@cache
def _library() -> ctypes.CDLL:
    shared = {
        "WIDE": WIDE,
        "NARROW": NARROW,
        "POINTS_A_UNIT": POINTS_A_UNIT,
        "LARGE_HAND": hard.LARGE_HAND,
        **{
            name: f"{float(getattr(standing, name))}f"
            for name in ("SPREAD", "EDGE", "POINTS_A_PARTIJA", "FEWEST_PARTIJAS")
        },
        **{
            f"{parts.__name__.upper()}_PARTS": ",".join(parts._fields)
            for parts in (Table, Neighbour, Effect, Remainder, Reply)
        },
    }
    # Fused multiplications round differently, and would make the weights depend on the processor.
    flags = ["-O3", "-ffp-contract=off", "-fno-math-errno", "-fno-strict-aliasing", "-shared", "-fPIC"]
    flags += ["-march=native"] if platform.machine() == "x86_64" else []
    flags += [f"-D{name}={value}" for name, value in shared.items()]
    with TemporaryDirectory() as directory:
        built = Path(directory, "model.so")
        subprocess.run([compiler(), *flags, Path(__file__).with_name("learner.c"), "-o", built, "-lm"], check=True)
        return ctypes.CDLL(str(built))
