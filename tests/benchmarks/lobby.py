"""The lobby's two lists (pages/lobby.js), with as many running public matches as waiting ones."""

import re

from games import engine
from games.actions import lobby
from games.table import resolve_clock
from players.models import Block, Player
from tests.benchmarks import population, tenfold

WAITING = 1000
BLOCKS_EACH = 2


def run(stand):
    waiting = max(20, stand.scaled(WAITING))
    tenfold.compare(stand, f"{waiting:,} waiting, then {10 * waiting:,}", lambda times: _calls(waiting * times))


def _calls(count):
    population.add_players(count)
    rules = engine.resolve_rules("uno13", {})
    setup = lobby.Setup(size=4, preset="uno13", rules=rules, clock=resolve_clock(), visibility="public")
    waiting = lobby.create_match(host=Player.objects.get(pk=population.player_id(1)), setup=setup)
    running = population.played_match(range(1, 3), entries=6, public=True)
    population.add_copies([waiting, running], count=2 * count - 2, players=count, logs=False)
    Block.objects.bulk_create(
        Block(blocker_id=population.player_id(number), blocked_id=population.player_id((number + step) % count))
        for number in range(count)
        for step in range(1, BLOCKS_EACH + 1)
    )
    population.settle()

    call = tenfold.caller(0)
    middle = f"/lobby?limit={count // 20}"
    for _ in range(10):
        middle = call("GET", middle)["next"]
    return {
        "/lobby?limit=30": tenfold.get(call, "/lobby?limit=30"),
        "the same, halfway down": tenfold.get(call, re.sub(r"limit=\d+", "limit=30", middle)),
        "/lobby?status=active&limit=10": tenfold.get(call, "/lobby?status=active&limit=10"),
    }
