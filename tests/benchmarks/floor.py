"""The statements that one real move makes, and how many moves a second PostgreSQL takes when nothing else runs."""

import re
import subprocess
from datetime import datetime

from django.db import connection
from django.test import Client

from games import engine
from games.models import Match
from tests.benchmarks import driver, population
from tests.benchmarks.measuring import Meter, print_table, verdict
from tests.support.services import postgres_program
from uno13_api.lib.prepared import columns

MOST_STATEMENTS = 5
SECONDS = 8
KEY = "the-key"
PLAYERS = driver.MATCHES * driver.SEATS


def run(stand):
    site = stand.site()
    population.add_players(PLAYERS)
    match = population.played_match(range(driver.SEATS), entries=17)  # no other number in a move is 17 or 18
    population.add_copies([match], count=driver.MATCHES, players=PLAYERS)
    with connection.cursor() as cursor:
        cursor.execute("ANALYZE")
    statements = statements_of_a_move(match)
    print(f"A move makes {len(statements)} statements besides BEGIN and COMMIT:", end=" ")
    print(f"{verdict(len(statements) <= MOST_STATEMENTS)}.\n")

    script, variables = as_pgbench_script(statements, match)
    (path := site.folder / "move.sql").write_text(script)
    rows = []
    for protocol in ("prepared", "simple"):
        command = [postgres_program("pgbench"), "--no-vacuum", "--file", path, "--protocol", protocol]
        command += ["--client", str(driver.IN_FLIGHT), "--time", str(stand.scaled(SECONDS))]
        with Meter(stores=[stand.postgres.process.pid]) as meter:
            quote = "'" * (protocol == "simple")  # that protocol pastes variables in as they are
            defined = [f"--define={name}={quote}{value}{quote}" for name, value in variables.items()]
            done = subprocess.run([*command, *defined, site.env["DATABASE_URL"]], capture_output=True, text=True)
        assert done.returncode == 0, done.stderr
        count = int(re.search(r"actually processed: (\d+)", done.stdout)[1])
        rate = float(re.search(r"tps = ([\d.]+)", done.stdout)[1])
        rows.append([protocol, f"{rate:,.0f}", f"{1000 * meter.server_cpu / count:.2f}"])
    print_table(["pgbench protocol", "moves/s", "PostgreSQL's CPU ms a move"], rows)


def statements_of_a_move(match):
    """(SQL, parameters, whether in the transaction) of each, from authentication on."""
    statements = []

    def note(execute, sql, parameters, many, context):
        statements.append((sql, parameters, connection.in_atomic_block))
        return execute(sql, parameters, many, context)

    seat = match.state.turn
    move = next(move for move in engine.legal_moves(match.state, seat) if move.card is None)
    headers = {"Authorization": f"Bearer {population.token_of(seat)}", "Idempotency-Key": KEY}
    body = {"type": move.type, "version": match.version}
    with connection.execute_wrapper(note):
        reply = Client().post(f"/api/v1/matches/{match.id}/moves", body, "application/json", headers=headers)
    assert reply.status_code == 201, reply.content
    return statements


def as_pgbench_script(statements, match):
    """The same SQL, on any copy of that match. What an index covers changes from move to move, as it really does."""
    lines = [rf"\set n 1 + :client_id + {driver.IN_FLIGHT} * random(0, {driver.MATCHES // driver.IN_FLIGHT - 1})"]
    varying = {match.id: "md5('match' || :n)::uuid", match.version + 1: ":next", KEY: "'key' || :key"}
    for seat, player_id in enumerate(match.table.seated):
        lines.append(rf"\set player{seat} (:n * 7 + {seat}) % {PLAYERS}")
        varying[player_id] = f"(SELECT md5('player' || :player{seat})::uuid)"
    varying[statements[0][1][0]] = f"encode(sha256(('{population.token_of('')}' || :player0)::bytea), 'hex')"
    lines.append(r"\set key random(0, 1000000000000000)")
    variables = {}
    next_version = rf"\set next :c{columns(Match).index('version')} + 1"  # prepared statements number their columns

    def expression(value):
        if value in (None, ""):  # pgbench has no variables for these
            return "NULL" if value is None else "''"
        if isinstance(value, datetime):
            return "now() + interval '1 day'"
        if value in varying:
            return varying[value]
        variables[name := f"value{len(variables)}"] = value
        return f":{name}"

    for sql, parameters, in_transaction in statements:
        if in_transaction and "BEGIN;" not in lines:
            lines.append("BEGIN;")
        sql %= tuple(map(expression, parameters))
        lines += [rf"{sql} \gset", next_version] if "FOR NO KEY UPDATE" in sql else [f"{sql};"]
    return "\n".join([*lines, "COMMIT;", ""]), variables
