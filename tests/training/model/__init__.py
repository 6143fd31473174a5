"""A model in C of the engine and the three bots, for the options of `uno13` and `classic`.

tests/games/bots/test_training.py holds it to the real ones, choice by choice.
"""

import ctypes
import os
import platform
import subprocess
from collections.abc import Sequence
from functools import cache
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import NamedTuple

import numpy as np

from games.bots import Level, standing
from games.bots.outlook import Outlook
from games.bots.weights import Situation
from games.engine import MAX_SEATS, Rules

COMPILER = os.environ.get("CC", "cc")
ROOM_A_PARTIJA = 60  # positions; about three times what a duel takes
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


class Played(NamedTuple):
    """The arrays of `Record` in learner.c, in its order."""

    positions: np.ndarray
    chosen_at: np.ndarray
    departures: np.ndarray
    situations: np.ndarray
    rewards: np.ndarray
    stakes: np.ndarray
    lengths: np.ndarray
    best_scores: float = 0  # the share of the matches in which the learner alone had the best score


class _Record(ctypes.Structure):
    _fields_ = (
        ("weights", ctypes.c_void_p),
        ("temperature", ctypes.c_double),
        *((name, ctypes.c_int) for name in ("room", "positions", "choices", "partijas", "matches", "firsts")),
        ("arrays", ctypes.c_void_p * (len(Played._fields) - 1)),
    )


def play(lineups: Sequence[Lineup], partijas: int, weights: np.ndarray, temperature: float, seed: int) -> Played:
    """Whole matches, the lineups in turn, until so many partijas are played.

    A move that is thought worse by `temperature` is tried e times less often.
    """
    encoded, library = np.array([_encode(lineup) for lineup in lineups], np.intc), _library()
    room = ROOM_A_PARTIJA * partijas + 2 * ctypes.c_int.in_dll(library, "most_positions").value
    weights = np.ascontiguousarray(weights, float).reshape(len(Outlook._fields), len(Situation._fields))
    arrays = (
        np.empty((room, ctypes.c_int.in_dll(library, "position_size").value)),
        np.empty(room, np.intc),
        np.empty((room, len(Outlook._fields))),
        np.empty((room, len(Situation._fields))),
        np.empty(room),
        np.empty(room),
        np.empty(room, np.intc),
    )
    record = _Record(weights.ctypes.data, temperature, room, arrays=tuple(array.ctypes.data for array in arrays))
    if not library.play_matches(encoded.ctypes, len(lineups), partijas, ctypes.c_uint64(seed), ctypes.byref(record)):
        raise RuntimeError(f"These weights drag partijas out to more than {ROOM_A_PARTIJA} turns a seat.")
    sizes = (record.positions, *[record.choices] * 3, *[record.partijas] * 3)
    return Played(*(array[:size] for array, size in zip(arrays, sizes, strict=True)), record.firsts / record.matches)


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
        "PARTS": len(Outlook._fields),
        "SITUATION": len(Situation._fields),
        "SPREAD": standing.SPREAD,
        "POINTS_A_PARTIJA": standing.POINTS_A_PARTIJA,
        **{f"PART_{part}": index for index, part in enumerate(Outlook._fields)},
    }
    # Fused multiplications round differently, and would make the games depend on the processor.
    flags = ["-O2", "-ffp-contract=off", "-shared", "-fPIC", *(["-mpopcnt"] if platform.machine() == "x86_64" else [])]
    flags += [f"-D{name}={value}" for name, value in shared.items()]
    with TemporaryDirectory() as directory:
        built = Path(directory, "model.so")
        subprocess.run([COMPILER, *flags, Path(__file__).with_name("learner.c"), "-o", built, "-lm"], check=True)
        library = ctypes.CDLL(str(built))
    library.play_matches.restype = ctypes.c_bool
    return library
