from concurrent.futures import ThreadPoolExecutor

import pytest

from tests.support.api import guest
from uno13_api.http.problems import Problem
from uno13_api.http.rates import client_address, spend

pytestmark = pytest.mark.urls("tests.uno13_api.http.sample")


def test_past_a_rate_the_refusal_says_how_long_to_wait(client, rate_limits):
    rate_limits(guests="2/minute")
    replies = [client.post("/api/v1/limited") for _ in range(3)]
    assert [reply.status_code for reply in replies] == [204, 204, 429]
    assert replies[2].json()["code"] == "rate_limited"
    assert 1 <= int(replies[2]["Retry-After"]) <= 60
    assert client.post("/api/v1/limited", REMOTE_ADDR="192.0.2.9").status_code == 204


def test_nothing_is_limited_when_limits_are_off(client, rate_limits, settings):
    rate_limits(guests="1/minute")
    settings.UNO13_RATE_LIMITS = False
    assert {client.post("/api/v1/limited").status_code for _ in range(3)} == {204}


def test_simultaneous_uses_are_counted_exactly(rate_limits):
    rate_limits(guests="10/hour")

    def allowed(_):
        try:
            spend("guests", "one caller")
        except Problem:
            return False
        return True

    with ThreadPoolExecutor(8) as threads:
        assert sum(threads.map(allowed, range(80))) == 10


@pytest.mark.parametrize(
    ("proxies", "peer", "forwarded", "address"),
    [
        (0, "192.0.2.1", "198.51.100.7", "192.0.2.1"),
        (1, "192.0.2.1", "made-up, 198.51.100.7", "198.51.100.7"),
        (2, "192.0.2.1", "made-up, 198.51.100.7, 192.0.2.2", "198.51.100.7"),
        (2, "192.0.2.1", "198.51.100.7", "198.51.100.7"),
        (1, "192.0.2.1", "", "192.0.2.1"),
        (0, "2001:db8::1:2:3:4", "", "2001:db8::/64"),
        (0, "::ffff:192.0.2.1", "", "192.0.2.1"),
    ],
)
def test_a_caller_cannot_choose_its_own_address(rf, settings, proxies, peer, forwarded, address):
    settings.UNO13_PROXIES = proxies
    assert client_address(rf.get("/", REMOTE_ADDR=peer, HTTP_X_FORWARDED_FOR=forwarded)) == address


def test_a_view_that_names_no_rate_has_one(db, client, rate_limits):
    rate_limits(reads="2/minute", writes="1/minute", anonymous="1/minute")
    anna, bob = guest(), guest()
    assert [anna.call("GET", "/plain").status_code for _ in range(3)] == [204, 204, 429]
    assert [anna.call("POST", "/plain").status_code for _ in range(2)] == [204, 429]
    bob.get("/plain", 204)
    assert [client.post("/api/v1/echo", {}, "application/json").status_code for _ in range(2)] == [201, 429]


def test_a_list_weighs_by_its_limit(db, client, rate_limits):
    def allowed(limit):
        rate_limits(anonymous="210/minute")
        return sum(client.get(f"/api/v1/groups?limit={limit}").status_code == 200 for _ in range(12))

    assert [allowed(5), allowed(100), allowed(500)] == [12, 10, 2]
