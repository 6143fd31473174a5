"""Schemathesis against every operation, signed in and on live matches.

It calls Django in this process, where nothing delivers notices, so no generated address is ever contacted.
For a longer hunt: FUZZ_CASES=300 FUZZ_SEED=2 pytest tests/schema/test_fuzzing.py
"""

import json
import os
import random
import socket
from types import SimpleNamespace

import hypothesis
import pytest
import schemathesis
from django.core import signals
from schemathesis.checks import not_a_server_error
from schemathesis.core.failures import FailureGroup
from schemathesis.specs.openapi import checks

from games.actions import lobby
from games.api import profiles
from players.accounts import providers
from tests.schema.served import COPY, operations, served
from tests.schema.world import World
from tests.support.provider import running_provider
from uno13_api.wsgi import application

CASES = int(
    os.environ.get("FUZZ_CASES", "8")
)  # for each operation: so many that fit the schema, and so many that don't
SEED = int(os.environ.get("FUZZ_SEED", "13"))
CHECKS = [
    not_a_server_error,
    checks.status_code_conformance,
    checks.content_type_conformance,
    checks.response_headers_conformance,
    checks.response_schema_conformance,
]
# Streams never end. tests/games/streams/ checks their events and refusals against the schema.
OPERATIONS = {
    each["operationId"]: key
    for key, each in operations(json.loads(COPY.read_bytes())).items()
    if not key[1].endswith("/stream")
}


@pytest.fixture(scope="module")
def api():
    schema = schemathesis.openapi.from_dict(served())
    schema.app = application
    schema.config.generation.update(with_security_parameters=False)
    return schema


@pytest.fixture(autouse=True)
def _no_way_out(db, monkeypatch):
    def refuse(*arguments, **options):
        pytest.fail("A request made the server look up a name or open a connection.")

    monkeypatch.setattr(socket, "getaddrinfo", refuse)
    monkeypatch.setattr(socket.socket, "connect", refuse)


@pytest.fixture(scope="module")
def provider():
    """Its description and key are read while connections are still allowed."""
    with running_provider() as running:
        real = providers.Provider("club", **running.setting())
        running.description, running.key = real._description(), real.signing_key(None)
    return running


@pytest.fixture
def world(db, monkeypatch, settings, provider):
    def unreachable(*arguments, **options):
        raise providers.Unreachable

    settings.UNO13_OIDC_PROVIDERS = {"club": provider.setting()}
    monkeypatch.setattr(providers.Provider, "_description", lambda self: provider.description)
    monkeypatch.setattr(providers.Provider, "signing_key", lambda self, key_id: provider.key)
    monkeypatch.setattr(providers.Provider, "post", unreachable)
    chance = random.Random(SEED)
    seeded = SimpleNamespace(choice=chance.choice, token_hex=lambda size: chance.randbytes(size).hex())
    monkeypatch.setattr(lobby, "secrets", seeded)
    # As Django's own test client does: the test's transaction must outlive each request.
    for signal in (signals.request_started, signals.request_finished):
        monkeypatch.setattr(signal, "send", lambda sender, **facts: [])
    return World(chance, provider)


def generated(operation, mode, count):
    cases = []

    @hypothesis.seed(SEED)
    @hypothesis.settings(max_examples=count, phases=["generate"], suppress_health_check=list(hypothesis.HealthCheck))
    @hypothesis.given(operation.as_strategy(generation_mode=mode))
    def collect(case):
        cases.append(case)

    collect()
    return cases


def call(case, caller):
    plain = {"Accept-Encoding": "identity"}  # its WSGI client asks for gzip, and can't read it
    response = case.call(headers=plain | ({"Authorization": f"Bearer {caller.token}"} if caller else {}))
    case.validate_response(response, checks=CHECKS)
    return response.status_code


def call_so_as_to_succeed(operation, operation_id, world):
    caller, parameters = world.target(operation_id)
    content = operation.definition.raw.get("requestBody", {}).get("content", {}).get("application/json")
    body = content and (world.body(operation_id, caller) or next(iter(content["examples"].values()))["value"])
    with_body = {"body": body, "media_type": "application/json"} if content else {}
    query = {"query": {"q": "anna"}} if operation_id == "searchPlayers" else {}
    return call(operation.Case(path_parameters=parameters, **with_body, **query), caller)


@pytest.mark.parametrize("operation_id", OPERATIONS)
def test_no_request_gets_a_500_or_a_reply_that_departs_from_the_schema(api, world, operation_id):
    method, path = OPERATIONS[operation_id]
    operation = api[path][method]
    can_misfit = "_id}" in path or operation.body or operation.query
    count = CASES * (4 if operation_id in ("makeMove", "createMatch") else 1)
    cases = generated(operation, schemathesis.GenerationMode.POSITIVE, count)
    cases += generated(operation, schemathesis.GenerationMode.NEGATIVE, count) if can_misfit else []

    assert call_so_as_to_succeed(operation, operation_id, world) < 300
    if operation_id == "resetPassword":
        del world.anna  # signed out by now
    for number, case in enumerate(cases):
        caller, parameters = world.target(operation_id)
        if number % 4 != 3:
            case.path_parameters = {name: parameters[name] for name in case.path_parameters or ()}
        call(case, caller)
        if operation_id == "makeMove":
            assert call_so_as_to_succeed(operation, operation_id, world) == 201
    call(cases[0], None)


@pytest.mark.parametrize("fault", [lambda player: 1 / 0, lambda player: profiles.Stats("many", 0, 0, 0)])
def test_a_planted_fault_is_found(api, world, monkeypatch, fault):
    monkeypatch.setattr(profiles, "stats_of", fault)
    with pytest.raises(FailureGroup):
        call_so_as_to_succeed(api["/api/v1/players/{name}"]["GET"], "getPlayer", world)
