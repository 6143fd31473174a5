"""Durable moves per second: both ways of serving, and boardgame.io, in alternating rounds on the same PostgreSQL."""

import asyncio
import contextlib
import signal
import statistics
from typing import NamedTuple

from tests.benchmarks import boardgame, driver, population
from tests.benchmarks.measuring import Meter, percentile, print_table, server_meter, spread, verdict

ROUNDS = 3
MOVES_EACH = 20  # bgio-postgres rewrites a match's whole log for each move, so short matches suit it best
RIVAL = "boardgame.io"
CASES = ((True, "Every seat is listening", 1.5), (False, "Each move is answered with one view", 2))


class Round(NamedTuple):
    waits: list[float]
    meter: Meter

    @property
    def rate(self):
        return len(self.waits) / self.meter.seconds

    def ms_a_move(self, seconds):
        return 1000 * seconds / len(self.waits)


class Ours:
    """Every process of an installation, with both web servers."""

    def __init__(self, stand, site):
        self.stand = stand
        self.celery = [site.start(name) for name in ("worker", "notices", "beat")]
        self.web, self.rest = site.start("web"), site.start("rest")
        self.ways = {"UNO13, one ASGI entry": self.web, "UNO13, REST under WSGI": self.rest}

    def round(self, server, matches, moves_each, *, listening=False):
        scripts = driver.new_scripts(matches, moves_each)
        meter = server_meter(self.stand, [each.popen for each in (*self.celery, self.web, self.rest)])

        async def measure():
            listeners = await driver.listen_at_every_seat(self.web.port, scripts) if listening else {}
            with meter:
                waits = await driver.play(server.port, scripts)
                await driver.caught_up(listeners)
            for streams in listeners.values():
                for stream in streams:
                    stream.close()
            return waits

        waits = driver.run(measure())
        for script in scripts:
            script.check_stored()
        return Round(waits, meter)

    @contextlib.contextmanager
    def out_of_the_way(self):
        """Celery's ticking is not to cost the rival anything."""
        for process in self.celery:
            process.signal_group(signal.SIGSTOP)
        yield
        for process in self.celery:
            process.signal_group(signal.SIGCONT)


def rival_round(stand, rival, matches, moves_each, *, listening=False):
    scripts = rival.new_scripts(matches, moves_each)
    meter = server_meter(stand, [rival.process])

    async def measure():
        await rival.connect(scripts, seats=driver.SEATS if listening else 1)
        with meter:
            waits = await rival.play(scripts)
        rival.check_stored(scripts)
        for script in scripts:
            for socket in script.sockets:
                socket.close()
        await asyncio.sleep(2)  # it writes each disconnection down
        return waits

    return Round(driver.run(measure()), meter)


def run(stand):
    matches = 4 if stand.quick else driver.MATCHES
    site = stand.site()
    population.add_players(matches * driver.SEATS)
    ours = Ours(stand, site)
    with contextlib.ExitStack() as stack:
        rival = stack.enter_context(boardgame.Rival(stand.empty_database())) if boardgame.available() else None
        if rival is None:
            print(f"Node.js and npm are not installed, so {RIVAL} is left out.\n")

        def one_of_each(matches, **options):
            rounds = {name: ours.round(server, matches, MOVES_EACH, **options) for name, server in ours.ways.items()}
            if rival:
                with ours.out_of_the_way():
                    rounds[RIVAL] = rival_round(stand, rival, matches, MOVES_EACH, **options)
            return rounds

        one_of_each(matches // 2)  # warms up connections, caches and Node's compiler
        for listening, title, target in CASES:
            rounds = [one_of_each(matches, listening=listening) for _ in range(1 if stand.quick else ROUNDS)]
            print(f"{title}: {matches} matches of {driver.SEATS} seats, {driver.IN_FLIGHT} moves in flight.\n")
            report(rounds, target)
        if rival:
            print(f"{RIVAL} answers a move before it is saved: {driver.run(rival.answers_before_saving())}")


def report(rounds, target):
    rows = []
    for name in rounds[0]:
        own = [each[name] for each in rounds]
        ratios = [each[name].rate / each[RIVAL].rate for each in rounds] if RIVAL in rounds[0] and name != RIVAL else []
        rows.append(
            [
                name,
                spread([each.rate for each in own]),
                f"{spread(ratios, 2)} {verdict(statistics.median(ratios) >= target)}" if ratios else "",
                spread([len(each.waits) / each.meter.server_cpu for each in own]),
                *(
                    f"{statistics.median(each.ms_a_move(part(each.meter)) for each in own):.2f}"
                    for part in (lambda m: m.cpu["application"], lambda m: m.cpu["stores"], lambda m: m.driver_cpu)
                ),
                f"{1000 * percentile([wait for each in own for wait in each.waits], 0.99):.0f}",
            ]
        )
    cpu = ["CPU ms a move: server", "stores", "driver"]
    print_table(["", "moves/s", f"× {RIVAL}", "moves per CPU-second", *cpu, "p99 ms"], rows)
