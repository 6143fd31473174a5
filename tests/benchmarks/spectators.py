"""One match that many watch, each as a player of their own: a public one, and one that only its club may see."""

import asyncio
import resource
import statistics
import time

from games.models import Club, Match, Membership
from tests.benchmarks import driver, population, tenfold
from tests.benchmarks.measuring import print_table, server_meter, verdict

SPECTATORS = 100
MOVES = 10


def run(stand):
    site, usual, moves = stand.site(), stand.scaled(SPECTATORS), 3 if stand.quick else MOVES
    hard = resource.getrlimit(resource.RLIMIT_NOFILE)[1]
    resource.setrlimit(resource.RLIMIT_NOFILE, (hard, hard))
    population.add_players(driver.SEATS + 10 * usual)
    watchers = range(driver.SEATS, driver.SEATS + 10 * usual)
    club = Club.objects.create(name="Watchers", founder_id=population.player_id(0), members=len(watchers))
    Membership.objects.bulk_create(Membership(club=club, player_id=population.player_id(each)) for each in watchers)
    population.settle()
    web = site.start("web")

    def watched(count, **whose):
        match = population.played_match(range(driver.SEATS), entries=0)
        Match.objects.filter(pk=match.id).update(**whose)
        script = driver.Script(match, moves)
        costs = driver.run(_watch(stand, web, script, [population.token_of(each) for each in watchers[:count]]))
        script.check_stored()
        return costs

    watched(usual, visibility="public")  # so that the server has loaded its code
    rows = []
    for kind, whose in (("public", {"visibility": "public"}), ("a club's", {"club": club})):
        few, many = watched(usual, **whose), watched(10 * usual, **whose)
        for name in few:
            growth = many[name] / max(few[name], 0.1)  # CPU time comes in ticks, and a quick run may see none
            judged = f"{growth:.1f} {verdict(growth <= tenfold.EVERYTHING)}"
            rows.append([kind, name, f"{few[name]:,.1f}", f"{many[name]:,.1f}", judged])
    print_table(["match", "spectators", f"{usual:,}", f"{10 * usual:,}", f"×, within {tenfold.EVERYTHING}"], rows)


async def _watch(stand, web, script, tokens):
    """Each move is made once everybody has the one before, so no stream gets two in one event."""
    with server_meter(stand, [web.popen]) as opening:
        streams = await driver.open_streams(web.port, [(script.match_id, token) for token in tokens])
    connection, delays = await driver.Connection.to(web.port), []
    with server_meter(stand, [web.popen]) as playing:
        for move in script.moves:
            sent = time.perf_counter()
            await connection.call(move.request, 201)
            async with asyncio.timeout(60):
                for stream in streams:
                    while stream.version < move.version:
                        await asyncio.sleep(0.002)
            delays.append(max(stream.arrivals[-1][1] for stream in streams) - sent)
    assert {len(stream.arrivals) for stream in streams} == {1 + len(script.moves)}
    for each in (connection, *streams):
        each.close()
    await asyncio.sleep(len(streams) / 1000)  # closing is not to count towards the next
    return {
        "CPU ms to open all streams": 1000 * opening.server_cpu,
        "CPU ms a move": 1000 * playing.server_cpu / len(delays),
        "ms until the last has a move": 1000 * statistics.median(delays),
    }
