"""What open streams cost while nothing happens, each on a match of its own."""

import asyncio
import resource

import psycopg

from games.models import Match
from tests.benchmarks import driver, population
from tests.benchmarks.measuring import print_table, server_meter, status_total, verdict

TARGET_KB = 40
IDLE_SECONDS = 16  # a heartbeat, and three looks at the database


def run(stand):
    site, count = stand.large_site(), stand.scaled(10_000)
    hard = resource.getrlimit(resource.RLIMIT_NOFILE)[1]
    resource.setrlimit(resource.RLIMIT_NOFILE, (min(hard, 2 * count + 1000), hard))
    hosts = Match.objects.order_by("id").values_list("id", "host__username")[:count]
    wanted = [(match_id, population.token_of(name.removeprefix("player"))) for match_id, name in hosts]
    web = site.start("web")
    meter = server_meter(stand, [web.popen])

    def reading(streams):
        with psycopg.connect(site.env["DATABASE_URL"]) as database:
            clients = "SELECT count(*) - 1 FROM pg_stat_activity WHERE backend_type = 'client backend'"
            connections = database.execute(clients).fetchone()[0]
        assert not any(stream.closed for stream in streams)
        return len(streams), status_total(web.popen.pid, "VmRSS"), status_total(web.popen.pid, "Threads"), connections

    async def measure():
        # The first tenth makes the server start its threads and load its code.
        streams = await driver.open_streams(web.port, wanted[: count // 10])
        await asyncio.sleep(stand.scaled(IDLE_SECONDS))
        first = reading(streams)
        streams += await driver.open_streams(web.port, wanted[count // 10 :])
        with meter:
            await asyncio.sleep(stand.scaled(IDLE_SECONDS))
        second = reading(streams)
        for stream in streams:
            stream.close()
        return first, second

    stand.use(site)  # closes this process's own connection, which is not to be counted
    first, second = driver.run(measure())
    print_table(["streams", "resident KB", "threads", "database connections"], [first, second])
    each = (second[1] - first[1]) / (second[0] - first[0])
    print(f"Each further stream took {each:.1f} KB, under {TARGET_KB}: {verdict(each < TARGET_KB)}.")
    print(f"No more threads or connections: {verdict(second[2] <= first[2] and second[3] <= first[3])}.")
    print(f"Idle, the server and its stores used {100 * meter.server_cpu / meter.seconds:.1f}% of one core.")
