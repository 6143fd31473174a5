import json
from copy import deepcopy

import pytest

from tests.schema.breaking import breaking_changes
from tests.schema.served import COPY, served

MOVES = "/api/v1/matches/{match_id}/moves"


@pytest.fixture(scope="module")
def committed():
    return json.loads(COPY.read_bytes())


def test_nothing_breaks_a_client_of_the_committed_schema(committed):
    assert breaking_changes(committed, served()) == []


def test_the_committed_schema_is_up_to_date(committed):
    same = committed == served()  # pytest would take minutes to explain the difference
    assert same, "Run `.venv/bin/python -m tests.schema`, and commit docs/openapi.json."


def after(committed, edit):
    changed = deepcopy(committed)
    edit(changed["components"]["schemas"], changed["paths"])
    return breaking_changes(committed, changed)


@pytest.mark.parametrize(
    ("edit", "told"),
    [
        (lambda types, paths: paths.pop(MOVES), "moves: is gone"),
        (lambda types, paths: paths[MOVES]["post"].update(operationId="move"), "another operation id"),
        (lambda types, paths: paths[MOVES]["post"]["responses"].pop("201"), "no longer answers 201"),
        (lambda types, paths: paths[MOVES]["get"]["parameters"].pop(), "request.limit is gone"),
        (lambda types, paths: paths[MOVES]["get"]["parameters"][1].update(required=True), "after is now required"),
        (lambda types, paths: paths["/api/v1/presets"]["get"].update(security=[{"token": []}]), "credentials"),
        (lambda types, paths: types["SeatInfo"]["properties"].pop("score"), "seats.items.score is gone"),
        (lambda types, paths: types["SeatInfo"]["required"].remove("score"), "score may now be missing"),
        (lambda types, paths: types["PartijaView"]["properties"]["dealer"].update(type="string"), "now be string"),
        (lambda types, paths: types["Stats"]["properties"]["wins"].update(type=["integer", "null"]), "now be null"),
        (lambda types, paths: types["MatchSummary"]["properties"].pop("your_turn"), "your_turn is gone"),
        (lambda types, paths: types["DrewEvent"]["properties"].pop("cards"), "<drew>.cards is gone"),
        (lambda types, paths: types["Event"]["discriminator"]["mapping"].pop("drew"), "no longer be drew"),
        (lambda types, paths: types["Preset"]["enum"].remove("party"), "no longer be party"),
        (lambda types, paths: types["PlayMove"]["required"].append("version"), "<play>.version is now required"),
        (lambda types, paths: types["SignUpRequest"]["properties"]["password"].update(minLength=12), "minLength"),
        (lambda types, paths: types["SignUpRequest"]["properties"]["email"].update(type="string"), "no longer be null"),
    ],
)
def test_a_breaking_change_is_named(committed, edit, told):
    assert any(told in each for each in after(committed, edit))


def test_additions_break_nothing(committed):
    def add(types, paths):
        paths["/api/v1/new"] = paths[MOVES]
        types["Preset"]["enum"].append("blitz")
        types["Event"]["discriminator"]["mapping"]["waved"] = "#/components/schemas/PassedEvent"
        types["SeatInfo"]["properties"]["mood"] = {"type": "string"}
        types["SeatInfo"]["required"].append("mood")
        types["SignUpRequest"]["properties"]["referrer"] = {"type": "string"}
        types["SignUpRequest"]["properties"]["password"]["maxLength"] = 1000

    assert after(committed, add) == []
