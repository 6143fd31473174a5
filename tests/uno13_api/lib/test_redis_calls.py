import pytest

from tests.support.services import Redis, wait_until
from uno13_api.http.problems import Problem
from uno13_api.http.rates import spend
from uno13_api.lib import redis_calls


@pytest.fixture
def own_redis(settings):
    with Redis() as server:
        settings.REDIS_URL = server.url
        yield server


@pytest.mark.services
def test_a_frozen_redis_is_left_to_rest_and_then_used_again(own_redis, monkeypatch):
    monkeypatch.setattr(redis_calls, "REST_SECONDS", 1)
    own_redis.freeze()
    assert redis_calls.attempt(lambda connection: connection.ping()) is None
    assert redis_calls.attempt(lambda connection: "tried") is None
    own_redis.thaw()
    assert wait_until(lambda: redis_calls.attempt(lambda connection: connection.ping()))


@pytest.mark.services
def test_rates_are_counted_in_the_process_while_redis_is_down(own_redis, rate_limits):
    rate_limits(guests="1/hour")
    own_redis.kill()
    spend("guests", "somebody")
    with pytest.raises(Problem, match="rate_limited"):
        spend("guests", "somebody")
