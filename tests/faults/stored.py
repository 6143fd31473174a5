"""What the database holds, read with plain SQL: the checks must not depend on the code that they judge."""

import json
import sqlite3
import time
import uuid
from collections import defaultdict
from contextlib import closing
from dataclasses import dataclass
from datetime import UTC, datetime
from types import SimpleNamespace

import psycopg

_IDS = {"id", "match_id", "player_id", "turn_player_id", "tournament_id"}
_TIMES = {"at", "deadline", "ended_at"}
_JSON = {"table", "state", "move", "events", "players", "points", "unread"}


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

    def watch(self, table, condition):
        """Returns a sign that such a row has been added from now on. It reads only the new rows."""
        last = self.rows(f"SELECT coalesce(max(id), 0) AS last FROM {table}")[0].last
        return lambda since: self.count(f"{table} WHERE id > {last} AND {condition}")


@dataclass
class Stored:
    matches: dict  # by id; each with its `log`, `seats` and `messages`
    players: dict
    notices: list  # of matches
    tournaments: dict  # by id; each with its `pairings` and `notices`
    seeks: list
    read_at: datetime


def read(database):
    """Call when play has stopped: the tables are read one after another."""
    columns = 'id, status, version, seed, "table", state, deadline, ended_at, tournament_id, unread'
    matches = {match.id: match for match in database.rows(f"SELECT {columns} FROM games_match")}
    for match in matches.values():
        match.log, match.seats, match.messages = [], [], []
    columns = 'match_id, version, partija, seat, type, "by", at, move, events, idempotency_key'
    for entry in database.rows(f"SELECT {columns} FROM games_move ORDER BY version"):
        matches[entry.match_id].log.append(entry)
    for seat in database.rows("SELECT match_id, player_id, rating_after FROM games_seat ORDER BY number"):
        matches[seat.match_id].seats.append(seat)
    for message in database.rows("SELECT match_id, number, player_id, text FROM games_message ORDER BY number"):
        matches[message.match_id].messages.append(message)
    seeks = database.rows("SELECT id, player_id, status, match_id FROM games_seek")
    players = database.rows("SELECT id, rating_mu, rating_sigma, rated_matches FROM players_player")
    notices = database.rows("SELECT id, kind, player_id, match_id, tournament_id, version, status FROM games_notice")
    pairings = database.rows("SELECT tournament_id, round, match_id, players, points FROM games_pairing")
    tournaments = {each.id: each for each in database.rows("SELECT id, status, rounds FROM games_tournament")}
    pairings, notices_of = _by_tournament(pairings), _by_tournament(notices)
    for tournament in tournaments.values():
        tournament.pairings, tournament.notices = pairings[tournament.id], notices_of[tournament.id]
    notices = [each for each in notices if each.match_id]
    return Stored(matches, {player.id: player for player in players}, notices, tournaments, seeks, datetime.now(UTC))


def _by_tournament(rows):
    grouped = defaultdict(list)
    for row in rows:
        grouped[row.tournament_id].append(row)
    return grouped


def _value(column, value):
    if value is None:
        return None
    if column in _IDS:
        return str(uuid.UUID(str(value)))
    if column in _TIMES and isinstance(value, str):
        return datetime.fromisoformat(value).replace(tzinfo=UTC)
    return json.loads(value) if column in _JSON and isinstance(value, str) else value
