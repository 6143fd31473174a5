"""Which network the `hard` bot plays by. `make bots` writes their weights in `fitted/`."""

from functools import cache
from pathlib import Path

import msgspec

from games.bots.network import Network, Weights
from games.engine import Rules

FITTED = Path(__file__).with_name("fitted")


def network_name(rules: Rules, seats: int) -> str:
    # In a match of one partija, going out wins under either scoring.
    aim = "going_out" if rules.max_partijas == 1 else rules.scoring
    return f"{'duel' if seats == 2 else 'crowd'}_{aim}"


def fitted_weights(name: str) -> Weights:
    return msgspec.json.decode((FITTED / f"{name}.json").read_bytes(), type=Weights)


@cache
def fitted(name: str) -> Network:
    return Network(fitted_weights(name))
