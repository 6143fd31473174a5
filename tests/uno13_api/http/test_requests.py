import json

import pytest
from django.test import Client
from hypothesis import given
from hypothesis import strategies as st

pytestmark = pytest.mark.urls("tests.uno13_api.http.sample")


def send(body, method="POST", content_type="application/json", **headers):
    raw = body if isinstance(body, bytes) else json.dumps(body)
    return Client().generic(method, "/api/v1/echo", raw, content_type, headers=headers)


def refusal(response):
    assert response["Content-Type"] == "application/problem+json"
    assert response.json()["status"] == response.status_code
    return response.status_code, response.json()["code"]


def test_words_are_read_in_any_case_with_spaces_around():
    assert send({"color": " ReD ", "name": " Līga "}).json() == {"color": "red", "name": "Līga"}


@pytest.mark.parametrize("body", [b"", b" \r\n", b"\xef\xbb\xbf{}"])
def test_an_empty_body_is_an_empty_object_with_or_without_a_byte_order_mark(body):
    assert send(body).json() == {}


@pytest.mark.parametrize(
    "body",
    [
        b"{",
        b'{"name": "\xff"}',
        b'{"name": "\\ud800"}',
        b'{"count": 1e999}',
        b'{"count": NaN}',
        pytest.param(b'{"count": ' + b"9" * 5000 + b"}", id="long number"),
        pytest.param(b"[" * 30_000 + b"]" * 30_000, id="very deep"),
        pytest.param(b'{"a":' * 17 + b"1" + b"}" * 17, id="just too deep"),
    ],
)
def test_what_is_not_usable_json_is_malformed(body):
    assert refusal(send(body)) == (400, "malformed_json")


def test_many_brackets_side_by_side_are_not_nesting():
    assert send({"many": [{"size": 2}] * 40}).status_code == 201


@pytest.mark.parametrize(
    ("body", "paths"),
    [
        ([], [""]),
        ({"colour": "red", "count": 10}, ["colour", "count"]),
        ({"inner": {"size": 2, "sise": 3}}, ["inner.sise"]),
        ({"inner": 3}, ["inner"]),
        ({"many": [{"size": 2}, {}]}, ["many.1.size"]),
        ({"name": 5, "count": "5", "on": "true", "color": ["red"]}, ["color", "count", "name", "on"]),
        ({"count": True, "on": 1}, ["count", "on"]),
        ({"count": 1.5}, ["count"]),
        ({"name": "a\0b"}, ["name"]),
        ({"name": "a\nb"}, ["name"]),
        ({"name": "toolong"}, ["name"]),
        ({"name": None}, ["name"]),
    ],
)
def test_every_wrong_field_is_named_by_its_path(body, paths):
    response = send(body)
    assert refusal(response) == (400, "invalid")
    assert sorted(response.json()["errors"]) == paths


_values = st.recursive(
    st.none() | st.booleans() | st.integers() | st.floats() | st.text(st.characters(), max_size=6),
    lambda inner: st.lists(inner, max_size=3) | st.dictionaries(st.sampled_from(["size", "", "x"]), inner),
    max_leaves=6,
)


@given(
    st.dictionaries(st.sampled_from(["name", "color", "count", "on", "inner", "many", "type", ""]), _values),
    st.sampled_from(["POST", "PUT"]),
)
def test_no_json_causes_a_server_error(body, method):
    assert send(body, method).status_code in (200, 201, 400)


def test_a_union_is_read_by_its_type():
    assert send({"type": " GROW", "size": 3}, "PUT").json() == {"type": "grow", "size": 3}
    assert list(send({"type": "wait", "size": 3}, "PUT").json()["errors"]) == ["size"]
    assert send({}, "PUT").json()["errors"] == {"type": ["Must be one of: grow, wait."]}


def test_a_body_may_be_64_kb_and_no_more():
    assert send(b"{}".ljust(65536)).status_code == 201
    assert refusal(send(b"{}".ljust(65537))) == (413, "too_large")


def test_a_form_is_an_unsupported_media_type():
    assert refusal(send(b"name=a", content_type="application/x-www-form-urlencoded")) == (415, "unsupported_media_type")
    assert send(b"{}", content_type="Application/JSON; charset=utf-8").status_code == 201


def test_a_query_takes_numbers_and_flags_as_text(client):
    assert client.get("/api/v1/echo?limit=7&on=True&cursor=").json() == {"limit": 7, "on": True}


@pytest.mark.parametrize("query", ["limit=0", "limit=501", "limit=x", "limit=%00", "limt=1", "on=2", "a&" * 1001])
def test_a_wrong_query_is_invalid(client, query):
    assert refusal(client.get(f"/api/v1/echo?{query}")) == (400, "invalid")


@pytest.mark.parametrize("key", ["k" * 256, "a\0", "é"])
def test_an_unusable_idempotency_key_is_named(key):
    assert list(send({}, **{"Idempotency-Key": key}).json()["errors"]) == ["Idempotency-Key"]


def test_a_trailing_slash_makes_no_difference(client):
    assert client.get("/api/v1/echo/").json() == client.get("/api/v1/echo").json() == {"limit": 100}


@pytest.mark.parametrize("path", ["/api/v1/nothing", "/api/v1", "/api/nothing", "/api"])
def test_an_unknown_route_is_a_problem(client, path):
    assert refusal(client.get(path)) == (404, "not_found")


@pytest.mark.parametrize("method", ["DELETE", "OPTIONS", "READ", "INITIAL"])
def test_a_wrong_method_is_a_problem_that_lists_the_right_ones(method):
    response = send({}, method)
    assert refusal(response) == (405, "method_not_allowed")
    assert response["Allow"] == "GET, HEAD, POST, PUT"


def test_each_request_is_answered_in_its_own_language():
    def message(language):
        return send({"count": 10}, **{"Accept-Language": language}).json()["errors"]["count"][0]

    english = "Ensure this value is less than or equal to 9."
    assert message("de, lv-LV;q=0.8, en;q=0.5") == message("lv") != english
    assert message("") == message("lv;q=0") == message(";;;") == english


def test_api_calls_skip_the_middleware_that_pages_need(client):
    assert not hasattr(client.get("/api/v1/echo").wsgi_request, "session")
    assert hasattr(client.get("/nothing").wsgi_request, "session")


def test_a_repeated_parameter_is_refused_by_name(client):
    assert list(client.get("/api/v1/echo?limit=1&on=1&limit=2").json()["errors"]) == ["limit"]
    assert client.get("/api/v1/echo?limit=3&limit=").json() == {"limit": 3}
