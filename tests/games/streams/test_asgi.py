"""Streams from a real server. Its checks are set so far apart that only hints can bring the news."""

import pytest

from tests.games.streams.sites import change_luck, migrated, site_in_this_mode
from tests.schema.served import departures, resolved, served
from tests.support.api import started
from tests.support.services import wait_until
from tests.support.streams import Remote

ORIGIN = "http://localhost:5173"
MATCH_STREAM = "/matches/{match_id}/stream"
NOWHERE = "00000000-0000-4000-8000-000000000000"


@pytest.fixture(scope="module")
def server():
    with site_in_this_mode(UNO13_STREAM_CHECK_SECONDS="3600", UNO13_STREAMS_PER_PLAYER="4") as site:
        yield migrated(site).start("web" if site.env["REDIS_URL"] else "serve", UNO13_LOG_LEVEL="debug")


@pytest.fixture
def anna(server):
    return Remote.guest(server)


@pytest.fixture
def boris(server):
    return Remote.guest(server)


def timeless(view):
    return view | {"server_time": None}


def ticket_of(caller):
    return caller.post("/stream-tickets", expect=201)["ticket"]


def assert_described(value, path, status=200):
    """As the schema says of an event's data, or of a refusal."""
    response = resolved(served(), served()["paths"][f"/api/v1{path}"]["get"]["responses"][str(status)])
    (content,) = response["content"].values()
    assert departures(value, content.get("x-event-data", content["schema"])) == []


def test_the_first_update_comes_at_once_with_no_entries(anna, boris):
    table = started(anna, boris)
    with anna.stream(f"/matches/{table.id}/stream/") as stream:
        name, version, update = stream.event()
    assert stream.headers["Content-Type"] == "text/event-stream"
    assert (name, version, update["moves"]) == ("update", table.view()["version"], [])
    assert timeless(update["match"]) == timeless(table.view())


def test_every_viewer_gets_exactly_their_own_log_and_view(server, anna, boris):
    table = started(anna, boris, visibility="public", bots=["normal"], rules={"max_partijas": 1})
    viewers = [anna, boris, Remote.guest(server), Remote.guest(server)]
    streams = [viewer.stream(f"/matches/{table.id}/stream?after=0") for viewer in viewers]
    last = table.play_on(25)["version"]
    for viewer, stream in zip(viewers, streams, strict=True):
        with stream:
            events = [stream.event()]
            while events[-1].id < last:
                events.append(stream.event())
        assert [entry for event in events for entry in event.data["moves"]] == viewer.log(table.id)
        assert_described(events[-1].data, MATCH_STREAM)
        assert all(event.id == event.data["moves"][-1]["version"] for event in events)
        assert timeless(events[-1].data["match"]) == timeless(viewer.view(table.id))


def test_last_event_id_goes_before_after(anna):
    match_id = anna.create()["id"]
    change_luck(anna, match_id, 4)
    with anna.stream(f"/matches/{match_id}/stream?after=1", Last_Event_ID=3) as stream:
        assert [entry["version"] for entry in stream.event().data["moves"]] == [4, 5]


def test_a_client_from_the_future_is_brought_back_and_misses_nothing(anna):
    match_id = anna.create()["id"]
    with anna.stream(f"/matches/{match_id}/stream", Last_Event_ID=999) as stream:
        first = stream.event()
        assert (first.id, first.data["reset"]) == (1, True)
        change_luck(anna, match_id)
        second = stream.event().data
        assert ([entry["version"] for entry in second["moves"]], second["reset"]) == ([2], False)
    with anna.stream(f"/matches/{match_id}/stream?after=2") as stream:
        assert stream.event().data["reset"] is False


def test_a_long_backlog_comes_in_several_events(anna):
    match_id = anna.create()["id"]
    last = change_luck(anna, match_id, 210)
    with anna.stream(f"/matches/{match_id}/stream?after=0") as stream:
        events = [stream.event() for _ in range(3)]
    assert [event.id for event in events] == [100, 200, last]
    assert [entry for event in events for entry in event.data["moves"]] == anna.log(match_id)


def test_an_ended_match_stays_open_to_tell_of_its_rematch(anna, boris):
    table = started(anna, boris)
    table.move(0, "resign")
    with anna.stream(f"/matches/{table.id}/stream") as stream:
        assert stream.event().data["match"]["status"] == "finished"
        rematch = boris.post(f"/matches/{table.id}/rematch")
        assert stream.event().data["match"]["rematch"] == rematch["id"]


@pytest.mark.parametrize("how", ["declines", "leaves", "is dropped at an early start"])
def test_a_viewer_who_loses_sight_is_closed_and_told_on_their_own_stream(anna, boris, how):
    match_id = anna.create(size=4, invite=[boris.id], bots=["easy"])["id"]
    if how == "leaves":
        boris.post(f"/matches/{match_id}/join")
    with boris.stream(f"/matches/{match_id}/stream") as stream, boris.stream("/me/stream") as own:
        assert stream.event()
        assert own.event().data["member"]
        if how == "is dropped at an early start":
            anna.post(f"/matches/{match_id}/start")
        else:
            boris.post(f"/matches/{match_id}/leave", expect=204)
        assert stream.event() is None
        told = own.event().data
    assert_described(told, "/me/stream")
    assert (told["id"], told["member"], told["your_turn"], told["deadline"]) == (match_id, False, False, None)
    assert boris.get(f"/matches/{match_id}/stream", 404)["code"] == "not_found"


