import httpx
import pytest
from standardwebhooks import Webhook

from players.delivery.transports.webhook import new_secret
from tests.players.people import PASSWORD, link_tokens
from tests.support.server import Site, site_on_services
from tests.support.services import wait_until


@pytest.mark.parametrize("site", [Site, pytest.param(site_on_services, marks=pytest.mark.services)])
def test_a_running_server_sends_mails_and_notices_by_itself(site, receiver, mailbox, settings):
    secret = new_secret()
    environment = {
        "UNO13_EMAIL_URL": f"smtp://127.0.0.1:{settings.EMAIL_PORT}",
        "UNO13_WEBHOOK_URL": receiver.url,
        "UNO13_WEBHOOK_SECRET": secret,
    }
    position = {"hands": [["red-1", "red-2"], ["blue-1", "blue-2"]], "top": "red-5", "clock": {"turn_seconds": 2}}

    with site(**environment) as running:
        server = running.start("serve")
        with httpx.Client(base_url=f"{server.url}/api/v1", trust_env=False, timeout=60) as api:
            api.post("/players", json={"username": "anna", "password": PASSWORD, "email": "anna@example.com"})
            match_id = api.post("/sandbox/matches", json=position).json()["match_id"]

            def timeouts():
                return [call for call in receiver.calls if call.json["kind"] == "timed_out"]

            wait_until(lambda: mailbox.mails and timeouts(), seconds=120, what="a mail and a notice")

            (token,) = link_tokens(mailbox.mails[0])
            assert api.post("/email-confirmations", json={"token": token}).status_code == 204
        assert Webhook(secret).verify(timeouts()[0].body, timeouts()[0].headers)["match_id"] == match_id
        assert token not in server.log
        assert secret not in server.log
