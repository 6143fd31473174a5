import json

import msgspec
import pytest

from games import engine, fairplay
from games.actions import interventions
from games.fairplay import cli
from games.models import Match, Move
from games.queries import exports
from tests.support.api import guest, sandbox, started

pytestmark = pytest.mark.django_db


def verified(caller, match_id, tmp_path, *arguments):
    path = tmp_path / "match.json"
    path.write_text(json.dumps(caller.get(f"/matches/{match_id}/export")))
    return cli.main([str(path), *arguments]) == 0


def test_an_export_verifies_against_what_the_player_saved(tmp_path):
    anna = guest()
    table = started(anna, guest(), bots=["hard"], luck=" mine ", preset="party", rules={"max_partijas": 1})
    promised = table.view()["seed_hash"]
    assert anna.get(f"/matches/{table.id}/export", 409)["code"] == "match_not_ended"
    table.play_on()
    assert verified(anna, table.id, tmp_path, "--seed-hash", promised, "--luck", " mine ")
    assert not verified(anna, table.id, tmp_path, "--luck", "other")


def test_a_match_verifies_however_it_ended(tmp_path):
    host = guest()
    unstarted = host.create(luck="x")
    host.post(f"/matches/{unstarted['id']}/leave", expect=204)
    assert verified(host, unstarted["id"], tmp_path)

    abandoned, cancelled = (sandbox("red-1 blue-2", "wild blue-3") for _ in range(2))
    abandoned.advance(30 * 86400)
    interventions.cancel_match(match_id=cancelled.id)
    for table in (abandoned, cancelled):
        assert verified(table.seats[0], table.id, tmp_path)
        exports.check_by_replay(Match.objects.get(pk=table.id))


def test_an_export_keeps_others_orders_private():
    table = sandbox("red-1", "blue-3", rules={"max_partijas": 1})
    table.seats[0].put(f"/matches/{table.id}/orders", {"only_card": True})
    assert [seat.get(f"/matches/{table.id}/export")["moves"][-1]["by"] for seat in table.seats] == ["order", "player"]


def test_a_replay_notices_a_changed_snapshot_and_a_changed_move():
    table = sandbox("red-1 red-2 blue-2", "wild blue-3")
    table.move(0, {"type": "play", "card": "red-1"})
    match = Match.objects.get(pk=table.id)
    match.state = msgspec.structs.replace(match.state, scores=(5, 0))
    with pytest.raises(fairplay.Mismatch, match="snapshot"):
        exports.check_by_replay(match)
    Move.objects.filter(match=match, version=3).update(move=engine.SeatMove("play", "red-2"))
    with pytest.raises(fairplay.Mismatch, match="entry 3"):
        exports.check_by_replay(match)
