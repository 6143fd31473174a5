"""Counts cards, infers what the others lack, and has a network score the table that each move would leave."""

from collections.abc import Callable, Sequence

from games.bots import normal
from games.bots.card_sets import OF_COLOR
from games.bots.memory import Memory, doubting
from games.bots.odds import Odds
from games.bots.outlook import outlooks
from games.bots.situation import Reading, read, situation
from games.bots.weights import fitted, network_name
from games.engine import FACE_OF, SeatMove, SeatView, is_honest, next_seat
from games.engine.rule_of_thumb import cards_swapped_away

# Gives the index of the move to make. A test passes one that follows the trainer's tries.
Pick = Callable[[Reading, Sequence[SeatMove]], int]

WAIT = SeatMove("pass")  # off turn: not jumping in
LARGE_HAND = 10  # the networks have seen too few larger ones to be let draw on them at will
POINTS_A_SWAPPED_CARD = 4  # they have never seen hands move


def worths(reading: Reading, moves: Sequence[SeatMove]) -> list[float]:
    view = reading.view
    learnt = fitted(network_name(view.rules, sum(view.playing))).worths(situation(reading), outlooks(reading, moves))
    swapped = (cards_swapped_away(view, move) for move in moves)
    return [worth + POINTS_A_SWAPPED_CARD * cards for worth, cards in zip(learnt, swapped, strict=True)]


def best(reading: Reading, moves: Sequence[SeatMove]) -> int:
    return max(range(len(moves)), key=worths(reading, moves).__getitem__)


def choose(view: SeatView, memory: Memory, pick: Pick) -> SeatMove | None:
    seat = view.seat
    assert seat is not None
    plays = [move for move in view.legal_moves if move.type == "play"]
    if not plays:
        return _face_draw4(view, memory) if SeatMove("challenge") in view.legal_moves else normal.choose(view)
    if len(view.hand) == 1:
        return plays[0]
    victim = next_seat(view.playing, seat, view.direction)
    if view.rules.draw4 == "challenge" and victim in memory.challengers and not is_honest(view.hand, view.color):
        plays = [move for move in plays if move.card != "wild-draw4"] or plays
    moves = plays + _ways_to_hold_back(view)
    move = moves[0] if len(moves) == 1 else moves[pick(read(view, memory), moves)]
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


def _ways_to_hold_back(view: SeatView) -> list[SeatMove]:
    """An action or wild card can be worth more than a jump, and keeping a card or the colour more than a draw costs."""
    if view.seat != view.turn:
        return [] if FACE_OF[view.top].isdigit() else [WAIT]
    rules = view.rules
    unfitted = rules.draw_until_playable or rules.seven_zero or rules.partners or not rules.finish_on_action
    if unfitted or not view.draw_count or len(view.hand) > LARGE_HAND:
        return []
    return [move for move in view.legal_moves if move.type in ("draw", "pass")]
