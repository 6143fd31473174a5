import asyncio
import threading

import pytest
from django.urls import resolve

from uno13_api import asgi
from uno13_api.http.problems import Problem
from uno13_api.http.waiting import WAITING
from uno13_api.openapi.views import openapi_schema
from uno13_api.serving.bridge import environ_for
from uno13_api.serving.lanes import Lane


def scope(method="GET", path="/healthz", headers=()):
    return {
        "type": "http",
        "http_version": "1.1",
        "method": method,
        "path": path,
        "query_string": b"",
        "headers": headers,
    }


class Held:
    """A WSGI application that answers only when let go."""

    def __init__(self):
        self.let_go, self.calls = threading.Event(), 0

    def __call__(self, environ, start_response):
        self.calls += 1
        assert self.let_go.wait(60)
        start_response("200 OK", [])
        return [b"done"]


@pytest.mark.parametrize("limits", [{"room": 1, "patience": 60}, {"room": 9, "patience": 0.2}])
def test_a_request_that_gets_no_thread_is_refused_and_never_run(limits):
    held = Held()
    lane = Lane(held, name="test", threads=1, **limits)

    async def crowd():
        first = asyncio.create_task(lane.answer({}))
        await asyncio.sleep(0)
        with pytest.raises(Problem, match="unavailable"):
            await lane.answer({})
        held.let_go.set()
        return [(await first).body, (await lane.answer({})).body]

    assert asyncio.run(crowd()) == [b"done", b"done"]
    assert held.calls == 2


def test_a_lane_outlives_an_application_that_raises_and_a_caller_who_leaves():
    held = Held()
    lane = Lane(lambda environ, start: environ["do"](environ, start), name="test", threads=1, room=9, patience=60)

    async def mishaps():
        with pytest.raises(ZeroDivisionError):
            await lane.answer({"do": lambda *call: 1 / 0})
        running, waiting = (asyncio.create_task(lane.answer({"do": held})) for _ in range(2))
        while not held.calls:
            await asyncio.sleep(0.001)
        running.cancel()
        waiting.cancel()
        await asyncio.wait([running, waiting])
        held.let_go.set()
        return await lane.answer({"do": held})

    assert asyncio.run(mishaps()).body == b"done"
    assert held.calls == 2


def test_a_lane_that_stops_finishes_what_it_has_begun_for_a_caller_who_left():
    held = Held()
    lane = Lane(held, name="test", threads=2, room=9, patience=60)

    async def leave_and_stop():
        leaving = asyncio.create_task(lane.answer({}))
        while not held.calls:
            await asyncio.sleep(0.001)
        leaving.cancel()
        stopping = asyncio.create_task(asyncio.to_thread(lane.stop))
        _, still_waiting = await asyncio.wait([stopping], timeout=0.2)
        held.let_go.set()
        await stopping
        return still_waiting

    assert asyncio.run(leave_and_stop())


def test_a_request_is_shown_those_that_wait_behind_it():
    held, seen = Held(), []

    def application(environ, start):
        reply = held(environ, start)
        seen.append([each["number"] for each in environ[WAITING](2)])
        return reply

    async def crowd(lane):
        replies = asyncio.gather(*(lane.answer({"number": number}) for number in range(4)))
        await asyncio.sleep(0)
        held.let_go.set()
        await replies

    asyncio.run(crowd(Lane(application, name="test", threads=1, room=9, patience=60)))
    assert seen == [[1, 2], [2, 3], [3], []]


def test_other_calls_are_answered_while_a_burst_of_sign_ins_waits(monkeypatch):
    hashing = Held()
    monkeypatch.setattr(asgi._passwords, "_application", hashing)
    monkeypatch.setattr(asgi._requests, "_application", lambda environ, start: start("201 Created", []) or [])

    async def status_of(*request):
        sent = asyncio.Queue()
        await asgi.application(scope(*request), None, sent.put)
        return sent.get_nowait()["status"]

    async def burst():
        sign_ins = [asyncio.create_task(status_of("POST", "/api/v1/tokens/")) for _ in range(50)]
        await asyncio.sleep(0)
        assert await status_of("POST", "/api/v1/matches/1/moves") == 201
        assert not any(task.done() for task in sign_ins)
        hashing.let_go.set()
        assert set(await asyncio.gather(*sign_ins)) == {200}

    asyncio.run(burst())


def test_every_call_that_takes_a_password_goes_to_the_password_thread():
    schema = openapi_schema()
    takers = {("POST", "/admin/login")}
    assert resolve("/admin/login/").url_name == "login"
    for path, methods in schema["paths"].items():
        for method, operation in methods.items():
            if body := operation.get("requestBody"):
                name = body["content"]["application/json"]["schema"]["$ref"].rpartition("/")[2]
                if any("password" in field for field in schema["components"]["schemas"][name].get("properties", {})):
                    takers.add((method.upper(), path))
    assert takers == asgi.PASSWORD_CALLS


def test_a_header_with_underscores_cannot_pass_for_a_proxys():
    headers = [(b"x-forwarded-for", b"a"), (b"x-forwarded-for", b"b"), (b"x_forwarded_for", b"c")]
    assert environ_for(scope(headers=headers))["HTTP_X_FORWARDED_FOR"] == "a,b"
