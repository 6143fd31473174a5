"""Body limits, on real sockets, under both ways of serving."""

import pytest

from tests.support.server import Site, site_on_services
from tests.support.services import wait_until
from tests.uno13_api.live import ACCOUNT, begin_upload, call, page, read_reply, request

LIMIT = 64 * 1024


@pytest.fixture(scope="module")
def asgi():
    with Site(UNO13_BODY_SECONDS="2") as site:
        yield site.start("serve")


@pytest.fixture(scope="module")
def wsgi():
    with site_on_services() as site:
        site.run("migrate")
        yield site.start("rest")


@pytest.fixture(params=["asgi", pytest.param("wsgi", marks=pytest.mark.services)])
def server(request):
    return request.getfixturevalue(request.param)


def send_in_chunks(server, body, *, end=b"0\r\n\r\n"):
    connection = begin_upload(server, "Transfer-Encoding: chunked")
    chunks = [body[start : start + 4000] for start in range(0, len(body), 4000)]
    connection.sendall(b"".join(b"%x\r\n%s\r\n" % (len(chunk), chunk) for chunk in chunks) + end)
    return connection


def test_a_chunked_body_arrives_whole(server):
    status, reply = read_reply(send_in_chunks(server, b'{"display_name": "Anna"}'.rjust(LIMIT)))
    assert (status, reply["player"]["display_name"]) == (201, "Anna")


def test_a_chunked_body_is_refused_as_soon_as_it_is_too_large(server):
    status, reply = read_reply(send_in_chunks(server, b"{}".rjust(LIMIT + 1), end=b""))
    assert (status, reply["code"]) == (413, "too_large")


@pytest.mark.parametrize("path", ["/api/v1/guests", "/admin/login/"])
def test_a_body_announced_as_too_large_is_refused_unread(server, path):
    status, reply = read_reply(begin_upload(server, f"Content-Length: {10**12}", path))
    assert (status, reply["code"]) == (413, "too_large")


def test_a_refusal_by_the_entry_can_be_read_across_origins(server):
    headers = {"Origin": "http://localhost:5173"}
    response = request("POST", f"{server.url}/api/v1/guests", content=b" " * (LIMIT + 1), headers=headers)
    assert (response.status_code, response.headers["Access-Control-Allow-Origin"]) == (413, headers["Origin"])


@pytest.mark.parametrize(
    ("server", "head", "part"),
    [
        ("asgi", "Content-Length: 50", b"{}"),
        ("asgi", "Transfer-Encoding: chunked", b"2\r\n{}\r\n"),  # WSGI cannot tell; its proxy must
        pytest.param("wsgi", "Content-Length: 50", b"{}", marks=pytest.mark.services),
    ],
    indirect=["server"],
)
def test_a_body_that_was_cut_off_is_not_acted_on(server, head, part):
    earlier = len(server.log_lines())
    with begin_upload(server, head) as connection:
        connection.sendall(part)
        page(server, "/healthz")  # by its reply, the server has begun on the upload
    # Nobody is left to hear the refusal, so the log has to tell.
    lines = wait_until(lambda: server.log_lines()[earlier:])
    assert [(line["message"], line["code"]) for line in lines] == [("refused", "request_timeout")]


def test_stalled_uploads_hold_no_thread_and_time_out(asgi):
    stalled = [begin_upload(asgi, head) for head in ["Content-Length: 9", "Transfer-Encoding: chunked"] * 5]
    call(asgi, "POST", "/players", ACCOUNT, expect=201)
    assert {(status, reply["code"]) for status, reply in map(read_reply, stalled)} == {(408, "request_timeout")}


@pytest.mark.parametrize("parameter", ["charset=utf-16", "charset=hex", "charset*=bad''%41"])
def test_a_strange_charset_changes_nothing(server, parameter):
    headers = {"Content-Type": f"application/json; {parameter}"}
    assert request("POST", f"{server.url}/api/v1/guests?a=b", content=b"{}", headers=headers).status_code == 201


@pytest.mark.parametrize("path", ["/api/v1/%ff", "/api/v1/join/%00", "/static/%00", "/static/%2e%2e/settings.py"])
def test_a_strange_path_is_not_found(server, path):
    assert page(server, path).json()["code"] == "not_found"


def test_headers_have_a_limit_too(server):
    with begin_upload(server, f"X-Padding: {'x' * 3 * LIMIT}") as connection:
        assert connection.recv(12) == b"HTTP/1.1 431"
