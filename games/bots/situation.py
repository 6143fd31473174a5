"""What the `hard` bot notices about the table whatever it may do. Each part is scaled to be about 1 at most."""

from typing import NamedTuple

from games.bots.card_sets import DRAW_TWOS, WILDS
from games.bots.memory import Memory
from games.bots.odds import Odds
from games.bots.standing import SPREAD, Standing, counts_penalties, standing_of
from games.engine import SeatView, next_seat
from games.engine.rule_of_thumb import NEARLY_OUT

HARMLESS_HAND = 7


class Reading(NamedTuple):
    """What is worked out once for a decision."""

    view: SeatView
    memory: Memory
    odds: Odds
    standing: Standing
    counts: list[int]  # of cards, by seat. The networks know no sides, so a partner seems far from going out
    leader: int  # the shortest hand of another side


class Table(NamedTuple):
    always: float
    seats: float  # 0 for four
    no_jump_in: float
    drawn: float
    asked: float
    off_turn: float
    pile: float
    their_haste: float  # 1 / the leader's cards
    rival_leads: float  # the leader is also the one to beat in the match
    # These are 0 unless penalties are counted
    urgency: float  # grows as the match nears its end
    ahead: float  # the bot's chance of the lowest score
    behind: float  # and of the highest
    near_target: float
    lead_if_out: float  # over the best of the others, if it went out now
    ends_if_out: float  # how near that would bring the highest score to the target


class Neighbour(NamedTuple):
    haste: float
    last_card: float
    nearly_out: float
    cards: float
    burden: float  # the points that it is likely to hold
    has_wild: float
    has_draw2: float
    # These are 0 unless penalties are counted
    lead: float  # the bot's, over this seat
    lead_if_out: float
    near_target: float
    ends_if_out: float


def read(view: SeatView, memory: Memory) -> Reading:
    counts = [HARMLESS_HAND if view.is_ours(seat) else count for seat, count in enumerate(view.card_counts)]
    standing = standing_of(view)
    return Reading(view, memory, Odds(view, memory), standing, counts, min(standing.rivalry, key=counts.__getitem__))


def neighbours(view: SeatView, direction: int) -> tuple[int, int, int]:
    """The next seat, the one after it if there is one, and the one before."""
    assert view.seat is not None
    first = next_seat(view.playing, view.seat, direction)
    second = next_seat(view.playing, first, direction)
    return first, first if second == view.seat else second, next_seat(view.playing, view.seat, -direction)


def situation(reading: Reading) -> list[float]:
    """The Table, and then each Neighbour."""
    view, _, odds, standing, counts, leader = reading
    assert view.seat is not None
    own, target, penalties = view.scores[view.seat], view.rules.target, counts_penalties(view.rules)
    first, second, last = seats = neighbours(view, view.direction)
    burdens = {seat: odds.expected_points(seat) for seat in {*seats, *standing.rivalry}}
    around = {seat: _neighbour(reading, seat, burdens[seat], own) for seat in set(seats)}
    if_out = [view.scores[seat] + burdens[seat] for seat in standing.rivalry]
    on_turn = view.turn == view.seat
    table = Table(
        always=1,
        seats=4 / sum(view.playing) - 1,
        no_jump_in=not view.rules.jump_in,
        drawn=on_turn and view.phase == "drawn",
        asked=on_turn and view.phase == "respond",
        off_turn=not on_turn,
        pile=view.draw_count / 80,
        their_haste=1 / counts[leader],
        rival_leads=2 * standing.rivalry[leader] / counts[leader],
        urgency=penalties * SPREAD / standing.spread,
        ahead=penalties * standing.first,
        behind=penalties * standing.last,
        near_target=penalties * (1 - _squashed((target - own) / 40)),
        lead_if_out=penalties * _squashed((min(if_out) - own) / 20),
        ends_if_out=penalties * (1 - _squashed((target - max(if_out)) / 20)),
    )
    return [*table, *around[first], *around[second], *around[last]]


def _neighbour(reading: Reading, seat: int, burden: float, own_score: int) -> Neighbour:
    view, odds, cards = reading.view, reading.odds, reading.counts[seat]
    score, target, penalties = view.scores[seat], view.rules.target, counts_penalties(view.rules)
    return Neighbour(
        haste=1 / cards,
        last_card=cards == 1,
        nearly_out=cards <= NEARLY_OUT,
        cards=min(cards, 16) / 8,
        burden=min(burden, 200) / 80,
        has_wild=1 - odds.lacks(seat, WILDS),
        has_draw2=1 - odds.lacks(seat, DRAW_TWOS),
        lead=penalties * _squashed((score - own_score) / 40),
        lead_if_out=penalties * _squashed((score + burden - own_score) / 40),
        near_target=penalties * (1 - _squashed((target - score) / 40)),
        ends_if_out=penalties * (1 - _squashed((target - score - burden) / 20)),
    )


def _squashed(value: float) -> float:
    return value / (1 + abs(value))
