import asyncio

import pytest

from uno13_api import asgi
from uno13_api.serving.bridge import Reply


@pytest.mark.parametrize(("status", "pauses"), [("200 OK", []), ("429 Too Many Requests", [asgi.RATE_LIMITED_PAUSE])])
def test_only_a_refusal_for_a_rate_is_held_back(monkeypatch, status, pauses):
    happened = []

    async def answer(environ):
        return Reply(status, [], b"")

    async def note(what):
        happened.append(what)

    monkeypatch.setattr(asgi._requests, "answer", answer)
    monkeypatch.setattr(asyncio, "sleep", note)
    scope = {"type": "http", "method": "GET", "path": "/", "query_string": b"", "http_version": "1.1", "headers": []}

    asyncio.run(asgi.application(scope, None, note))

    assert (happened[:-2], happened[-2]["status"]) == (pauses, int(status[:3]))
