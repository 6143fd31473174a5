"""Counts cards, infers what the others lack from their draws, and scores the table that each move would leave."""

from collections.abc import Callable, Sequence
from operator import mul

from games.bots import normal
from games.bots.card_sets import OF_COLOR
from games.bots.memory import Memory, doubting
from games.bots.odds import Odds
from games.bots.outlook import Outlook, has_twin_jump, outlooks
from games.bots.weights import fitted, situation, table_for
from games.engine import SeatMove, SeatView, is_honest, is_wild, next_seat

# Gives the index of the outlook to go for. The trainer passes one that explores.
Pick = Callable[[SeatView, Sequence[Outlook]], int]

WAIT = SeatMove("pass")  # off turn: not jumping in


def best(view: SeatView, ahead: Sequence[Outlook]) -> int:
    now = situation(view)
    weights = [sum(map(mul, row, now)) for row in fitted(table_for(view.rules, sum(view.playing)))]
    worths = [sum(map(mul, weights, outlook)) for outlook in ahead]
    return worths.index(max(worths))


def choose(view: SeatView, memory: Memory, pick: Pick) -> SeatMove | None:
    seat = view.seat
    assert seat is not None
    plays = [move for move in view.legal_moves if move.type == "play"]
    if not plays:
        return _face_draw4(view, memory) if SeatMove("challenge") in view.legal_moves else normal.choose(view)
    if len(view.hand) == 1:
        return plays[0]
    if seat != view.turn and not is_wild(view.top) and not has_twin_jump(view, view.top):
        return None
    victim = next_seat(view.playing, seat, view.direction)
    if view.rules.draw4 == "challenge" and victim in memory.challengers and not is_honest(view.hand, view.color):
        plays = [move for move in plays if move.card != "wild-draw4"] or plays
    moves = plays + _ways_to_hold_back(view, plays)
    move = moves[0] if len(moves) == 1 else moves[pick(view, outlooks(view, memory, moves))]
    return None if move is WAIT else move


def _face_draw4(view: SeatView, memory: Memory) -> SeatMove:
    assert view.pending is not None
    accused = view.pending.by
    if memory.color_before is None or accused in memory.trusted:
        return SeatMove("accept")
    # In a crowd a challenge gains less, since the cards that a bluffer draws help the others as much.
    if sum(view.playing) > 2 and accused not in memory.erratic:
        return SeatMove("accept")
    likely_honest = Odds(view, doubting(memory, accused)).lacks(accused, OF_COLOR[memory.color_before]) >= 0.5
    return SeatMove("accept" if likely_honest else "challenge")


def _ways_to_hold_back(view: SeatView, plays: list[SeatMove]) -> list[SeatMove]:
    """A wild card can be worth more than a jump, and in a duel more than the one card that it costs to keep it."""
    if not all(move.card and is_wild(move.card) for move in plays):
        return []
    if view.seat != view.turn:
        return [WAIT]
    rules = view.rules
    if sum(view.playing) == 2 and view.draw_count and not rules.draw_until_playable and not rules.seven_zero:
        return [move for move in view.legal_moves if move.type in ("draw", "pass")]
    return []
