import errno
import os
import signal
import sys
from pathlib import Path

import pytest

from tests.support.server import site_on_services
from tests.support.services import wait_until
from uno13_api.serving import cores


@pytest.fixture
def two_cores():
    allowed = os.sched_getaffinity(0) if sys.platform == "linux" else set()
    if len(allowed) < 2:
        pytest.skip("needs Linux and two cores")
    two = sorted(allowed)[:2]
    os.sched_setaffinity(0, two)
    yield two
    os.sched_setaffinity(0, allowed)


def pinned(server):
    """{core: pid} of the processes whose threads all keep to that core."""
    found = {}
    for pid in server.pids():
        used = {core for task in Path(f"/proc/{pid}/task").iterdir() for core in os.sched_getaffinity(int(task.name))}
        if len(used) == 1:
            found[used.pop()] = pid
    return found


@pytest.mark.services
def test_each_worker_keeps_to_a_core_and_its_replacement_takes_the_same(two_cores):
    with site_on_services(UNO13_WEB_WORKERS="2") as site:
        server = site.start("web")
        wait_until(lambda: sorted(pinned(server)) == two_cores, ignoring=[OSError])
        assert {os.sched_getscheduler(pid) for pid in pinned(server).values()} == {os.SCHED_BATCH}
        killed = pinned(server)[two_cores[1]]
        os.kill(killed, signal.SIGKILL)
        wait_until(lambda: pinned(server).get(two_cores[1], killed) != killed, ignoring=[OSError])


def test_a_sandbox_that_knows_no_batch_policy_stops_no_worker(two_cores, settings, monkeypatch):
    def refuse(*policy):
        raise OSError(errno.EINVAL, "Invalid argument")

    settings.UNO13_WEB_WORKERS = 2
    monkeypatch.setattr(os, "sched_setscheduler", refuse)
    monkeypatch.setattr(cores, "_claim", lambda core: True)
    cores.keep_to_one()
    assert os.sched_getaffinity(0) == {two_cores[0]}


@pytest.mark.services
def test_fewer_workers_than_cores_are_left_free(two_cores):
    with site_on_services(UNO13_WEB_WORKERS="1") as site:
        assert pinned(site.start("web")) == {}
