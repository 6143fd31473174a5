import json
from concurrent.futures import ThreadPoolExecutor

import pytest
from django.db import connections

from games.fairplay import cli
from players.models.seed import NextSeed
from tests.support.api import Caller, guest


def promised(caller):
    return caller.get("/me")["next_seed_hash"]


@pytest.mark.django_db
def test_a_match_against_bots_verifies_against_the_hash_seen_before_it(tmp_path):
    anna = guest()
    seen = promised(anna)
    anna.post("/matches", {"size": 2, "bots": ["easy", "easy"]}, 400)
    assert promised(anna) == seen != promised(guest())
    assert NextSeed.objects.get(player=anna.player).seed not in str(anna.get("/me/data"))
    match = anna.create(bots=["easy"], luck="x7Tq")
    anna.move(match["id"], "resign")
    (tmp_path / "match.json").write_text(json.dumps(anna.get(f"/matches/{match['id']}/export")))
    assert cli.main([str(tmp_path / "match.json"), "--seed-hash", seen, "--luck", "x7Tq"]) == 0
    following = promised(anna)
    assert anna.post(f"/matches/{match['id']}/rematch")["seed_hash"] == following != seen


@pytest.mark.django_db
def test_a_seed_that_a_cancelled_match_revealed_is_not_used_again():
    anna = guest()
    seen = promised(anna)
    anna.post(f"/matches/{anna.create()['id']}/leave", expect=204)
    assert seen not in (promised(anna), anna.create()["seed_hash"])
    promised(anna)
    anna.delete("/me")
    assert not NextSeed.objects.filter(player=anna.player).exists()


@pytest.mark.django_db(transaction=True)
def test_matches_created_at_once_never_share_a_seed():
    anna = guest()
    seen = promised(anna)

    def create(_):
        try:
            own = Caller(anna.token)
            promised(own)
            return own.create()["seed_hash"]
        finally:
            connections.close_all()

    with ThreadPoolExecutor(6) as pool:
        hashes = list(pool.map(create, range(12)))
    assert len(set(hashes)) == 12
    assert seen in hashes
