"""The levels, and the manners that they share."""

from random import Random
from typing import Literal, get_args

from msgspec.structs import replace

from games.bots import easy, hard, normal
from games.bots.memory import Memory
from games.engine import TURN_MOVES, SeatMove, SeatView
from games.engine.rule_of_thumb import harms_the_side

Level = Literal["easy", "normal", "hard"]
LEVELS: tuple[Level, ...] = get_args(Level)
REMEMBERS: frozenset[Level] = frozenset({"hard"})


def choose(level: Level, view: SeatView, memory: Memory, rng: Random, pick: hard.Pick = hard.best) -> SeatMove | None:
    """The bot's move, on turn or off it. None, only ever off turn, lets the moment go by."""
    if not view.legal_moves:
        return None
    if SeatMove("call_uno") in view.legal_moves:
        return SeatMove("call_uno")
    if view.rules.partners:
        view = _loyal(view)
    if level == "easy":
        move = easy.choose(view, rng)
    elif SeatMove("catch") in view.legal_moves:
        move = SeatMove("catch")
    else:
        move = hard.choose(view, memory, pick) if level == "hard" else normal.choose(view)
    return replace(move, uno=True) if move and move.type == "play" and len(view.hand) == 2 else move


def _loyal(view: SeatView) -> SeatView:
    """The view without the moves that harm the side, unless the rules leave nothing else."""
    harmless = tuple(move for move in view.legal_moves if not harms_the_side(view, move))
    has_a_move = view.seat != view.turn or any(move.type in TURN_MOVES for move in harmless)
    return replace(view, legal_moves=harmless) if has_a_move else view
