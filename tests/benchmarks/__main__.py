"""`python -m tests.benchmarks [part ...]`: measures, on servers of its own. docs/performance.md explains each part."""

import argparse
import os
import platform
import signal
import time
from importlib import import_module

from tests.benchmarks.stand import Stand

# In the order in which they run: `deadlines` comes after the others that share its database, because it adds to it.
PARTS = {
    "throughput": "durable moves per second, against boardgame.io",
    "floor": "the statements of a move, and their rate under pgbench",
    "latency": "from a move's reply to the other seats' streams",
    "idle_streams": "memory, threads and connections with 10,000 open streams",
    "pairing": "a pass over 10,000 waiting seeks",
    "tournaments": "pairing up to 1,000 players, and the meetings that repeat",
    "home_screen": "catching up with 200 matches",
    "home_page": "the web table's calls for a player with 500 open and 20,000 ended matches",
    "lobby": "the lobby with 10,000 waiting",
    "many_players": "the leaderboard and the search with a million players",
    "spectators": "a match with 1,000 spectators",
    "growth": "a long match against a new one; a million stored moves against 10,000",
    "admin_pages": "the admin with 100,000 matches",
    "deadlines": "10,000 deadlines due at once, among 100,000 running matches",
}


def main():
    parser = argparse.ArgumentParser(
        "python -m tests.benchmarks",
        epilog="parts:\n" + "\n".join(f"  {name:14}{purpose}" for name, purpose in PARTS.items()),
        formatter_class=argparse.RawDescriptionHelpFormatter,
    )
    parser.add_argument("parts", nargs="*", metavar="part", help="default: all")
    parser.add_argument("--quick", action="store_true", help="tiny sizes, only to see that it works")
    options = parser.parse_args()
    if unknown := [name for name in options.parts if name not in PARTS]:
        parser.error(f"no part is named {unknown[0]}; choose from {', '.join(PARTS)}")

    started = time.monotonic()
    with Stand(quick=options.quick) as stand:
        print(f"{os.cpu_count()} cores, load {os.getloadavg()[0]:.2f}, Python {platform.python_version()}")
        print("PostgreSQL:", ", ".join(f"{name} {value}" for name, value in stand.durability().items()))
        for name, purpose in PARTS.items():
            if name in options.parts or not options.parts:
                print(f"\n## {name}: {purpose}\n", flush=True)
                import_module(f"tests.benchmarks.{name}").run(stand)
                stand.stop_processes()
    print(f"\nThat took {time.monotonic() - started:.0f} s.")


if __name__ == "__main__":
    signal.signal(signal.SIGTERM, signal.default_int_handler)  # so that the servers are stopped too
    main()
