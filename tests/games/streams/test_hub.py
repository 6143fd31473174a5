"""What a real server does for its streams unprompted: checks, heartbeats, dropping, and shutting down."""

import re
import socket
import urllib.request

import pytest

from tests.games.streams.sites import change_luck, migrated, site_in_this_mode
from tests.support.api import started
from tests.support.services import free_port, wait_until
from tests.support.streams import Remote

METRICS_TOKEN = "counting streams"
EAGER = {"UNO13_STREAM_CHECK_SECONDS": "1", "UNO13_STREAM_HEARTBEAT_SECONDS": "1"}


@pytest.fixture(scope="module")
def site():
    with site_in_this_mode(**EAGER, UNO13_METRICS_TOKEN=METRICS_TOKEN) as site:
        yield migrated(site)


def start(site, **settings):
    return site.start("web" if site.env["REDIS_URL"] else "serve", **settings)


@pytest.fixture(scope="module")
def server(site):
    return start(site)


@pytest.fixture(scope="module")
def mute(site):
    """A second server on the same database, whose hints reach nobody."""
    return start(site, REDIS_URL=site.env["REDIS_URL"] and f"redis://127.0.0.1:{free_port()}/0")


def open_streams(server):
    request = urllib.request.Request(f"{server.url}/metrics", headers={"Authorization": f"Bearer {METRICS_TOKEN}"})
    with urllib.request.build_opener(urllib.request.ProxyHandler({})).open(request) as reply:
        return float(re.search(r"^uno13_streams (\S+)", reply.read().decode(), re.MULTILINE)[1])


def test_a_held_stream_keeps_a_live_seek_alive(server):
    anna = Remote.guest(server)
    made = anna.post("/seeks", {"size": 10, "pace": "live"}, 201)
    with anna.stream("/me/stream"):  # the download shows the seek without polling it
        wait_until(lambda: anna.get("/me/data")["seeks"][0]["expires_at"] > made["expires_at"])


def test_an_idle_stream_gets_heartbeats_and_is_counted_until_its_reader_leaves(server):
    wait_until(lambda: open_streams(server) == 0)
    with Remote.guest(server).stream("/me/stream") as stream:
        assert 1000 <= int(stream.block()["retry"]) <= 3000
        assert stream.block() == {"": "heartbeat"}
        assert open_streams(server) == 1
    wait_until(lambda: open_streams(server) == 0)


def test_a_stream_catches_up_without_hints(server, mute):
    anna = Remote.guest(mute)
    match_id = anna.create()["id"]
    with anna.at(server).stream(f"/matches/{match_id}/stream?after=0") as stream:
        last = change_luck(anna, match_id, 5)
        assert stream.entries_until(last) == anna.log(match_id)


def test_streams_that_a_restored_database_has_fallen_behind_are_ended(server):
    anna = Remote.guest(server)
    match_id = anna.create()["id"]
    change_luck(anna, match_id, 2)
    with anna.stream(f"/matches/{match_id}/stream") as one, anna.stream("/me/stream") as mine:
        assert one.event().id == mine.event().data["version"] == 3
        server.site.run("shell", "--command", f"Match.objects.filter(id='{match_id}').update(version=1)")
        assert (one.event(), mine.event()) == (None, None)


def test_my_stream_tells_of_new_ended_and_left_matches_without_hints(server, mute):
    anna, boris = Remote.guest(mute), Remote.guest(mute)
    table, declined = started(anna, boris), boris.create(invite=[anna.id])["id"]
    with anna.at(server).stream("/me/stream") as stream:
        assert {stream.event().data["id"] for _ in range(2)} == {table.id, declined}
        table.move(1, "resign")
        anna.post(f"/matches/{declined}/leave", expect=204)
        new = anna.create()["id"]
        told = [stream.event().data for _ in range(3)]
        assert [stream.block() for _ in range(2)] == [{"": "heartbeat"}] * 2  # and of nothing twice
    assert {each["id"]: (each["status"], each["member"]) for each in told} == {
        table.id: ("finished", True),
        declined: ("waiting", False),
        new: ("waiting", True),
    }


