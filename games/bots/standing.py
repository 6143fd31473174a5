"""How a match under `penalty` stands for a seat. Under other scorings every seat counts as level."""

from math import exp, sqrt
from typing import NamedTuple

from games.engine import Rules, SeatView

# Rough figures for four seats: the points by which luck moves a seat in one partija, and the highest score's pace.
SPREAD, POINTS_A_PARTIJA = 20, 35
SURE = 50  # spreads: such a lead is as good as any larger one, which could overflow


class Standing(NamedTuple):
    spread: float  # the lead that makes a seat e times likelier than another to end lowest
    first: float  # the chance of ending with the lowest score
    last: float  # and with the highest
    rivalry: dict[int, float]  # by seat: how much likelier than the average rival it is to be the one to beat


def counts_penalties(rules: Rules) -> bool:
    return rules.scoring == "penalty" and rules.max_partijas != 1


def standing_of(view: SeatView) -> Standing:
    assert view.seat is not None
    rules, own = view.rules, view.scores[view.seat]
    rivals = {seat: view.scores[seat] for seat, plays in enumerate(view.playing) if plays and not view.is_ours(seat)}
    partijas = 1 + max(rules.target - max(own, *rivals.values()), 0) / POINTS_A_PARTIJA
    if rules.max_partijas:
        partijas = min(partijas, rules.max_partijas - view.number + 1)
    spread = SPREAD * sqrt(partijas)
    odds = {seat: exp(counts_penalties(rules) * _capped((own - score) / spread)) for seat, score in rivals.items()}
    below, above = sum(odds.values()), sum(1 / each for each in odds.values())
    rivalry = {seat: each / below - 1 / len(odds) for seat, each in odds.items()}
    return Standing(spread, 1 / (1 + below), 1 / (1 + above), rivalry)


def _capped(lead: float) -> float:
    return max(-SURE, min(lead, SURE))
