"""`make faults`: runs the trial both ways, and prints what it showed."""

import argparse
import pickle
import secrets
import signal
import statistics
import subprocess
import sys
import tempfile
from collections import defaultdict

from tests.faults import checks, trial
from tests.faults.installations import OnPostgres, OnSQLite

KINDS = {"postgres": OnPostgres, "sqlite": OnSQLite}
MOST_ROUNDS, MOST_MINUTES = 100, 300  # the evidence is held in memory


def main(argv=None):
    parser = argparse.ArgumentParser("python -m tests.faults", description="Breaks the service while clients play.")
    parser.add_argument(
        "--seed", type=int, default=secrets.randbelow(10**6), help="fixes the faults' order and lengths"
    )
    length = parser.add_mutually_exclusive_group()
    length.add_argument("--rounds", type=int, help="how often each fault is made (2)")
    length.add_argument("--minutes", type=int, help="make round after round, and begin no fault after this long")
    parser.add_argument("--only", choices=KINDS, help="one way of running instead of both, side by side")
    options = parser.parse_args(argv)
    unit, most = ("rounds", MOST_ROUNDS) if options.minutes is None else ("minutes", MOST_MINUTES)
    amount = 2 if getattr(options, unit) is None else getattr(options, unit)
    if not 1 <= amount <= most:
        parser.error(f"--{unit} must be from 1 to {most}")
    arguments = ["--seed", str(options.seed), f"--{unit}", str(amount)]
    if not options.only:
        passed = _side_by_side(arguments)
        print("\nAll checks passed." if passed else "\nFAILED.")
        return 0 if passed else 1

    def say(text):
        print(f"{options.only:9}{text}", flush=True)

    kind = KINDS[options.only]
    say(f"starting, with {' '.join(arguments)}")
    outcome = trial.run(kind, seed=options.seed, say=say, **{unit: amount})
    print(f"\nOn {kind.title}, with {' '.join(arguments)}")
    if report(outcome):
        return 0
    with tempfile.NamedTemporaryFile(prefix="uno13-faults-", suffix=".pickle", delete=False) as file:
        pickle.dump(outcome, file)
    print(f"\n  FAILED. The evidence is in {file.name}")
    return 1


def _side_by_side(arguments):
    """Each in a session of its own, so that Ctrl-C reaches it once, from here, and it can stop its servers."""
    command = [sys.executable, "-m", "tests.faults", *arguments, "--only"]
    trials = [subprocess.Popen([*command, name], start_new_session=True) for name in KINDS]
    try:
        return {each.wait() for each in trials} == {0}
    finally:
        for each in trials:
            each.terminate()
        for each in trials:
            each.wait()


def report(outcome):
    """Returns whether all was well."""
    by_fault = defaultdict(list)
    for outage in outcome.outages:
        by_fault[outage.fault.rstrip(" 12")].append(outage)
    loads = [outage.load for outage in outcome.outages]
    print(f"\n  {len(loads)} faults, at a load average of {statistics.median(loads):.1f}, and {max(loads):.1f} at most")
    print(f"\n  {'':24}{'While it lasted: count, median / worst':64}After it, at worst")
    print(f"  {'':24}{'moves made':32}{'503 replies':32}{'moves':10}{'timeouts':10}every process")
    for fault, outages in sorted(by_fault.items()):
        exchanges = [each for outage in outages for each in outage.exchanges]
        moves = _spread([each.seconds for each in exchanges if each.is_move and each.status == 201])
        refusals = _spread([each.seconds for each in exchanges if each.status == 503])
        waits = [max(outage.recovery[part] for outage in outages) for part in ("moves", "timeouts")]
        waits.append(max(max(outage.recovery.values()) for outage in outages))
        after = "".join(f"{f'{wait:.1f} s':10}" for wait in waits).rstrip()
        print(f"  {len(outages):3} {fault:20}{moves:32}{refusals:32}{after}")
    print()
    for what, times in outcome.exercised.items():
        print(f"  {times:7} {what}" + ("" if times else ": FAILED, since the run proves nothing about this"))
    print()
    found = checks.findings(outcome.evidence)
    for check in checks.CHECKS:
        wrong = found.get(check.__name__, [])
        print(f"  {'FAILED' if wrong else 'ok':7} {check.__doc__}", *wrong[:10], sep="\n            ")
    return not found and all(outcome.exercised.values())


def _spread(seconds):
    if not seconds:
        return "-"
    return f"{len(seconds)}, {statistics.median(seconds) * 1000:.0f} / {max(seconds) * 1000:.0f} ms"


if __name__ == "__main__":
    for number in (signal.SIGTERM, signal.SIGHUP):
        signal.signal(number, signal.default_int_handler)  # so that the servers are stopped too
    sys.exit(main())
