"""What holds for every route of the API."""

import io
import json
import re
import uuid

import pytest

from games.streams import requests
from tests.schema.served import operations, served
from tests.schema.test_schema import handlers
from tests.support.api import Caller, guest, sandbox
from uno13_api import wsgi
from uno13_api.http import rates
from uno13_api.http.problems import Problem

pytestmark = pytest.mark.django_db

OPEN = {
    *("GET /sign-in-providers", "POST /oidc-redirects", "POST /tokens/oidc", "GET /sign-up-policy"),
    "GET /contact",
    "POST /pace-estimates",
    *("POST /players", "POST /guests", "POST /tokens", "GET /push-key", "GET /presets", "GET /join/{code}"),
    *(
        "POST /email-confirmations",
        "POST /password-resets",
        "POST /password-resets/check",
        "POST /password-resets/confirm",
    ),
    *("POST /sandbox/matches", "GET /sandbox/scenarios", "POST /sandbox/matches/{match_id}/advance"),
}


def calls():
    """Each route's name, its method, and a path that reaches it."""
    for method, pattern, _ in handlers():
        pattern = pattern.removeprefix("/api/v1")
        yield f"{method} {pattern}", method, re.sub(r"{\w+}", str(uuid.uuid4()), pattern.replace("{number}", "1"))


def test_only_the_routes_listed_here_answer_without_a_token():
    assert {name for name, method, path in calls() if Caller().call(method, path).status_code != 401} == OPEN
    described = {
        f"{method} {path[7:]}" for (method, path), each in operations(served()).items() if not each["security"]
    }
    assert described == OPEN


def test_every_route_has_a_rate(rate_limits, settings):
    rate_limits(**dict.fromkeys(settings.UNO13_RATES, "1/hour"))
    anna = guest()
    for name in settings.UNO13_RATES:
        rates.spend(name, anna.id)
        rates.spend(name, "127.0.0.1")
    assert [name for name, method, path in calls() if anna.call(method, path).status_code != 429] == []


def test_so_has_the_opening_of_a_stream(rate_limits):
    rate_limits(streams="1/hour")
    scope = {"headers": [(b"authorization", f"Bearer {guest().token}".encode())], "query_string": b""}
    requests.identify(scope)
    with pytest.raises(Problem, match="rate_limited"):
        requests.identify(scope)


def test_a_move_is_counted_once(rate_limits, monkeypatch):
    table, counted, hit = sandbox("red-1 red-2", "blue-1 blue-2"), [], rates._hit
    rate_limits()
    monkeypatch.setattr(rates, "_hit", lambda *arguments: counted.append(arguments[2]) or hit(*arguments))
    table.move(0, "draw")
    assert [counter.split(":")[-2] for counter in counted] == ["moves"]


@pytest.mark.django_db(transaction=True)
def test_a_body_too_large_is_refused_in_the_profiles_language(rf):
    anna = guest()
    anna.patch("/me", {"language": "lv"})

    def refusal(**headers):
        environ = rf.post("/api/v1/matches", b"{}".ljust(70_000), "application/json", headers=headers).environ
        return json.loads(wsgi.application({**environ, "wsgi.input": io.BytesIO()}, lambda *started: None)[0])

    assert refusal(authorization=f"Bearer {anna.token}") == refusal(accept_language="lv") != refusal()
    assert refusal()["code"] == "too_large"
