import json
from collections import Counter
from pathlib import Path

import msgspec
import pytest

from games import engine
from games.engine import Malformed, Position, Refusal, SeatMove
from tests.games.engine.tables import SEED

SCENARIOS = json.loads((Path(__file__).parents[2] / "scenarios.json").read_text())


@pytest.mark.parametrize("case", SCENARIOS, ids=lambda case: case["name"])
def test_the_scenario_holds(case):
    position = case["position"]
    rules = engine.resolve_rules(position.get("preset", "uno13"), position.get("rules", {}))
    state, _ = engine.from_position(rules, SEED, msgspec.convert(position, Position))
    for step in case["steps"]:
        if "refused" in step:
            with pytest.raises((Malformed, Refusal)) as refused:
                engine.apply(state, step["seat"], SeatMove(**step["move"]))
            assert getattr(refused.value, "code", "invalid") == step["refused"]
        elif "move" in step:
            state, _ = engine.apply(state, step["seat"], SeatMove(**step["move"]))
        elif "timeout" in step:
            state, _ = engine.apply(state, state.turn, SeatMove("timeout"))
        assert_holds(state, dict(step.get("expect", {})))


def assert_holds(state, expected):
    for seat, hand in expected.pop("hands", {}).items():
        assert sorted(state.hands[int(seat)]) == sorted(hand)
    for seat, moves in expected.pop("legal", {}).items():
        assert Counter(engine.legal_moves(state, int(seat))) == Counter(SeatMove(**move) for move in moves)
    table = msgspec.structs.asdict(engine.seat_view(state, None)) | {"result": state.result}
    assert {field: json.loads(msgspec.json.encode(table[field])) for field in expected} == expected
