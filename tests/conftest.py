import os
import uuid
from functools import cache

import pytest
import redis
from django.conf import settings as django_settings
from hypothesis import HealthCheck
from hypothesis import settings as hypothesis_settings

from uno13_api.lib import redis_calls

hypothesis_settings.register_profile(
    "seeded", derandomize=True, deadline=None, database=None, suppress_health_check=[HealthCheck.too_slow]
)
hypothesis_settings.load_profile("seeded")


def pytest_collection_modifyitems(items):
    if django_settings.REDIS_URL is None:
        skip = pytest.mark.skip(reason="needs PostgreSQL and Redis: set DATABASE_URL and REDIS_URL")
        for item in items:
            if item.get_closest_marker("services"):
                item.add_marker(skip)


@pytest.hookimpl(wrapper=True)
def pytest_runtest_makereport():
    return _failed_if_skipped((yield))


@pytest.hookimpl(wrapper=True)
def pytest_make_collect_report():
    return _failed_if_skipped((yield))


def _failed_if_skipped(report):
    if os.environ.get("UNO13_NO_SKIPS") == "1" and report.skipped and not hasattr(report, "wasxfail"):
        report.outcome = "failed"
        report.longrepr = f"UNO13_NO_SKIPS is set, and this was skipped: {report.longrepr[-1]}"
    return report


@pytest.fixture
def rate_limits(settings, monkeypatch):
    """Turns rate limits on, with counters of this test's own: `rate_limits(moves="2/minute")`."""
    # A busy machine must not look like an outage of Redis, which would move the count to another counter.
    monkeypatch.setattr(redis_calls, "client", cache(redis.Redis.from_url))
    monkeypatch.setattr(redis_calls, "_resting_until", {})

    def turn_on(**rates):
        settings.UNO13_RATE_LIMITS = True
        settings.UNO13_RATES = {**settings.UNO13_RATES, **rates}
        settings.UNO13_REDIS_PREFIX = f"uno13:{uuid.uuid4().hex}:"

    return turn_on
