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


def test_without_redis_listeners_in_the_process_hear_and_a_failing_one_harms_nobody(settings, monkeypatch):
    settings.REDIS_URL = None
    heard = []
    monkeypatch.setattr(redis_calls, "local_listeners", [lambda *hint: 1 / 0, lambda *hint: heard.append(hint)])
    redis_calls.publish("matches", b"7")
    assert heard == [("matches", b"7")]


@pytest.mark.services
def test_a_hint_reaches_a_subscriber(own_redis):
    with own_redis.client().pubsub() as subscription:
        subscription.subscribe(redis_calls.redis_channel("matches"))
        assert subscription.get_message(timeout=30)["type"] == "subscribe"
        redis_calls.publish("matches", b"7")
        assert subscription.get_message(timeout=30)["data"] == b"7"


@pytest.mark.services
def test_the_first_hint_after_a_restart_of_redis_is_not_lost(own_redis):
    redis_calls.publish("matches", b"7")
    own_redis.kill()
    own_redis.start()
    with own_redis.client().pubsub() as subscription:
        subscription.subscribe(redis_calls.redis_channel("matches"))
        assert subscription.get_message(timeout=30)["type"] == "subscribe"
        redis_calls.publish("matches", b"8")
        assert subscription.get_message(timeout=30)["data"] == b"8"


@pytest.mark.services
def test_a_frozen_redis_is_left_to_rest_and_then_used_again(own_redis, monkeypatch):
    monkeypatch.setattr(redis_calls, "REST_SECONDS", 1)
    own_redis.freeze()
    assert redis_calls.attempt(lambda connection: connection.ping()) is None
    assert redis_calls.attempt(lambda connection: "tried") is None
    own_redis.thaw()
    assert wait_until(lambda: redis_calls.attempt(lambda connection: connection.ping()))


@pytest.mark.services
def test_a_redis_that_leaves_a_hint_unanswered_is_left_to_rest(own_redis):
    redis_calls.publish("matches", b"7")
    own_redis.freeze()
    for payload in (b"8", b"9"):
        redis_calls.publish("matches", payload)
    assert redis_calls.attempt(lambda connection: "tried") is None


@pytest.mark.services
def test_rates_are_counted_in_the_process_while_redis_is_down(own_redis, rate_limits):
    rate_limits(guests="1/hour")
    own_redis.kill()
    spend("guests", "somebody")
    with pytest.raises(Problem, match="rate_limited"):
        spend("guests", "somebody")
