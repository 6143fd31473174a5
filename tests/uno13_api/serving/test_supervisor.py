import os
import signal
import socket

import pytest

from tests.support.server import Site, site_on_services
from tests.support.services import family_of, wait_until
from tests.uno13_api.live import LiveMatch, begin_upload, page, read_reply


@pytest.fixture(params=[Site, pytest.param(site_on_services, marks=pytest.mark.services)], ids=["sqlite", "services"])
def site(request):
    with request.param() as site:
        yield site


def all_gone(pids):
    return not any(map(family_of, pids))


def refuses_connections(server):
    with socket.socket() as probe:
        return probe.connect_ex(("127.0.0.1", server.port)) != 0


def test_serve_plays_stops_on_ctrl_c_and_picks_up_where_it_was(site):
    server = site.start("serve")
    wait_until(lambda: f"{server.url}/api/docs" in server.log, what="the addresses")
    match = LiveMatch(server)
    match.play(server, 3)
    views, hurried = match.views(server), LiveMatch(server, clock={"turn_seconds": 2})
    hurried.wait_for_a_timeout(server)

    pids = server.pids()
    server.signal_group(signal.SIGINT)
    assert server.popen.wait(60) == 0
    assert all_gone(pids)
    assert "Traceback" not in server.log
    assert [line for line in server.log_lines() if line["level"] == "error"] == []
    assert not any(token in server.log for token in match.tokens)

    server.start()
    assert match.views(server) == views

    pids = server.pids()
    server.popen.kill()  # the supervisor alone
    wait_until(lambda: all_gone(pids), what="the orphans to go")


def test_sigterm_lets_a_request_in_hand_finish():
    with Site() as site:
        server = site.start("serve")
        upload = begin_upload(server, "Content-Length: 2")
        page(server, "/healthz")  # by its reply, the server has begun on the upload
        server.popen.terminate()
        wait_until(lambda: refuses_connections(server))
        upload.sendall(b"{}")
        assert read_reply(upload)[0] == 201
        assert server.popen.wait(60) == 0


def test_when_one_process_dies_the_rest_stop_and_serve_fails():
    with Site() as site:
        server = site.start("serve")
        pids = server.pids()
        os.kill(pids[1], signal.SIGKILL)
        assert server.popen.wait(60) == 1
        wait_until(lambda: all_gone(pids), what="the orphans to go")
