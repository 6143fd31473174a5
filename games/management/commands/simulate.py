"""`manage.py simulate`."""

import json
from argparse import ArgumentTypeError
from random import Random
from time import process_time
from typing import Any

from django.core.management.base import BaseCommand, CommandError, CommandParser
from tqdm import trange

from games.bots import LEVELS
from games.bots.simulation.playing import Tally, play_match
from games.bots.simulation.report import report
from games.engine import MAX_SEATS, MIN_SEATS, PRESETS, Malformed, Rules, resolve_rules


class Command(BaseCommand):
    help = "Play bots against each other, without the database, and print win rates, partija lengths and speed."
    requires_system_checks = ()

    def add_arguments(self, parser: CommandParser) -> None:
        parser.add_argument(
            "bots", nargs="*", type=_level, default=["hard", "easy"], help="a level for each seat (default: hard easy)"
        )
        parser.add_argument("--games", type=_count, default=1000, help="how many to play (default: 1000)")
        parser.add_argument("--preset", type=str.lower, choices=PRESETS, default="uno13")
        parser.add_argument(
            "--rule", type=_rule, action="append", default=[], metavar="OPTION=VALUE", help="may be repeated"
        )
        parser.add_argument("--whole-matches", action="store_true", help="a game is a match, not a single partija")
        parser.add_argument(
            "--orders", action="store_true", help="turn on all standing orders, and count the turns that need a person"
        )
        parser.add_argument("--seed", type=int, default=0, help="the same seed plays the same games (default: 0)")

    def handle(self, *args: Any, **options: Any) -> None:
        line_up, whole_matches, with_orders = options["bots"], options["whole_matches"], options["orders"]
        if not MIN_SEATS <= len(line_up) <= MAX_SEATS:
            raise CommandError(f"Name {MIN_SEATS} to {MAX_SEATS} bots, one for each seat.")
        rules = _rules(options["preset"], dict(options["rule"]), whole_matches=whole_matches)
        rng, tally, began = Random(options["seed"]), Tally(), process_time()
        for _ in trange(options["games"], unit="game", leave=False, disable=options["verbosity"] == 0, mininterval=0.5):
            play_match(rules, line_up, rng, tally, with_orders=with_orders)
        seconds = process_time() - began
        self.stdout.write(
            report(tally, line_up, cpu_seconds=seconds, whole_matches=whole_matches, with_orders=with_orders)
        )


def _rules(preset: str, overrides: dict[str, object], *, whole_matches: bool) -> Rules:
    for option in overrides:
        if option not in Rules.__struct_fields__:
            raise CommandError(f"There is no option {option!r}. There are: {', '.join(Rules.__struct_fields__)}.")
    if not whole_matches and overrides.setdefault("max_partijas", 1) != 1:
        raise CommandError("Add --whole-matches to play games of more than one partija.")
    try:
        return resolve_rules(preset, overrides)
    except Malformed as error:
        option = error.field.removeprefix("rules.")
        raise CommandError(f"{option} cannot be {json.dumps(overrides[option])}; see docs/rules.md.") from None


def _level(text: str) -> str:
    if text.lower() not in LEVELS:
        raise ArgumentTypeError(f"{text!r} is not one of {', '.join(LEVELS)}")
    return text.lower()


def _count(text: str) -> int:
    if not text.isdecimal() or int(text) < 1:
        raise ArgumentTypeError(f"{text!r} is not a whole number of 1 or more")
    return int(text)


def _rule(text: str) -> tuple[str, object]:
    option, equals, value = (part.strip() for part in text.lower().partition("="))
    if not equals:
        raise ArgumentTypeError(f"{text!r} is not of the form OPTION=VALUE")
    try:
        return option, json.loads(value)
    except ValueError:
        return option, value
