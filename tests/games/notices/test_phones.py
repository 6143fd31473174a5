import json
from datetime import timedelta

import pytest
from cryptography.hazmat.primitives.asymmetric import ec, rsa
from django.utils import timezone

from games.models import Notice
from games.notices.delivery import deliver_due
from players.delivery import receipts
from players.delivery.checks import check_notice_settings
from players.delivery.transports import apns, expo, fcm
from players.models import Channel
from tests.games.notices.push_services import Expo, Firebase, apple_server, pem
from tests.games.notices.tables import channel_of, play, red_table
from tests.support.api import Caller, registered
from tests.support.receivers import PushBrowser, web_receiver

pytestmark = pytest.mark.django_db

TOKENS = {"fcm": "dQw4:APA91b-x_y", "apns": "740f4707bebcf74f" * 4, "expo": "ExponentPushToken[abc-123]"}
GOOGLE_KEY, APPLE_KEY = rsa.generate_private_key(65537, 2048), ec.generate_private_key(ec.SECP256R1())


@pytest.fixture(autouse=True)
def services(settings, monkeypatch):
    with web_receiver() as google, web_receiver() as expo_host, apple_server(APPLE_KEY) as apple:
        firebase = Firebase(google, GOOGLE_KEY)
        account = {"project_id": "uno", "client_email": "uno@example.com", "private_key": pem(GOOGLE_KEY)}
        settings.UNO13_FCM_KEY = json.dumps(account | {"token_uri": firebase.token_uri})
        settings.UNO13_APNS_KEY, settings.UNO13_APNS_KEY_ID = pem(APPLE_KEY), "KEY"
        settings.UNO13_APNS_TEAM_ID, settings.UNO13_APNS_TOPIC = "TEAM", "example.uno"
        monkeypatch.setattr(fcm, "URL", google.url)
        monkeypatch.setattr(fcm, "_access", {})
        monkeypatch.setattr(expo, "URL", expo_host.url)
        monkeypatch.setattr(apns, "PRODUCTION_URL", apple.url)
        monkeypatch.setattr(apns, "SANDBOX_URL", f"{apple.url}/sandbox")
        yield {"fcm": firebase, "apns": apple, "expo": Expo(expo_host)}


def add_phone(caller, type, **more):
    return caller.post("/me/channels", {"type": type, "token": TOKENS[type], **more}, 201)


def turn_for_a_phone(type, **more):
    table = red_table()
    table.seats[0].patch("/me", {"display_name": "Anna {0}"})
    table.seats[1].patch("/me", {"language": "lv"})
    add_phone(table.seats[1], type, **more)
    play(table, 0, "red-1")
    return table


def shown(type, sent):
    """Title, body, badge, collapsing key and match."""
    if type == "apns":
        headers, body = sent
        assert headers[":path"] == f"/3/device/{TOKENS[type]}"
        return *body["aps"]["alert"].values(), body["aps"]["badge"], headers["apns-collapse-id"], body["match_id"]
    if type == "expo":
        assert (sent["to"], sent["tag"]) == (TOKENS[type], sent["collapseId"])
        return sent["title"], sent["body"], sent["badge"], sent["tag"], sent["data"]["match_id"]
    android = sent["android"]["notification"]
    assert (sent["token"], sent["apns"]["headers"]["apns-collapse-id"]) == (TOKENS[type], android["tag"])
    return *sent["notification"].values(), android["notification_count"], android["tag"], sent["data"]["match_id"]


@pytest.mark.parametrize("type", TOKENS)
def test_a_phone_is_told_in_its_language_under_one_key_for_each_match_with_a_badge(services, type):
    table = turn_for_a_phone(type)
    assert deliver_due() == 1
    invited = registered().create(invite=[table.seats[1].id], name="Friday")
    assert deliver_due() == 1

    turn, invitation = (shown(type, each) for each in services[type].messages)
    assert turn[0] != "It is your turn"
    assert turn[1:] == ("Pie galda: Anna {0}", 1, table.id.replace("-", ""), table.id)
    assert invitation[2:] == (2, invited["id"].replace("-", ""), invited["id"])
    assert services["fcm"].grants == (type == "fcm")
    assert TOKENS[type] not in str(table.seats[1].get("/me/data"))


