import pytest

pytestmark = pytest.mark.urls("tests.uno13_api.http.sample")


def allowed(client, origin, path="/api/v1/echo"):
    response = client.get(path, headers={"Origin": origin})
    return response.get("Access-Control-Allow-Origin")


@pytest.mark.parametrize("origin", ["http://localhost:5173", "https://app.localhost", "http://127.0.0.1:3000"])
def test_any_localhost_origin_is_allowed_by_default(client, origin):
    assert allowed(client, origin) == origin


@pytest.mark.parametrize("origin", ["https://example.com", "http://localhost.example.com", "http://xlocalhost", "null"])
def test_no_other_origin_is(client, origin):
    assert allowed(client, origin) is None


def test_the_setting_replaces_the_default(client, settings):
    settings.UNO13_CORS_ORIGINS = ["https://example.com"]
    assert allowed(client, "https://example.com") == "https://example.com"
    assert allowed(client, "http://localhost") is None
    settings.UNO13_CORS_ORIGINS = ["*"]
    assert allowed(client, "https://example.org") == "*"


@pytest.mark.parametrize("path", ["/api/v1/nothing", "/api/v1/echo?limit=0", "/api/v1/broken/x"])
def test_errors_can_be_read_across_origins(client, path):
    client.raise_request_exception = False
    response = client.get(path, headers={"Origin": "http://localhost"})
    assert response.status_code >= 400
    assert response["Access-Control-Allow-Origin"] == "http://localhost"
    assert {"ETag", "Retry-After"} <= set(response["Access-Control-Expose-Headers"].split(", "))
    assert response["Vary"] == "Origin"


def test_pages_cannot(client):
    assert allowed(client, "http://localhost", "/nothing") is None


def test_a_preflight_allows_what_clients_send(client):
    headers = {"Origin": "http://localhost", "Access-Control-Request-Method": "PATCH"}
    response = client.options("/api/v1/echo", headers=headers)
    assert response.status_code == 204
    assert "PATCH" in response["Access-Control-Allow-Methods"]
    sent = {"Authorization", "Content-Type", "Idempotency-Key", "If-None-Match", "Last-Event-ID"}
    assert sent <= set(response["Access-Control-Allow-Headers"].split(", "))
