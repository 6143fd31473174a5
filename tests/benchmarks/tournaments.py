"""Pairing every round of a tournament of fours: the time that it takes, and the meetings that repeat."""

import time
from itertools import combinations
from random import Random

from games.tournaments.pairing import league, repeats, swiss_round
from tests.benchmarks.measuring import print_table, verdict

TARGET_SECONDS = 5
TABLE_SIZE = 4
PLAYERS_AND_ROUNDS = ((7, 5), (10, 5), (16, 5), (30, 5), (100, 5), (1000, 20))


def run(stand):
    rows = []
    for players, count in [(30, 5)] if stand.quick else PLAYERS_AND_ROUNDS:
        started = time.perf_counter()
        schedule = league(players, TABLE_SIZE, count)
        league_seconds = time.perf_counter() - started
        rounds, swiss_seconds = _swiss(players, count)
        times = [f"{each:.2f} {verdict(each < TARGET_SECONDS)}" for each in (league_seconds, swiss_seconds)]
        rows.append([players, count, repeats(schedule), repeats(rounds), *times])
    print_table(
        ["players", "rounds", "league repeats", "swiss repeats", "league, seconds", "slowest swiss round, seconds"],
        rows,
    )


def _swiss(players, count):
    """Each table's places are drawn by lot."""
    rng, points, rounds, slowest = Random(2026), [0] * players, [], 0
    for _ in range(count):
        order = sorted(range(players), key=lambda player: -points[player])
        place = {player: at for at, player in enumerate(order)}
        met = [(place[a], place[b]) for tables in rounds for table in tables for a, b in combinations(table, 2)]
        started = time.perf_counter()
        tables = swiss_round(players, TABLE_SIZE, met=met)
        slowest = max(slowest, time.perf_counter() - started)
        rounds.append([[order[at] for at in table] for table in tables])
        for table in rounds[-1]:
            for beaten, player in enumerate(rng.sample(table, len(table))):
                points[player] += 6 * beaten / (len(table) - 1)
    return rounds, slowest