def test_a_revoked_token_closes_its_streams_and_ends_its_tickets_but_no_others(server):
    account = {"username": "anna", "password": "four red sevens"}
    phone = Remote(server, Remote(server).post("/players", account, 201)["token"])
    laptop = Remote(server, Remote(server).post("/tokens", account, 201)["token"])
    match_id, ticket = phone.create()["id"], phone.post("/stream-tickets", expect=201)["ticket"]
    path = f"/matches/{match_id}/stream"
    browser = Remote(server)
    with phone.stream(path) as one, browser.stream(f"/me/stream?ticket={ticket}") as two, laptop.stream(path) as kept:
        assert all(stream.event() for stream in (one, two, kept))
        phone.delete("/tokens/current")
        assert (one.event(), two.event()) == (None, None)
        assert change_luck(laptop, match_id) == kept.event().id
    assert Remote(server).get(f"{path}?ticket={ticket}", 401)["code"] == "unauthenticated"


def test_suspension_and_the_deletion_of_a_match_close_streams(site, server):
    made = Remote(server).post("/sandbox/matches", {"hands": [["red-1"], ["red-2"]], "top": "red-5"}, 201)
    seated, suspended = Remote(server, made["tokens"][0]), Remote.guest(server)
    with (
        seated.stream(f"/matches/{made['match_id']}/stream") as match_stream,
        seated.stream("/me/stream") as own,
        suspended.stream("/me/stream") as other,
    ):
        assert match_stream.event()
        assert own.event().data["member"]
        script = f"Match.objects.filter(id='{made['match_id']}').delete()\n"
        script += f"Player.objects.filter(id='{suspended.id}').update(suspended=True)"
        site.run("shell", "-c", script)
        assert (match_stream.event(), other.event()) == (None, None)
        assert not own.event().data["member"]
    assert suspended.get("/me/stream", 403)["code"] == "suspended"


def test_a_reader_that_stops_reading_is_dropped_and_holds_up_nobody(server):
    anna = Remote.guest(server)
    match_id = anna.create(size=10, bots=["easy"] * 8)["id"]
    path = f"/matches/{match_id}/stream?after=0"
    wait_until(lambda: open_streams(server) == 0)
    with socket.socket() as slow, anna.stream(path) as healthy:
        # Small buffers at both ends, so that a few hundred updates fill them.
        slow.setsockopt(socket.SOL_SOCKET, socket.SO_RCVBUF, 1024)
        slow.setsockopt(socket.IPPROTO_TCP, socket.TCP_MAXSEG, 536)
        slow.settimeout(40)
        slow.connect(("127.0.0.1", server.port))
        slow.sendall(f"GET /api/v1{path} HTTP/1.1\r\nHost: here\r\nAuthorization: Bearer {anna.token}\r\n\r\n".encode())

        def dropped():
            healthy.entries_until(change_luck(anna, match_id, 20))
            return "slow reader dropped" in server.log

        wait_until(dropped, seconds=120)
        assert open_streams(server) == 1
        received = b""
        while not received.endswith(b"\r\n0\r\n\r\n") and (chunk := slow.recv(65536)):
            received += chunk
        assert int(re.findall(rb"\nid: (\d+)", received)[-1]) < anna.view(match_id)["version"]


def test_a_full_process_refuses_more_streams_and_a_stopping_one_ends_them_cleanly(site):
    small = start(site, UNO13_MAX_STREAMS="2")
    anna = Remote.guest(small)
    with anna.stream("/me/stream") as one, anna.stream("/me/stream") as two:
        with anna.call("GET", "/me/stream") as refused:
            assert (refused.status, refused.headers["Retry-After"]) == (503, "5")
        anna.get("/me")
        assert small.stop() == 0
        assert all(stream.rest().endswith(b"\n\n") for stream in (one, two))
    assert [line for line in small.log_lines() if line["level"] == "error"] == []
