"""What each part of an Outlook is worth to the `hard` bot. `make bots` writes the tables in `fitted/`."""

import json
from functools import cache
from pathlib import Path
from typing import NamedTuple

from games.bots.outlook import Outlook, leader_of
from games.bots.standing import SPREAD, counts_penalties, standing_of
from games.engine import Rules, SeatView, points

FITTED = Path(__file__).with_name("fitted")

# A row for each part of an Outlook, and in it a number for each part of a Situation.
Weights = list[list[float]]


class Situation(NamedTuple):
    """What is the same for every move, and changes how much each part of an Outlook matters."""

    always: float
    own_haste: float
    own_last: float  # a play leaves it one card
    their_haste: float
    last_card: float  # another side has a hand of one
    burden: float  # the points in the bot's hand
    ahead: float  # its chance of the lowest score, counting for more as the match nears its end
    behind: float  # likewise, of the highest
    rival_leads: float  # the seat that is nearest to going out is also the one to beat


def situation(view: SeatView) -> Situation:
    leader, standing = leader_of(view), standing_of(view)
    fewest = view.card_counts[leader]
    urgency = 2 * SPREAD / standing.spread if counts_penalties(view.rules) else 0
    return Situation(
        always=1,
        own_haste=2 / len(view.hand),
        own_last=len(view.hand) == 2,
        their_haste=1 / fewest,
        last_card=fewest == 1,
        burden=min(sum(map(points, view.hand)), 150) / 100,
        ahead=urgency * standing.first,
        behind=urgency * standing.last,
        rival_leads=2 * standing.rivalry[leader] / fewest,
    )


def table_for(rules: Rules, seats: int) -> str:
    # In a match of one partija, going out wins under either scoring.
    aim = "going_out" if rules.max_partijas == 1 else rules.scoring
    return f"{'duel' if seats == 2 else 'crowd'}_{aim}"


@cache
def fitted(table: str) -> Weights:
    rows = json.loads((FITTED / f"{table}.json").read_text())
    return [rows[part] for part in Outlook._fields]