def test_a_development_build_is_reached_through_apples_sandbox_however_its_token_was_printed(services):
    turn_for_a_phone("apns", token="<740F4707 BEBCF74F>", sandbox=True)
    deliver_due()
    assert services["apns"].messages[0][0][":path"] == "/sandbox/3/device/740f4707bebcf74f"


@pytest.mark.parametrize(
    ("type", "refusal", "status", "enabled"),
    [
        ("fcm", (404, "UNREGISTERED", "Requested entity was not found."), "failed", False),
        ("fcm", (400, "INVALID_ARGUMENT", "The registration token is not a valid FCM token"), "failed", False),
        ("fcm", (400, None, "Invalid value at 'message.data[0].value'"), "failed", True),
        ("fcm", (404, None, "No such project."), "pending", True),
        ("fcm", (403, "SENDER_ID_MISMATCH", ""), "pending", True),
        ("fcm", (503, "UNAVAILABLE", ""), "pending", True),
        ("apns", (410, "Unregistered"), "failed", False),
        ("apns", (400, "BadDeviceToken"), "failed", False),
        ("apns", (400, "DeviceTokenNotForTopic"), "pending", True),
        ("apns", (403, "InvalidProviderToken"), "pending", True),
        ("expo", "DeviceNotRegistered", "failed", False),
        ("expo", "MessageRateExceeded", "pending", True),
    ],
)
def test_a_dead_token_is_turned_off_and_the_operators_mistake_turns_none_off(services, type, refusal, status, enabled):
    services[type].refusal = refusal
    table = turn_for_a_phone(type)

    assert deliver_due() == 0

    channel = channel_of(table.seats[1])
    assert (Notice.objects.get().status, channel["enabled"]) == (status, enabled)
    assert "ush" in Notice.objects.get().last_error
    assert "reached" not in Notice.objects.get().last_error


def test_expos_later_receipt_turns_a_dead_token_off(services):
    owner = turn_for_a_phone("expo").seats[1]
    deliver_due()
    Channel.objects.update(ticket_at=timezone.now() - timedelta(minutes=16))
    receipts.read_due()
    assert channel_of(owner)["enabled"]

    services["expo"].receipts["ticket1"] = {"status": "error", "details": {"error": "DeviceNotRegistered"}}
    receipts.read_due()

    assert not channel_of(owner)["enabled"]
    assert add_phone(owner, "expo")["enabled"]


@pytest.mark.parametrize("type", TOKENS)
@pytest.mark.parametrize("way", ["signs out", "another adds it", "signs in as another", "is deleted"])
def test_a_device_that_changes_hands_gets_nothing_more_for_the_first_player(services, type, way):
    first, second = turn_for_a_phone(type).seats[1], registered("second")
    if way == "another adds it":
        add_phone(second, type)
    elif way == "signs in as another":
        first.post("/tokens", {"username": "second", "password": "four red sevens"}, 201)
    else:
        first.delete("/tokens/current" if way == "signs out" else "/me")

    assert (deliver_due(), services[type].messages) == (0, [])
    assert not first.player.channels.exists()


def test_a_browsers_subscription_is_its_latest_players_too():
    anna, boris = registered(), registered()
    body = {"type": "webpush", "subscription": PushBrowser("https://push.example/1").subscription}
    for caller in (anna, boris, boris):
        caller.post("/me/channels", body, 201)
    assert [each.player for each in Channel.objects.all()] == [boris.player]


def test_a_service_that_is_not_set_up_keeps_the_channel_and_says_so(settings):
    settings.UNO13_FCM_KEY = ""
    assert "not set up" in add_phone(registered(), "fcm")["last_error"]
    turn_for_a_phone("fcm")
    assert (deliver_due(), Notice.objects.get().status) == (0, "dropped")


@pytest.mark.parametrize(("type", "token"), [("apns", "../x"), ("apns", "abc"), ("expo", "abc"), ("fcm", "a b")])
def test_what_is_no_token_is_refused(type, token):
    caller = Caller(registered().token)
    assert "token" in caller.post("/me/channels", {"type": type, "token": token}, 400)["errors"]


def test_keys_of_the_wrong_kind_stop_the_start(settings):
    assert check_notice_settings() == []
    settings.UNO13_FCM_KEY, settings.UNO13_APNS_KEY = '{"project_info": {}}', pem(GOOGLE_KEY)
    assert [error.id for error in check_notice_settings()] == ["players.E004", "players.E005"]
