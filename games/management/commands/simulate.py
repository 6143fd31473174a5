"""`manage.py simulate`."""

import json
from argparse import ArgumentTypeError
from collections.abc import Iterable
from random import Random
from time import process_time
from typing import Any

from django.core.management.base import BaseCommand, CommandError, CommandParser
from tqdm import trange

from games.bots.simulation.pace import Habits, SlowTable, tournament_days
from games.bots.simulation.playing import ALL_ORDERS, CONTENDERS, Tally, play_match
from games.bots.simulation.report import days_report, pace_report, report
from games.engine import MAX_SEATS, MIN_SEATS, PRESETS, Malformed, Rules, resolve_rules
from games.engine.orders import NO_ORDERS
from games.engine.sides import can_be_seated


class Command(BaseCommand):
    help = "Play bots against each other, without the database, and print win rates or, with --pace, days a match."
    requires_system_checks = ()

    def add_arguments(self, parser: CommandParser) -> None:
        parser.add_argument(
            "bots", nargs="*", type=_level, help="a level, plan or loner for each seat (default: hard easy)"
        )
        parser.add_argument("--games", type=_count, default=1000, help="how many to play (default: 1000)")
        parser.add_argument("--preset", type=str.lower, choices=PRESETS, default="uno13")
        parser.add_argument(
            "--rule", type=_rule, action="append", default=[], metavar="OPTION=VALUE", help="may be repeated"
        )
        parser.add_argument("--whole-matches", action="store_true", help="a game is a match, not a single partija")
        helped = parser.add_mutually_exclusive_group()
        helped.add_argument("--orders", action="store_true", help="people have every standing order, and no plans")
        helped.add_argument("--unaided", action="store_true", help="with --pace: no orders and no plans")
        helped.add_argument("--in-person", action="store_true", help="with --pace: plans are set only on leaving")
        parser.add_argument(
            "--pace", action="store_true", help="count the days of a match among people who leave plans"
        )
        parser.add_argument(
            "--seats", type=int, choices=range(MIN_SEATS, MAX_SEATS + 1), help="with --pace (default: 4)"
        )
        parser.add_argument("--looks", type=int, choices=range(1, 25), metavar="1..24", help="a day (default: 2)")
        parser.add_argument("--tournament", choices=("league", "swiss"), help="with --pace: a game is a tournament")
        parser.add_argument("--tables", type=_count, default=4, help="in each of its rounds (default: 4)")
        parser.add_argument("--rounds", type=_count, default=5, help="of the tournament (default: 5)")
        parser.add_argument("--seed", type=int, default=0, help="the same seed plays the same games (default: 0)")

    def handle(self, *args: Any, **options: Any) -> None:
        rules = _rules(
            options["preset"], dict(options["rule"]), whole_matches=options["whole_matches"] or options["pace"]
        )
        quiet = options["verbosity"] == 0 or None  # with None, the bar is drawn only on a terminal
        games = trange(options["games"], unit="game", leave=False, disable=quiet, mininterval=0.5)
        measure = _pace if options["pace"] else _strength
        self.stdout.write(measure(rules, games, Random(options["seed"]), options))


def _strength(rules: Rules, games: Iterable[int], rng: Random, options: dict[str, Any]) -> str:
    line_up, whole_matches, with_orders = (
        options["bots"] or ["hard", "easy"],
        options["whole_matches"],
        options["orders"],
    )
    if any(options[name] for name in ("seats", "looks", "in_person", "unaided", "tournament")):
        raise CommandError("--seats, --looks, --in-person, --unaided and --tournament go with --pace.")
    if not MIN_SEATS <= len(line_up) <= MAX_SEATS:
        raise CommandError(f"Name {MIN_SEATS} to {MAX_SEATS} bots, one for each seat.")
    _require_pairs(rules, len(line_up))
    tally, began = Tally(), process_time()
    for _ in games:
        play_match(rules, line_up, rng, tally, with_orders=with_orders)
    return report(
        tally, line_up, cpu_seconds=process_time() - began, whole_matches=whole_matches, with_orders=with_orders
    )


def _pace(rules: Rules, games: Iterable[int], rng: Random, options: dict[str, Any]) -> str:
    if options["bots"]:
        raise CommandError("With --pace every seat is a person's: give --seats in place of the bots.")
    seats, habits = options["seats"] or 4, Habits(looks=options["looks"] or 2, in_person=options["in_person"])
    _require_pairs(rules, seats)
    if options["orders"] or options["unaided"]:
        habits = habits._replace(in_person=True, plan=None, orders=ALL_ORDERS if options["orders"] else NO_ORDERS)
    if options["tournament"]:
        shape = {"tables": options["tables"], "seats": seats, "rounds": options["rounds"]}
        league = options["tournament"] == "league"
        return days_report("tournament", [tournament_days(rules, rng, habits, league=league, **shape) for _ in games])
    return pace_report([SlowTable(rules, rng, seats=seats, people=seats, habits=habits).play() for _ in games])


def _require_pairs(rules: Rules, seats: int) -> None:
    if not can_be_seated(rules, seats):
        raise CommandError("With partners there are 4, 6, 8 or 10 seats.")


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
    if text.lower() not in CONTENDERS:
        raise ArgumentTypeError(f"{text!r} is not one of {', '.join(CONTENDERS)}")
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
