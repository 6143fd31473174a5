"""Two web processes on a PostgreSQL and a Redis that the tests may kill."""

from concurrent.futures import ThreadPoolExecutor

import pytest

from tests.support.server import Site
from tests.support.services import Postgres, Redis
from tests.uno13_api.live import ACCOUNT, METRICS_TOKEN, LiveMatch, call, metric, page, request

pytestmark = pytest.mark.services


@pytest.fixture(scope="module")
def postgres():
    with Postgres(fsync="off") as server:
        yield server


@pytest.fixture(scope="module")
def webs(postgres):
    settings = {
        "UNO13_METRICS_TOKEN": METRICS_TOKEN,
        "UNO13_RATE_LIMITS": "on",
        "UNO13_RATES": "signin_account=5/hour",
    }
    with Redis() as redis, Site(postgres.url, redis.url, **settings) as site:
        site.run("migrate")
        yield [site.start("web"), site.start("web")]


def test_rates_are_counted_across_processes_and_the_admin(webs):
    def attempt(number):
        return call(webs[number % 2], "POST", "/tokens", ACCOUNT).status_code

    with ThreadPoolExecutor(2) as threads:
        assert sorted(threads.map(attempt, range(12))) == [403] * 5 + [429] * 7
    assert request("POST", f"{webs[0].url}/admin/login/", data=ACCOUNT).status_code == 429


def test_metrics_add_up_across_processes_and_outlive_them(webs):
    first, second = webs
    before = metric(first, "uno13_moves_total", by="player")
    match = LiveMatch(first)
    match.play(first, 2)
    match.play(second, 3)
    second.kill()
    second.start()
    for web in webs:
        assert metric(web, "uno13_moves_total", by="player") - before == 5
    assert metric(first, "uno13_request_seconds_count", route="/api/v1/matches/<uuid:match_id>/moves") >= 5


def test_without_postgres_the_reply_is_503_and_the_service_recovers_unaided(webs, postgres):
    web = webs[0]
    match = LiveMatch(web)
    views = match.views(web)

    postgres.kill()
    for response in (
        call(web, "GET", match.path, token=match.tokens[0]),
        call(web, "POST", f"{match.path}/moves", {"type": "draw"}, token=match.tokens[0]),
        call(web, "POST", "/players", ACCOUNT),
        request("GET", f"{web.url}/admin/", headers={"Cookie": "sessionid=0123456789abcdef"}),
    ):
        assert (response.status_code, response.json()["code"]) == (503, "unavailable")
        assert response.headers["Retry-After"]
    assert page(web, "/readyz").json()["checks"]["database"] == "down"
    assert page(web, "/healthz").status_code == 200
    assert metric(web, "uno13_database_up") == 0

    postgres.start()
    assert match.views(web) == views
    assert metric(web, "uno13_database_up") == 1


def test_a_restart_of_postgres_between_requests_fails_none(webs, postgres):
    match = LiveMatch(webs[0])
    postgres.stop()
    postgres.start()
    match.play(webs[0], 3)
