"""Calls at a usual size and at ten times that. They go to Django in this process."""

import time
from collections import defaultdict, namedtuple
from functools import partial

from tests.benchmarks import population
from tests.benchmarks.measuring import print_table, verdict
from tests.support.api import Caller
from tests.support.query_work import rows_read

ROUNDS = 4
CALLS_A_ROUND = 3
# How much more a call may cost at ten times the size.
ONE_PAGE = 2
EVERYTHING = 12

Size = namedtuple("Size", "site calls ms rows")


def caller(number):
    return partial(Caller(population.token_of(number)).call, headers={"Host": "localhost"}, expect=200)


def get(call, path):
    """A row for `compare`: a call that returns one page."""
    return partial(call, "GET", path), ONE_PAGE


def compare(stand, title, calls_among):
    """`calls_among(times)` fills the database, and returns {name: (call, the growth that it is allowed)}."""
    sizes = [Size(stand.site(), calls_among(times), defaultdict(list), {}) for times in (1, 10)]
    for _ in range(1 if stand.quick else ROUNDS):  # in turns, since the machine's speed wanders
        for size in sizes:
            stand.use(size.site)
            for name, (call, _) in size.calls.items():
                size.rows[name] = rows_read(call)  # which warms the new connection up, too
                size.ms[name] += [_milliseconds(call) for _ in range(1 if stand.quick else CALLS_A_ROUND)]
    rows = []
    for name, (_, allowed) in sizes[0].calls.items():
        # The least time is the one that other work disturbed least.
        (ms, read), (more_ms, more_read) = ((min(size.ms[name]), size.rows[name]) for size in sizes)
        slower, wider = more_ms / ms, more_read / read
        judged = f"{allowed} {verdict(max(slower, wider) <= allowed)}"
        rows.append([name, f"{ms:.1f}", f"{more_ms:.1f}", f"{slower:.1f}", read, more_read, f"{wider:.1f}", judged])
    print_table([title, "ms", "then ms", "×", "rows read", "then rows", "×", "within"], rows)


def _milliseconds(call):
    started = time.perf_counter()
    call()
    return 1000 * (time.perf_counter() - started)
