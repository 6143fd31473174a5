"""`make bots`."""

import json
from argparse import ArgumentParser
from collections.abc import Sequence
from random import Random
from time import process_time

from games.bots.outlook import Outlook
from games.bots.weights import FITTED, Weights
from tests.training.courses import COURSES
from tests.training.fitting import fit


def as_json(weights: Weights) -> str:
    rows = (f'  "{part}": {json.dumps(row)}' for part, row in zip(Outlook._fields, weights, strict=True))
    return "{\n" + ",\n".join(rows) + "\n}\n"


def main(arguments: Sequence[str] | None = None) -> None:
    parser = ArgumentParser(prog="make bots", description="Fit the weights of `hard`, and write games/bots/fitted.")
    parser.add_argument("tables", nargs="*", help=f"default: {' '.join(COURSES)}")
    parser.add_argument("--seed", type=int, default=13, help="the default gives the committed weights")
    options = parser.parse_args(arguments)
    for table in options.tables:
        if table not in COURSES:
            parser.error(f"there is no table {table!r}; there are: {', '.join(COURSES)}")
    for table, course in COURSES.items():
        if options.tables and table not in options.tables:
            continue
        for number, outcome in enumerate(fit(course, Random(f"{table} {options.seed}")), 1):
            weights, share = outcome
            print(
                f"{table} {number}/{course.rounds}: best score in {share:.1%}, {process_time():.0f} s of CPU",
                flush=True,
            )
        (FITTED / f"{table}.json").write_text(as_json(weights))


if __name__ == "__main__":
    main()
