"""How long after a move's reply the other seats' streams have it, at half of the top load."""

import asyncio
import bisect
import random
import time

from tests.benchmarks import driver, population
from tests.benchmarks.measuring import percentile, print_table, verdict
from tests.benchmarks.throughput import MOVES_EACH, Ours

TARGET_MS = 50


def run(stand):
    matches = 4 if stand.quick else driver.MATCHES
    site = stand.site()
    population.add_players(matches * driver.SEATS)
    ours, rows = Ours(stand, site), []
    for name, server in ours.ways.items():
        ours.round(server, matches // 4, MOVES_EACH, listening=True)
        top = ours.round(server, matches, MOVES_EACH).rate
        scripts = driver.new_scripts(matches, 2 * MOVES_EACH)
        rate, delays = driver.run(_measure(server.port, ours.web.port, scripts, rate=top / 2))
        for script in scripts:
            script.check_stored()
        median, p99, most = (1000 * percentile(delays, share) for share in (0.5, 0.99, 1))
        judged = f"{p99:.1f} {verdict(p99 < TARGET_MS and rate > 0.95 * top / 2)}"
        rows.append([name, f"{top:,.0f}", f"{rate:,.0f}", f"{len(delays):,}", f"{median:.1f}", judged, f"{most:.0f}"])
    header = ["", "top moves/s, no streams", "load, every seat listening", "deliveries", "median ms"]
    print_table([*header, f"p99 ms, under {TARGET_MS}", "most"], rows)


async def _measure(port, stream_port, scripts, *, rate):
    """Moves arrive at random moments, as people's do. Returns the rate reached, and each delivery's delay."""
    listeners = await driver.listen_at_every_seat(stream_port, scripts)
    connections = [await driver.Connection.to(port) for _ in range(driver.IN_FLIGHT)]
    chance, replies = random.Random(0), []
    started = next_at = time.perf_counter()

    def sender(connection):
        async def send(script, move):
            nonlocal next_at
            next_at += chance.expovariate(rate)
            await asyncio.sleep(next_at - time.perf_counter())
            await connection.call(move.request, 201)
            replies.append((script, move, time.perf_counter()))

        return send

    await driver.in_turn(scripts, map(sender, connections))
    reached = len(replies) / (time.perf_counter() - started)
    await driver.caught_up(listeners)
    for each in (*connections, *(stream for streams in listeners.values() for stream in streams)):
        each.close()
    return reached, [
        stream.arrivals[bisect.bisect_left(stream.arrivals, (move.version,))][1] - replied
        for script, move, replied in replies
        for seat, stream in enumerate(listeners[script])
        if seat != move.seat
    ]
