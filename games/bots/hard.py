"""Counts cards, infers what the others lack from their draws, and scores the table that each move would leave."""

from games.bots import normal
from games.bots.card_sets import OF_COLOR
from games.bots.memory import Memory
from games.bots.odds import Odds
from games.bots.outlook import Outlook, has_twin_jump, outlook
from games.engine import Move, SeatView, is_honest, is_wild, next_seat, points

# What each part of an Outlook is worth: always, more so as the bot's hand shrinks, and more so as the next seat's does.
# Fitted together by policy gradient on two-player partijas, so one row means little without the others.
WEIGHTS = {
    "wild": (-15.8, 5.8, 8.1),
    "draw4": (-10.9, -0.5, 15.5),
    "draw2": (4.2, 4.4, 11.3),
    "skip": (3.1, 3.5, 3.9),
    "holds_back": (0.9, -9.5, -4.2),
    "answered": (-12.5, -16.8, -11.4),
    "stuck": (2.6, -5.1, 12.8),
    "needs_wild": (5.6, -2.7, 13.3),
    "can_reply": (4.3, 7.3, -10.4),
    "follows": (1.0, 6.5, 14.7),
    "goes_out": (6.6, 3.8, 8.6),
    "in_color": (0.8, 9.0, -1.5),
    "colors": (-7.0, -6.6, 7.4),
    "holds_wild": (15.0, -0.6, -13.8),
    "one_run": (11.0, 10.2, -15.7),
}
CARD_WORTH = 12.0  # of one card fewer, on the same scale
POINT_WORTH = {"penalty": 0.3, "winner_collects": 0.3}  # of shedding one point, when another seat is down to one card


def choose(view: SeatView, memory: Memory) -> Move | None:
    seat = view.seat
    assert seat is not None
    plays = [move for move in view.legal_moves if move.type == "play"]
    if not plays:
        return _face_draw4(view, memory) if Move("challenge") in view.legal_moves else normal.choose(view)
    if len(view.hand) == 1:
        return plays[0]
    if seat != view.turn and not has_twin_jump(view, view.top):
        return None
    victim = next_seat(view.playing, seat, view.direction)
    if view.rules.draw4 == "challenge" and victim in memory.challengers and not is_honest(view.hand, view.color):
        plays = [move for move in plays if move.card != "wild-draw4"] or plays
    moves = plays + _ways_to_hold_back(view, plays)
    return moves[0] if len(moves) == 1 else _best(view, Odds(view, memory), seat, moves)


def _face_draw4(view: SeatView, memory: Memory) -> Move:
    assert view.pending is not None
    accused = view.pending.by
    if memory.color_before is None or accused in memory.trusted:
        return Move("accept")
    likely_honest = Odds(view, memory).lacks(accused, OF_COLOR[memory.color_before]) >= 0.5
    return Move("accept" if likely_honest else "challenge")


def _ways_to_hold_back(view: SeatView, plays: list[Move]) -> list[Move]:
    """In a duel, a wild card can be worth more than the one card that it costs to keep it."""
    rules = view.rules
    costs_one_card = view.draw_count and not rules.draw_until_playable and not rules.seven_zero
    if sum(view.playing) == 2 and costs_one_card and all(move.card and is_wild(move.card) for move in plays):
        return [move for move in view.legal_moves if move.type in ("draw", "pass")]
    return []


def _best(view: SeatView, odds: Odds, seat: int, moves: list[Move]) -> Move:
    own_haste = 2 / len(view.hand)
    their_haste = 1 / view.card_counts[next_seat(view.playing, seat, view.direction)]
    rows = (WEIGHTS[part] for part in Outlook._fields)
    weights = [always + own * own_haste + their * their_haste for always, own, their in rows]
    # In a match of one partija, only going out first wins.
    point_worth = 0 if view.rules.max_partijas == 1 else POINT_WORTH[view.rules.scoring] / normal.fewest_cards(view)

    def worth(move: Move) -> float:
        table = sum(weight * part for weight, part in zip(weights, outlook(view, odds, seat, move), strict=True))
        shed = points(move.card) if move.card else 0
        return table + point_worth * shed + CARD_WORTH * normal.cards_swapped_away(view, move)

    return max(moves, key=worth)
