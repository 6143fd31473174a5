"""Whether a request costs more as a match, or the database, grows. The two sides take turns, one request at a time."""

import statistics
import time

from games.models import Match, Move
from tests.benchmarks import driver, population
from tests.benchmarks.measuring import print_table, verdict

TARGET = 1.2
SAMPLES = 500
LONG_RULES = {"scoring": "winner_collects", "target": 10_000}


def run(stand):
    samples = 10 if stand.quick else SAMPLES
    small = stand.site()
    population.populate(matches=max(100, stand.scaled(1000)))
    few, on_few = Move.objects.count(), _requests(small.start("web").port, samples)
    large = stand.large_site()
    port = large.start("web").port
    many, on_many = Move.objects.count(), _requests(port, samples)
    rows = [_compare(f"{name}: {few:,} stored moves, then {many:,}", on_few[name], on_many[name]) for name in on_few]

    late = stand.scaled(10_000)
    long_match = population.played_match(range(4), entries=late, rules=LONG_RULES)
    young = [population.played_match(range(4), entries=5, rules=LONG_RULES) for _ in range(samples // 10)]
    rows.append(
        _compare(
            f"move 10 of a match, then move {late:,}", _moves(port, young, 10), _moves(port, [long_match], samples)
        )
    )
    print_table(["median of a request", "ms", "then ms", f"ratio, within {TARGET}"], rows)


def _requests(port, count):
    """On matches from all over the table, each by the player on turn."""
    matches = list(Match.objects.order_by("id")[:count])
    tokens = [population.token_of(population.numbers_in(match)[match.state.turn]) for match in matches]
    views = [driver.request("GET", f"matches/{match.id}", token) for match, token in zip(matches, tokens, strict=True)]
    # Some players are on turn more often than others, so every inbox is cut to the same length.
    inboxes = [driver.request("GET", "matches?turn=mine&limit=3", token) for token in tokens]
    return {
        "view": [(port, message, 200) for message in views],
        "inbox": [(port, message, 200) for message in inboxes],
        "move": _moves(port, matches, 1),
    }


def _moves(port, matches, each):
    return [(port, move.request, 201) for match in matches for move in driver.Script(match, each).moves]


def _compare(title, before, after):
    async def take_turns():
        connections = {port: await driver.Connection.to(port) for port in (before[0][0], after[0][0])}
        waits = [], []
        for pair in zip(before, after, strict=True):
            for (port, message, status), own in zip(pair, waits, strict=True):
                sent = time.perf_counter()
                await connections[port].call(message, status)
                own.append(1000 * (time.perf_counter() - sent))
        for connection in connections.values():
            connection.close()
        return map(statistics.median, waits)

    first, second = driver.run(take_turns())
    return [title, f"{first:.2f}", f"{second:.2f}", f"{second / first:.2f} {verdict(second / first <= TARGET)}"]
