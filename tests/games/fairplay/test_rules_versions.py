"""A fix to the rules leaves older matches as they were played. The fix here is made up: a draw takes two cards."""

import json

import pytest

from games.engine import steps
from games.engine.piles import draw_cards
from games.fairplay import reading
from games.fairplay.cli import main
from games.models import Match
from games.queries.exports import check_by_replay
from tests.support import api

pytestmark = pytest.mark.django_db


@pytest.fixture(autouse=True)
def second_version(monkeypatch):
    def draw(state, seat, move, events):
        return steps._draw(
            draw_cards(state, seat, 1, events) if state.rules_version >= 2 else state, seat, move, events
        )

    monkeypatch.setitem(steps._STEPS, "draw", draw)
    monkeypatch.setattr(reading, "RULES_VERSION", 2)


def played_under(version):
    host, friend = api.guest(), api.guest()
    match_id = host.create(size=2, visibility="public", rules={"max_partijas": 2, "target": 9999})["id"]
    Match.objects.filter(id=match_id).update(rules_version=version, seed="13" * 32)
    friend.post(f"/matches/{match_id}/join")
    api.Table(match_id, [host, friend]).play_on()
    check_by_replay(Match.objects.get(id=match_id))
    return host.get(f"/matches/{match_id}/export")


def verdict(export, tmp_path):
    (tmp_path / "match.json").write_text(json.dumps(export))
    return main([str(tmp_path / "match.json")])


@pytest.mark.parametrize(("version", "other"), [(1, 2), (2, 1)])
def test_a_match_is_played_and_verified_under_its_own_version_in_every_partija(version, other, tmp_path):
    export = played_under(version)
    draws = [entry for entry in export["moves"] if entry["type"] == "draw"]
    taken = {(entry["partija"], sum(event["type"] == "drew" for event in entry["events"])) for entry in draws}
    assert taken == {(1, version), (2, version)}
    assert verdict(export, tmp_path) == 0
    assert verdict(export | {"rules_version": other}, tmp_path) == 1
    assert verdict(export | {"rules_version": 3}, tmp_path) == 2
