"""Accounts as the first release could store them: twins, and addresses with and without mail."""

import sqlite3
import subprocess
from contextlib import closing
from pathlib import Path

import pytest

from tests.stored.record import PASSWORD
from tests.support.server import Site, site_on_services
from tests.support.services import postgres_program
from tests.uno13_api.live import call

FORMAT1 = Path(__file__).parent / "format1"
TWIN = "аnna"  # with a Cyrillic а

# Līga becomes anna's twin, and has turned mail off; anna never had it. Both have confirmed an address.
CHANGES = f"""
UPDATE players_player SET email = 'both@example.com', email_confirmed = TRUE WHERE username IS NOT NULL;
UPDATE players_player SET username = '{TWIN}', username_key = '{TWIN}' WHERE username = 'Līga';
DELETE FROM players_channel;
INSERT INTO players_channel
(id, player_id, type, kinds, enabled, url, secret, public_key, language, last_error, created_at)
SELECT id, id, 'email', '[]', FALSE, '', '', '', '', '', created_at FROM players_player WHERE username = '{TWIN}';
INSERT INTO players_channel
(id, player_id, type, kinds, enabled, url, secret, public_key, language, last_error, created_at)
SELECT id, id, 'webpush', '[]', TRUE, 'https://push.example.com/1', 's', 'k', '', '', created_at
FROM players_player WHERE username = 'anna';
"""


def check(server):
    channels = {}
    for name in ("anna", TWIN):
        token = call(server, "POST", "/tokens", {"username": name, "password": PASSWORD}, expect=201)["token"]
        assert (
            call(server, "PATCH", "/me", {"username": name.title()}, token=token, expect=200)["username"]
            == name.title()
        )
        listed = call(server, "GET", "/me/channels", token=token, expect=200)["results"]
        channels[name] = {(each["type"], each["enabled"], "your_turn" in each["kinds"]) for each in listed}
    assert channels == {"anna": {("email", True, True), ("webpush", True, False)}, TWIN: {("email", False, False)}}
    third = {"username": "annа", "password": PASSWORD}
    assert call(server, "POST", "/players", third, expect=409)["code"] == "username_taken"


def test_on_sqlite():
    with Site() as site:
        site.data_dir.mkdir()
        with closing(sqlite3.connect(site.data_dir / "uno13.sqlite3")) as database:
            database.executescript((FORMAT1 / "sqlite.sql").read_text() + CHANGES)
        check(site.start("serve"))


@pytest.mark.services
def test_on_postgres():
    with site_on_services() as site:
        psql = [postgres_program("psql"), "--quiet", "--set=ON_ERROR_STOP=1", site.env["DATABASE_URL"]]
        subprocess.run([*psql, f"--file={FORMAT1 / 'postgres.sql'}"], check=True, capture_output=True)
        subprocess.run([*psql, f"--command={CHANGES}"], check=True, capture_output=True)
        site.run("migrate")
        check(site.start("web"))