def test_an_invitee_is_told_on_both_streams_that_the_match_was_cancelled(anna, boris):
    match_id = anna.create(invite=[boris.id])["id"]
    with boris.stream(f"/matches/{match_id}/stream") as stream, boris.stream("/me/stream") as own:
        assert (stream.event().data["match"]["status"], own.event().data["status"]) == ("waiting", "waiting")
        anna.post(f"/matches/{match_id}/leave", expect=204)
        assert (stream.event().data["match"]["status"], own.event().data["status"]) == ("cancelled", "cancelled")


def test_my_stream_starts_with_unfinished_matches_and_invitations_and_follows_changes(anna, boris):
    started(anna, boris).move(0, "resign")
    table = started(anna, boris)
    invitation = boris.create(invite=[anna.id])
    boris.create()
    view = table.view()
    with anna.stream("/me/stream") as stream:
        running, invited = stream.event(), stream.event()
        assert running.name == "match"
        assert running.data == {
            "id": table.id,
            "version": view["version"],
            "status": "active",
            "your_turn": view["partija"]["turn"] == 0,
            "deadline": view["partija"]["deadline"],
            "member": True,
        }
        assert (invited.data["id"], invited.data["status"]) == (invitation["id"], "waiting")
        newer = boris.create(invite=[anna.id])
        assert stream.event().data["id"] == newer["id"]
        table.move(1, "resign")
        ended = stream.event().data
    assert (ended["id"], ended["status"], ended["your_turn"], ended["deadline"]) == (table.id, "finished", False, None)


def test_a_ticket_opens_streams_again_and_again_and_nothing_else(server, anna):
    match_id, ticket, browser = anna.create()["id"], ticket_of(anna), Remote(server)
    for path in ("/me/stream", "/me/stream", f"/matches/{match_id}/stream"):
        with browser.stream(f"{path}?ticket={ticket}") as stream:
            assert stream.event()
    browser.get(f"/me?ticket={ticket}", 401)
    browser.get(f"/me/stream?ticket={anna.token}", 401)
    Remote(server, ticket).post("/stream-tickets", expect=401)
    Remote(server, ticket).get("/me/stream", 401)


def test_tickets_stay_out_of_the_log(server, anna):
    ticket, browser = ticket_of(anna), Remote(server)
    browser.stream(f"/me/stream?ticket={ticket}").close()
    browser.get(f"/me/stream?ticket={ticket}x", 401)
    browser.get(f"/me/stream?ticket={ticket}&other=1", 400)
    browser.post(f"/me/stream?ticket={ticket}", expect=405)
    browser.get(f"/matches/typo/stream?ticket={ticket}", 404)
    browser.get(f"/matches/{NOWHERE}/stream?ticket={ticket}", 404, headers={"X-Request-ID": "the-last"})
    assert "the-last" in server.log
    assert ticket.rpartition(".")[2] not in server.log


@pytest.mark.parametrize(
    ("query", "headers", "field"),
    [
        ("?after=soon", {}, "after"),
        ("?after=-1", {}, "after"),
        ("?after=99999999999999999999", {}, "after"),
        ("?after=%ff%00", {}, "after"),
        ("?since=3", {}, "since"),
        ("?after=1&after=2", {}, "after"),
        ("", {"Last-Event-ID": "three"}, "Last-Event-ID"),
        ("", {"Last-Event-ID": "\xff"}, "Last-Event-ID"),
    ],
)
def test_bad_input_is_refused_by_name(anna, query, headers, field):
    problem = anna.get(f"/matches/{anna.create()['id']}/stream{query}", 400, headers=headers)
    assert list(problem["errors"]) == [field]
    assert_described(problem, MATCH_STREAM, 400)


def test_an_outsider_is_not_told_that_a_private_match_exists(anna, boris):
    assert boris.get(f"/matches/{anna.create()['id']}/stream", 404) == boris.get(f"/matches/{NOWHERE}/stream", 404)


def test_streams_their_refusals_and_their_preflights_carry_cors_headers(server, anna):
    asking = {"Origin": ORIGIN, "Access-Control-Request-Method": "GET"}
    replies = [
        anna.call("GET", "/me/stream", headers={"Origin": ORIGIN}),
        Remote(server).call("GET", "/me/stream", headers={"Origin": ORIGIN}),
        Remote(server).call("OPTIONS", "/me/stream", headers=asking),
        anna.call("GET", "/me/stream", headers={"Origin": "https://elsewhere.example"}),
    ]
    for reply in replies:
        reply.close()
    assert [reply.status for reply in replies] == [200, 401, 204, 200]
    assert [reply.headers["Access-Control-Allow-Origin"] for reply in replies] == [ORIGIN, ORIGIN, ORIGIN, None]
    assert replies[1].headers["Content-Type"] == "application/problem+json"
    assert "Last-Event-ID" in replies[2].headers["Access-Control-Allow-Headers"]


def test_a_player_is_limited_to_so_many_streams_until_one_closes(anna, boris):
    for _ in range(5):
        anna.get(f"/matches/{NOWHERE}/stream", 404)
        assert anna.call("HEAD", "/me/stream", expect=200) is None
    streams = [anna.stream("/me/stream") for _ in range(4)]
    assert_described(anna.get("/me/stream", 409), "/me/stream", 409)
    boris.stream("/me/stream").close()
    streams.pop().close()
    streams.append(wait_until(lambda: anna.stream("/me/stream"), ignoring=[AssertionError]))
    for stream in streams:
        stream.close()
