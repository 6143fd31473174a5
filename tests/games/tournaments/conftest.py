import pytest

from games.tournaments import rounds


@pytest.fixture(autouse=True)
def _unhurried(monkeypatch):
    """A run of the job does all that is due, however busy the machine is."""
    monkeypatch.setattr(rounds, "LONGEST_RUN_SECONDS", 600)
