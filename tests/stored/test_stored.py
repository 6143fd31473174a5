"""What any release stored opens whole, and plays on."""

import json
import sqlite3
import subprocess
from contextlib import closing
from pathlib import Path

import pytest

from games.engine import TURN_MOVES
from games.fairplay import FORMAT_VERSION, cli
from tests.stored.record import PASSWORD, play
from tests.support.server import Site, site_on_services
from tests.support.services import postgres_program
from tests.uno13_api.live import call

pytestmark = pytest.mark.parametrize(
    "folder", [Path(__file__).parent / f"format{n}" for n in range(1, FORMAT_VERSION + 1)], ids=lambda path: path.name
)


def assert_kept(then, now):
    """Later releases may add fields, and time may add entries to a log."""
    if isinstance(then, dict):
        for name, value in then.items():
            assert_kept(value, now[name])
    elif isinstance(then, list) and then and isinstance(then[0], dict):
        for each, same in zip(then, now[: len(then)], strict=True):
            assert_kept(each, same)
    else:
        assert now == then


def check_and_play_on(site, server, folder):
    known = json.loads((folder / "known.json").read_text())
    tokens, paths = list(known["tokens"].values()), known["paths"]
    exported = {f"{paths['finished']}/export": json.loads((folder / "export.json").read_text())}
    for path, reply in (known["replies"] | exported).items():
        assert_kept(reply, call(server, "GET", path, token=tokens[0], expect=200))
    call(server, "POST", "/tokens", {"username": "līga", "password": PASSWORD}, expect=201)

    running, log = (
        call(server, "GET", paths["running"] + rest, token=tokens[0], expect=200) for rest in ("", "/moves")
    )
    own = [entry for entry in log["results"] if (entry["seat"], entry["by"]) == (running["you"]["seat"], "player")]
    assert running["you"]["since"] == own[-1]["version"] > 3

    for path in paths.values():
        view = call(server, "GET", path, token=tokens[0], expect=200)
        entries = call(server, "GET", f"{path}/moves?limit=500", token=tokens[0], expect=200)["results"]
        entries = entries[: view["version"]]
        turn_moves = [entry for entry in entries if entry["type"] in TURN_MOVES] or [None]
        assert (view["last_move"], view["updated_at"]) == (turn_moves[-1], entries[-1]["at"])

    # An overdue turn may time out at any moment, so wait until the sweep has nothing left.
    site.run("shell", "--command", "from games.actions.sweep import sweep; sweep()")
    play(server, paths["running"], tokens, 3000)
    file = site.folder / "played-on.json"
    file.write_text(json.dumps(call(server, "GET", f"{paths['running']}/export", token=tokens[0], expect=200)))
    assert cli.main([str(file), "--luck", "x7Tq"]) == 0


def test_a_stored_export_verifies(folder):
    assert cli.main([str(folder / "export.json"), "--luck", "x7Tq"]) == 0


def test_a_stored_sqlite_database_opens_and_plays_on(folder):
    with Site() as site:
        site.data_dir.mkdir()
        with closing(sqlite3.connect(site.data_dir / "uno13.sqlite3")) as database:
            database.executescript((folder / "sqlite.sql").read_text())
        check_and_play_on(site, site.start("serve"), folder)


@pytest.mark.services
def test_a_stored_postgres_dump_opens_and_plays_on(folder):
    with site_on_services() as site:
        psql = [postgres_program("psql"), "--quiet", "--set=ON_ERROR_STOP=1", site.env["DATABASE_URL"]]
        subprocess.run([*psql, f"--file={folder / 'postgres.sql'}"], check=True, capture_output=True)
        site.run("migrate")
        check_and_play_on(site, site.start("web"), folder)
