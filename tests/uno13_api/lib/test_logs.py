import io
import json
import logging

import pytest

from tests.uno13_api.http.sample import SECRET
from uno13_api.lib.logs import JsonFormatter

pytestmark = pytest.mark.urls("tests.uno13_api.http.sample")


@pytest.fixture
def log(client):
    client.raise_request_exception = False
    handler = logging.StreamHandler(io.StringIO())
    handler.setFormatter(JsonFormatter())
    logging.root.addHandler(handler)
    yield handler.stream
    logging.root.removeHandler(handler)


def lines(log):
    return [json.loads(line) for line in log.getvalue().splitlines()]


def test_a_request_gets_one_line_under_the_id_that_its_reply_carries(client, log):
    response = client.get("/api/v1/echo")
    [line] = lines(log)
    assert line["request_id"] == response["X-Request-ID"]
    assert (line["method"], line["route"], line["status"]) == ("GET", "/api/v1/echo", 200)


def test_a_callers_id_is_kept_only_if_it_is_plain(client):
    assert client.get("/api/v1/echo", headers={"X-Request-ID": "abc-1"})["X-Request-ID"] == "abc-1"
    assert client.get("/api/v1/echo", headers={"X-Request-ID": 'a"b'})["X-Request-ID"].isalnum()


@pytest.mark.parametrize("path", ["/api/v1/broken/{}", "/page/{}", "/nothing/{}", "/api/v1/echo?ticket={}"])
def test_no_path_query_header_or_exception_message_is_logged(client, log, path):
    client.get(path.format(SECRET), headers={"Authorization": f"Bearer {SECRET}"})
    assert lines(log)
    assert SECRET not in log.getvalue()


@pytest.mark.parametrize("path", ["/api/v1/broken/x", "/page/x"])
def test_a_fault_is_a_problem_reply_and_is_logged_by_type_and_place(client, log, path):
    response = client.get(path)
    assert (response.status_code, response.json()["code"]) == (500, "server_error")
    assert SECRET not in response.text
    [failure] = [line for line in lines(log) if "exception" in line]
    assert failure["request_id"] == response["X-Request-ID"]
    assert failure["exception"]["type"] == "builtins.KeyError"
    assert "sample.py" in failure["exception"]["frames"][-1]


@pytest.mark.django_db
def test_a_database_error_is_logged_without_the_row_that_it_quotes(client, log):
    client.post("/api/v1/broken/x")
    assert "IntegrityError" in log.getvalue()
    assert SECRET not in log.getvalue()
