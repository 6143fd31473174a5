"""Counts cards, infers what the others lack from their draws, and scores the table that each move would leave."""

from games.bots import normal
from games.bots.card_sets import OF_COLOR
from games.bots.memory import Memory
from games.bots.odds import Odds
from games.bots.outlook import has_twin_jump, outlook
from games.bots.weights import CARD_SWAPPED_AWAY, CROWD, DUEL, GOING_OUT
from games.engine import SeatMove, SeatView, is_honest, is_wild, next_seat
from games.engine.rule_of_thumb import cards_swapped_away, fewest_cards


def choose(view: SeatView, memory: Memory) -> SeatMove | None:
    seat = view.seat
    assert seat is not None
    plays = [move for move in view.legal_moves if move.type == "play"]
    if not plays:
        return _face_draw4(view, memory) if SeatMove("challenge") in view.legal_moves else normal.choose(view)
    if len(view.hand) == 1:
        return plays[0]
    if seat != view.turn and not has_twin_jump(view, view.top):
        return None
    victim = next_seat(view.playing, seat, view.direction)
    if view.rules.draw4 == "challenge" and victim in memory.challengers and not is_honest(view.hand, view.color):
        plays = [move for move in plays if move.card != "wild-draw4"] or plays
    moves = plays + _ways_to_hold_back(view, plays)
    return moves[0] if len(moves) == 1 else _best(view, Odds(view, memory), seat, moves)


def _face_draw4(view: SeatView, memory: Memory) -> SeatMove:
    assert view.pending is not None
    accused = view.pending.by
    if memory.color_before is None or accused in memory.trusted:
        return SeatMove("accept")
    likely_honest = Odds(view, memory).lacks(accused, OF_COLOR[memory.color_before]) >= 0.5
    return SeatMove("accept" if likely_honest else "challenge")


def _ways_to_hold_back(view: SeatView, plays: list[SeatMove]) -> list[SeatMove]:
    """In a duel, a wild card can be worth more than the one card that it costs to keep it."""
    rules = view.rules
    costs_one_card = view.draw_count and not rules.draw_until_playable and not rules.seven_zero
    if sum(view.playing) == 2 and costs_one_card and all(move.card and is_wild(move.card) for move in plays):
        return [move for move in view.legal_moves if move.type in ("draw", "pass")]
    return []


def _best(view: SeatView, odds: Odds, seat: int, moves: list[SeatMove]) -> SeatMove:
    own_haste, their_haste = 2 / len(view.hand), 1 / fewest_cards(view)
    table = DUEL if sum(view.playing) == 2 else CROWD
    weights = {part: always + own * own_haste + their * their_haste for part, (always, own, their) in table.items()}

    def worth(move: SeatMove) -> float:
        ahead = outlook(view, odds, seat, move)
        fitted: float = sum(weight * getattr(ahead, part) for part, weight in weights.items())
        going_out = GOING_OUT * ahead.goes_out * (1 - ahead.answered)
        return fitted + going_out + CARD_SWAPPED_AWAY * cards_swapped_away(view, move)

    return max(moves, key=worth)
