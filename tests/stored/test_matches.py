"""Results, ratings and channels as the first release stored them."""

import json
import sqlite3
from contextlib import closing
from pathlib import Path

from tests.stored.record import play
from tests.support.server import Site
from tests.uno13_api.live import call

FORMAT1 = Path(__file__).parent / "format1"

A_CHANNEL = """
DELETE FROM players_channel;
INSERT INTO players_channel
(id, player_id, type, kinds, enabled, url, secret, public_key, language, last_error, created_at)
SELECT id, id, 'email', '["invited"]', FALSE, '', '', '', '', '', created_at
FROM players_player WHERE username = 'Līga';
"""


def test_stored_results_still_count_and_what_is_new_works_beside_them():
    known = json.loads((FORMAT1 / "known.json").read_text())
    tokens, paths = list(known["tokens"].values()), known["paths"]
    with Site() as site:
        site.data_dir.mkdir()
        with closing(sqlite3.connect(site.data_dir / "uno13.sqlite3")) as database:
            database.executescript((FORMAT1 / "sqlite.sql").read_text() + A_CHANNEL)
        server = site.start("serve")

        with closing(sqlite3.connect(site.data_dir / "uno13.sqlite3")) as database:
            seeded = database.execute("SELECT player_id FROM players_nextseed").fetchall()
            assert set(seeded) == set(database.execute("SELECT player_id FROM players_token")) != set()

        def get(path):
            return call(server, "GET", path, token=tokens[0], expect=200)

        assert get("/me/channels")["results"][0]["kinds"] == ["invited", "declined", "friend_request"]
        assert (get(paths["finished"])["rated"], get(paths["finished"])["standings"]) == (True, None)
        listed = get("/matches")["results"]
        assert [view["created_at"] for view in listed] == sorted((view["created_at"] for view in listed), reverse=True)
        assert [view["id"] for view in get("/matches?status=finished")["results"]] == [get(paths["finished"])["id"]]
        unfinished = {
            view["id"] for view in call(server, "POST", "/me/sync", {}, token=tokens[0], expect=200)["matches"]
        }
        assert unfinished == {view["id"] for view in listed if not view["ended_at"]} != set()
        promised = get("/me")["next_seed_hash"]
        assert (
            call(server, "POST", f"{paths['finished']}/rematch", token=tokens[0], expect=200)["seed_hash"] == promised
        )

        play(server, paths["running"], tokens, 3000)
        assert len(get(paths["running"])["standings"]) == 3
        stats = get("/players/Līga")["stats"]
        assert (stats["matches"], stats["wins"], stats["against_bots"]["matches"]) == (1, 1, 1)
