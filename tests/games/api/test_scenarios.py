"""Every worked case of the rules, over HTTP."""

import json
from pathlib import Path

import pytest

from games.models import Match
from games.queries.exports import check_by_replay
from tests.support.api import sandbox_from

CASES = json.loads((Path(__file__).parents[2] / "scenarios.json").read_text())


def in_any_order(items):
    return sorted(json.dumps(item, sort_keys=True) for item in items)


def check(table, expected):
    view = table.view()
    for name, value in expected.items():
        if name in ("hands", "legal"):
            for seat, items in value.items():
                you = table.view(int(seat))["you"]
                assert in_any_order(you["hand" if name == "hands" else "legal_moves"]) == in_any_order(items)
        elif name in ("card_counts", "scores"):
            assert [seat[name.removesuffix("s")] for seat in view["seats"]] == value
        else:
            assert (view if name == "result" else view["partija"])[name] == value, name


@pytest.mark.parametrize("case", CASES, ids=lambda case: case["name"])
def test_a_worked_case_holds_over_http(db, case):
    table = sandbox_from(case["position"])
    for step in case["steps"]:
        if step.get("timeout"):
            table.advance(86400)
        elif "refused" in step:
            before = table.view(step["seat"])
            problem = table.move(step["seat"], step["move"], expect=None).json()
            assert problem["code"] == step["refused"]
            assert {**table.view(step["seat"]), "server_time": None} == {**before, "server_time": None}
        elif "move" in step:
            table.move(step["seat"], step["move"])
        check(table, step.get("expect", {}))
    check_by_replay(Match.objects.get(pk=table.id))
