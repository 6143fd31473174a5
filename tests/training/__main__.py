"""`make bots`."""

import sys
from argparse import ArgumentParser
from collections.abc import Sequence
from random import Random
from time import process_time

import msgspec

from games.bots.network import Weights
from games.bots.weights import FITTED
from tests.training.courses import COURSES
from tests.training.fitting import ROUNDS, examine, fit
from tests.training.model import Learner, NoCompilerError, Outcome, compiler


def as_json(weights: Weights) -> bytes:
    """A row to a line."""
    return msgspec.json.encode(weights).replace(b"],", b"],\n").replace(b":[", b":[\n") + b"\n"


def main(arguments: Sequence[str] | None = None) -> None:
    parser = ArgumentParser(prog="make bots", description="Fit the networks of `hard`, and write games/bots/fitted.")
    parser.add_argument("networks", nargs="*", help=f"default: {' '.join(COURSES)}")
    parser.add_argument("--seed", type=int, default=13, help="the default gives the committed weights")
    options = parser.parse_args(arguments)
    for name in options.networks:
        if name not in COURSES:
            parser.error(f"there is no network {name!r}; there are: {', '.join(COURSES)}")
    try:
        compiler()
    except NoCompilerError as error:
        sys.exit(f"{parser.prog}: {error}")
    for name in options.networks or COURSES:
        course, rng = COURSES[name], Random(f"{name} {options.seed}")
        learner = Learner(rng)
        for number, outcome in enumerate(fit(learner, course, rng), 1):
            _report(f"{name} {number}/{ROUNDS}", outcome)
        (FITTED / f"{name}.json").write_bytes(as_json(learner.weights))
        _report(f"{name} exam", examine(learner, course, rng))


def _report(stage: str, outcome: Outcome) -> None:
    share = outcome.best_scores / outcome.matches
    print(
        f"{stage}: best score in {share:.1%} of {outcome.matches:,} matches, {process_time():.0f} s of CPU", flush=True
    )


if __name__ == "__main__":
    main()
