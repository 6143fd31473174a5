import re
from datetime import timedelta

import pytest
from django.utils import timezone

from games.actions.sweep import sweep
from games.models import Match
from tests.support.api import guest
from tests.support.services import free_port
from tests.uno13_api.live import ACCOUNT


@pytest.fixture
def overdue(db):
    guest().create(bots=["easy"])
    Match.objects.update(due_at=timezone.now() - timedelta(minutes=5))


def test_being_alive_needs_no_database(client):
    assert client.get("/healthz").json() == {"status": "ok"}


def test_a_stalled_sweep_is_not_ready_until_it_catches_up(client, overdue):
    response = client.get("/readyz")
    assert (response.status_code, response.json()["code"]) == (503, "unavailable")
    assert (response.json()["checks"]["sweep"], response.json()["backlog"]) == ("stalled", 1)
    sweep()
    assert client.get("/readyz").status_code == 200


def test_a_missing_broker_is_not_ready(client, db, settings):
    settings.REDIS_URL = f"redis://127.0.0.1:{free_port()}"
    assert client.get("/readyz").json()["detail"] == "Not ready: broker."


def test_metrics_are_not_public(client, settings):
    assert client.get("/metrics", headers={"Authorization": "Bearer "}).status_code == 404
    settings.UNO13_METRICS_TOKEN = "right"
    assert client.get("/metrics").status_code == 401
    assert client.get("/metrics", headers={"Authorization": "Bearer wrông"}).status_code == 401


def test_metrics_show_the_backlogs(client, settings, overdue):
    settings.UNO13_METRICS_TOKEN = "right"
    text = client.get("/metrics", headers={"Authorization": "Bearer right"}).text
    assert "\nuno13_sweep_backlog 1.0\n" in text
    assert "\nuno13_outbox_backlog 0.0\n" in text


def test_the_api_docs_need_nothing_from_another_host(client):
    addresses = re.findall(r'(?:src|href)="([^"]+)"', client.get("/api/docs").text)
    assert len(addresses) >= 3
    for address in addresses:
        assert re.match("/[^/]", address)
        assert client.get(address).status_code == 200
    assert client.get("/api/schema").json()["openapi"] == "3.1.0"


@pytest.mark.parametrize("rate", ["signin_account", "signin_address"])
def test_the_admins_sign_in_and_the_apis_share_their_rates(client, db, rate_limits, rate):
    rate_limits(**{rate: "2/hour"})
    assert client.post("/api/v1/tokens", ACCOUNT, content_type="application/json").status_code == 403
    attempts = [client.post("/admin/login/", {"username": name, "password": "x"}) for name in (" LĪGA ", "līga")]
    assert [attempt.status_code for attempt in attempts] == [200, 429]
