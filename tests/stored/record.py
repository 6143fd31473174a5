"""Records a database in the current format, for later releases to open: `python -m tests.stored.record`.

It needs DATABASE_URL and REDIS_URL, and never overwrites a format that is already recorded.
"""

import json
import re
import sqlite3
import subprocess
from contextlib import closing
from pathlib import Path

from games.fairplay import FORMAT_VERSION
from tests.support.server import Site, site_on_services
from tests.support.services import postgres_program
from tests.uno13_api.live import call

PASSWORD = "four red sevens"
# However long ago this was recorded, opening it costs a running match one timeout and no more.
CLOCK = {"turn_seconds": 14 * 86400, "bank_seconds": 600, "max_timeouts": 100}


def play(server, path, tokens, moves):
    for _ in range(moves):
        views = [call(server, "GET", path, token=token, expect=200) for token in tokens]
        if views[0]["status"] != "active":
            return
        token, you = next(
            (token, view["you"])
            for token, view in zip(tokens, views, strict=True)
            if view["you"]["seat"] == view["partija"]["turn"]
        )
        call(server, "POST", f"{path}/moves", you["legal_moves"][0], token=token, expect=201)


def fill(server):
    tokens = {
        name: call(server, "POST", "/players", {"username": name, "password": PASSWORD}, expect=201)["token"]
        for name in ("Līga", "anna")
    }
    host, other = tokens.values()
    hours = {"time_zone": "Europe/Riga", "quiet_hours": {"start": "23:00", "end": "07:00"}}
    call(server, "PATCH", "/me", hours, token=host, expect=200)
    settings = {
        "finished": {"rules": {"max_partijas": 2, "hand_size": 2}},
        "running": {"preset": "party", "bots": ["hard"], "rules": {"max_partijas": 1}, "orders": {"call_uno": True}},
        "waiting": {},
    }
    paths = {}
    for name, body in settings.items():
        body = {"invite": ["anna"], "clock": CLOCK, "luck": "x7Tq", **body}
        paths[name] = "/matches/" + call(server, "POST", "/matches", body, token=host, expect=201)["id"]
    for name, moves in [("finished", 1000), ("running", 4)]:
        call(server, "POST", f"{paths[name]}/join", token=other, expect=200)
        play(server, paths[name], [host, other], moves)
    call(server, "PUT", "/me/vacation", {"days": 1}, token=other, expect=200)
    reads = [f"{path}/moves?limit=500" for path in paths.values()]
    reads += [paths["finished"], f"{paths['finished']}/partijas", f"{paths['finished']}/export", "/me", "/leaderboard"]
    replies = {path: call(server, "GET", path, token=host, expect=200) for path in reads}
    del replies[paths["finished"]]["server_time"]
    return {"tokens": tokens, "paths": paths, "replies": replies}


def main():
    folder = Path(__file__).parent / f"format{FORMAT_VERSION}"
    folder.mkdir()
    with Site() as site, site_on_services() as on_postgres:
        server = site.start("serve")
        known = fill(server)
        server.stop()
        export = known["replies"].pop(f"{known['paths']['finished']}/export")
        for name, content in [("known.json", known), ("export.json", export)]:
            (folder / name).write_text(json.dumps(content, ensure_ascii=False) + "\n")
        file = site.data_dir / "uno13.sqlite3"
        with closing(sqlite3.connect(file)) as database:
            (folder / "sqlite.sql").write_text("\n".join(database.iterdump()) + "\n")
        on_postgres.run("import_sqlite", file)
        dump = [postgres_program("pg_dump"), "--no-owner", "--no-privileges", on_postgres.env["DATABASE_URL"]]
        sql = subprocess.run(dump, check=True, capture_output=True, text=True).stdout
        (folder / "postgres.sql").write_text(re.sub(r"^(--.*|\\(un)?restrict .*|)\n", "", sql, flags=re.MULTILINE))


if __name__ == "__main__":
    main()
