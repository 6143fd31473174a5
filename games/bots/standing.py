"""How a match under `penalty` stands for a seat. Under other scorings every seat counts as level."""

from math import exp, sqrt
from typing import NamedTuple

from games.engine import Rules, SeatView

# Fitted to the outcomes of matches against three `normal`s. In one partija, in points: how far luck moves a seat, what
# the bot's skill gains it, and the highest score's pace.
SPREAD, EDGE, POINTS_A_PARTIJA = 18, 3.5, 38
FEWEST_PARTIJAS = 1.3  # still to come on average, when a score is just short of the target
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
    partijas = FEWEST_PARTIJAS + max(rules.target - max(own, *rivals.values()), 0) / POINTS_A_PARTIJA
    if rules.max_partijas:
        partijas = min(partijas, rules.max_partijas - view.number + 1)
    spread, hoped = SPREAD * sqrt(partijas), own - EDGE * partijas
    odds = {seat: exp(counts_penalties(rules) * _capped((hoped - score) / spread)) for seat, score in rivals.items()}
    below, above = sum(odds.values()), sum(1 / each for each in odds.values())
    rivalry = {seat: each / below - 1 / len(odds) for seat, each in odds.items()}
    return Standing(spread, 1 / (1 + below), 1 / (1 + above), rivalry)


def _capped(lead: float) -> float:
    return max(-SURE, min(lead, SURE))
