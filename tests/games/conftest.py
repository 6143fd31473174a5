from datetime import UTC, datetime, timedelta

import pytest
from django.utils import timezone

from games.actions import sweep


class Time:
    """The server's clock, standing still until a test moves it."""

    def __init__(self):
        self.now = datetime(2027, 1, 11, 12, tzinfo=UTC)

    def passes(self, **span):
        self.now += timedelta(**span)

    def passes_and_sweeps(self, **span):
        self.passes(**span)
        return sweep.sweep()

    def later(self, **span):
        return (self.now + timedelta(**span)).isoformat().replace("+00:00", "Z")


@pytest.fixture
def time(monkeypatch):
    time = Time()
    monkeypatch.setattr(timezone, "now", lambda: time.now)
    return time
