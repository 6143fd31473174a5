"""A real server is stopped in mid-turn. Its records are made older meanwhile, to spare the test half a minute."""

from contextlib import ExitStack

import pytest

from tests.faults.stored import Database
from tests.processes.conftest import Served
from tests.support.services import wait_until

STOPPED_FOR_A_MINUTE = """
from datetime import timedelta
from games.models import Match, Pulse
minute = timedelta(minutes=1)
assert Pulse.objects.count() == 2
for pulse in Pulse.objects.all():
    pulse.at -= minute
    pulse.save()
match = Match.objects.get()
for row, name in [(match, "deadline"), (match, "due_at"), (match, "started_at"), (match.table.turn, "since")]:
    setattr(row, name, getattr(row, name) - minute)
match.save()
"""


@pytest.mark.parametrize("mode", ["sqlite", pytest.param("postgres", marks=pytest.mark.services)])
def test_a_stop_longer_than_the_turn_costs_no_turn(mode):
    with ExitStack() as stack:
        served = Served(stack, mode)
        anna, janis = served.players
        path, view = anna.start_match(janis, clock={"turn_seconds": 40})
        wait_until(lambda: Database(served.site).count("games_pulse") == 2, what="both pulses")
        served.server.kill()
        served.site.run("shell", "--command", STOPPED_FOR_A_MINUTE)
        served.server.start()

        log = wait_until(lambda: anna.get(f"{path}/moves?after={view['version']}")["results"], what="an entry")
        assert log[0]["type"] == "outage"
        assert log[0]["events"][0]["seconds"] >= 55
