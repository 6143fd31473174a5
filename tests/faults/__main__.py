"""`make faults`: runs the trial both ways, and prints what it showed."""

import argparse
import secrets
import signal
import statistics
import sys
from collections import defaultdict

from tests.faults import checks, trial
from tests.faults.installations import OnPostgres, OnSQLite

KINDS = {"postgres": OnPostgres, "sqlite": OnSQLite}


def main(argv=None):
    parser = argparse.ArgumentParser("python -m tests.faults", description="Breaks the service while clients play.")
    parser.add_argument(
        "--seed", type=int, default=secrets.randbelow(10**6), help="fixes the faults' order and lengths"
    )
    parser.add_argument("--rounds", type=int, default=2, help="how often each fault is made (2)")
    parser.add_argument("--only", choices=KINDS, help="one way of running instead of both")
    options = parser.parse_args(argv)
    if not 1 <= options.rounds <= 20:
        parser.error("--rounds must be from 1 to 20")
    passed = True
    for kind in [KINDS[options.only]] if options.only else KINDS.values():
        print(f"\nOn {kind.title}, with --seed {options.seed} --rounds {options.rounds}", flush=True)
        outcome = trial.run(
            kind, seed=options.seed, rounds=options.rounds, say=lambda text: print(f"  {text}", flush=True)
        )
        passed &= report(outcome)
    print("\nAll checks passed." if passed else "\nFAILED.")
    return 0 if passed else 1


def report(outcome):
    """Returns whether all was well."""
    by_fault = defaultdict(list)
    for outage in outcome.outages:
        by_fault[outage.fault.rstrip(" 12")].append(outage)
    print(f"\n  {'':20}{'While it lasted: count, median / worst':64}After it, at worst")
    print(f"  {'':20}{'moves made':32}{'503 replies':32}{'moves':10}{'timeouts':10}every process")
    for fault, outages in sorted(by_fault.items()):
        exchanges = [each for outage in outages for each in outage.exchanges]
        moves = _spread([each.seconds for each in exchanges if each.is_move and each.status == 201])
        refusals = _spread([each.seconds for each in exchanges if each.status == 503])
        waits = [max(outage.recovery[part] for outage in outages) for part in ("moves", "timeouts")]
        waits.append(max(max(outage.recovery.values()) for outage in outages))
        print(f"  {fault:20}{moves:32}{refusals:32}" + "".join(f"{f'{wait:.1f} s':10}" for wait in waits).rstrip())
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
