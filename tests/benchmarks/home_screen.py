"""An app that wakes with 200 matches, each against somebody else. Calls go to Django in this process."""

import gzip
import json
import time

from tests.benchmarks import population
from tests.benchmarks.measuring import print_table, spread
from tests.support.api import Caller

CALLS = 30


def run(stand):
    stand.site()
    count = stand.scaled(200)
    population.add_players(count + 1)
    matches = [population.played_match((0, other), entries=10) for other in range(1, count + 1)]
    app, known, rows = Caller(population.token_of(0)), {}, []

    def call():
        started = time.perf_counter()
        headers = {"Accept-Encoding": "gzip", "Host": "localhost"}
        reply = app.call("POST", "/me/sync", {"known": known}, headers=headers)
        milliseconds = 1000 * (time.perf_counter() - started)
        plain = gzip.decompress(reply.content) if reply.has_header("Content-Encoding") else reply.content
        return milliseconds, len(plain), len(reply.content), json.loads(plain)["matches"]

    def measure(state):
        times, plain, sent, views = zip(*(call() for _ in range(stand.scaled(CALLS))), strict=True)
        rows.append([state, len(views[0]), f"{plain[0]:,}", f"{sent[0]:,}", spread(times)])

    measure("nothing known")
    while views := call()[3]:
        known |= {view["id"]: view["tag"] for view in views}
    assert len(known) == len(matches)
    measure("nothing changed")
    print_table([f"{count} matches", "views", "bytes", "bytes as sent", "ms"], rows)
