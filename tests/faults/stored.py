"""What the database holds, read with plain SQL: the checks must not depend on the code that they judge."""

import json
import sqlite3
import time
import uuid
from contextlib import closing
from dataclasses import dataclass
from datetime import UTC, datetime
from types import SimpleNamespace

import psycopg

_IDS = {"id", "match_id", "player_id", "turn_player_id", "tournament_id"}
_TIMES = {"at", "deadline", "ended_at"}
_JSON = {"table", "state", "move", "events", "players", "points"}


class Database:
    def __init__(self, site):
        self.url, self.path = site.env["DATABASE_URL"], site.data_dir / "uno13.sqlite3"

    def connect(self, *, patience=60):
        if self.url:
            return closing(psycopg.connect(self.url, autocommit=True))
        return closing(sqlite3.connect(self.path, timeout=patience, isolation_level=None))

    def rows(self, sql):
        with self.connect() as connection:
            cursor = connection.execute(sql)
            names = [column[0] for column in cursor.description]
            return [SimpleNamespace(**{n: _value(n, v) for n, v in zip(names, row, strict=True)}) for row in cursor]

    def count(self, source):
        """For polling, so it takes its time: each call costs PostgreSQL a process."""
        time.sleep(0.1)
        return self.rows(f"SELECT count(*) AS total FROM {source}")[0].total


@dataclass
class Stored:
    matches: dict  # by id; each with its `log` and `seats`
    players: dict
    notices: list  # of matches
    tournaments: dict  # by id; each with its `pairings` and `notices`
    read_at: datetime


def read(database):
    """Call when play has stopped: the tables are read one after another."""
    columns = 'id, status, version, seed, "table", state, deadline, ended_at, tournament_id'
    matches = {match.id: match for match in database.rows(f"SELECT {columns} FROM games_match")}
    for match in matches.values():
        match.log, match.seats = [], []
    columns = 'match_id, version, partija, seat, type, "by", at, move, events, idempotency_key'
    for entry in database.rows(f"SELECT {columns} FROM games_move ORDER BY version"):
        matches[entry.match_id].log.append(entry)
    for seat in database.rows("SELECT match_id, player_id, rating_after FROM games_seat ORDER BY number"):
        matches[seat.match_id].seats.append(seat)
    players = database.rows("SELECT id, rating_mu, rating_sigma, rated_matches FROM players_player")
    notices = database.rows("SELECT id, kind, player_id, match_id, tournament_id, version, status FROM games_notice")
    pairings = database.rows("SELECT tournament_id, round, match_id, players, points FROM games_pairing")
    tournaments = {each.id: each for each in database.rows("SELECT id, status, rounds FROM games_tournament")}
    for tournament in tournaments.values():
        tournament.pairings = [each for each in pairings if each.tournament_id == tournament.id]
        tournament.notices = [each for each in notices if each.tournament_id == tournament.id]
    notices = [each for each in notices if each.match_id]
    return Stored(matches, {player.id: player for player in players}, notices, tournaments, datetime.now(UTC))


def _value(column, value):
    if value is None:
        return None
    if column in _IDS:
        return str(uuid.UUID(str(value)))
    if column in _TIMES and isinstance(value, str):
        return datetime.fromisoformat(value).replace(tzinfo=UTC)
    return json.loads(value) if column in _JSON and isinstance(value, str) else value
