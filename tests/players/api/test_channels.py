import base64

import pytest

from players.delivery import channels
from players.models import NOTICE_KINDS, Channel, Player
from tests.players.people import Device, guest, refusal, sign_up
from tests.support.receivers import PushBrowser

pytestmark = pytest.mark.django_db

# These tests only store addresses; nothing is sent to them.
HOOK = "https://hooks.example/uno"


def add_hook(device, url=HOOK, **fields):
    return device.post("/me/channels", type="webhook", url=url, **fields)


def add_push(device, subscription):
    return device.post("/me/channels", type="webpush", subscription=subscription)


def test_a_webhook_shows_its_secret_only_when_it_is_posted():
    anna = guest()

    created = add_hook(anna).json()

    assert created.pop("secret").startswith("whsec_")
    assert created == {
        "id": created["id"],
        "type": "webhook",
        "kinds": list(NOTICE_KINDS),
        "enabled": True,
        "url": HOOK,
        "last_error": None,
    }
    assert anna.get("/me/channels").json() == {"results": [created], "next": None}


def test_posting_an_address_again_renews_its_channel():
    anna = guest()
    first = add_hook(anna, kinds=["Your_Turn", "invited", "invited"]).json()
    anna.patch(f"/me/channels/{first['id']}", enabled=False)

    assert add_hook(anna).json() == first
    assert first["kinds"] == ["invited", "your_turn"]


def test_the_player_row_knows_whether_any_channel_is_on():
    anna = guest()
    path = f"/me/channels/{add_hook(anna).json()['id']}"
    seen = [Player.objects.get().has_channels]
    for enabled in (False, True):
        assert anna.patch(path, enabled=enabled).json()["enabled"] is enabled
        seen.append(Player.objects.get().has_channels)
    assert anna.delete(path).status_code == 204

    assert [*seen, Player.objects.get().has_channels] == [True, False, True, False]


def test_nobody_else_sees_or_changes_a_channel():
    path, stranger = f"/me/channels/{add_hook(guest()).json()['id']}", guest()

    assert stranger.get("/me/channels").json()["results"] == []
    assert refusal(stranger.patch(path, enabled=False)) == refusal(stranger.delete(path)) == (404, "not_found")


def test_an_email_channel_needs_an_address():
    assert refusal(sign_up().post("/me/channels", type="email")) == ["type"]


@pytest.mark.parametrize(
    ("body", "field"),
    [
        ({}, "type"),
        ({"type": "pigeon"}, "type"),
        ({"type": "webhook"}, "url"),
        ({"type": "email", "url": HOOK}, "url"),
        ({"type": "webhook", "url": HOOK, "kinds": ["my_turn"]}, "kinds.0"),
        ({"type": "webhook", "url": HOOK, "kinds": "your_turn"}, "kinds"),
        ({"type": "webhook", "url": "hooks.example"}, "url"),
        ({"type": "webhook", "url": "ftp://hooks.example/"}, "url"),
        ({"type": "webhook", "url": "https://hooks.example:99999/"}, "url"),
        ({"type": "webhook", "url": "https://[hooks.example/"}, "url"),
        ({"type": "webhook", "url": HOOK + "x" * 2000}, "url"),
        ({"type": "webhook", "url": "http://localhost/"}, "url"),
        ({"type": "webhook", "url": "http://[::1]/"}, "url"),
        ({"type": "webpush"}, "subscription"),
    ],
)
def test_a_bad_channel_is_refused_by_name(body, field):
    assert refusal(guest().post("/me/channels", **body)) == [field]


@pytest.mark.parametrize(
    ("change", "field"),
    [
        ({"p256dh": "AAAA"}, "keys.p256dh"),
        ({"p256dh": "B" + "A" * 86}, "keys.p256dh"),
        ({"auth": "ā"}, "keys.auth"),
        ({"endpoint": "http://push.example/1"}, "endpoint"),
        ({"endpoint": "https://localhost/1"}, "endpoint"),
    ],
)
def test_a_subscription_that_could_never_be_pushed_to_is_refused(change, field):
    subscription = PushBrowser("https://push.example/1").subscription
    (subscription if "endpoint" in change else subscription["keys"]).update(change)

    assert refusal(add_push(guest(), subscription)) == [f"subscription.{field}"]


def test_past_the_limit_only_a_dead_subscription_makes_room(monkeypatch):
    monkeypatch.setattr(channels, "MAX_CHANNELS", 2)
    anna = guest()
    add_hook(anna)
    assert "secret" not in add_push(anna, PushBrowser("https://push.example/1").subscription).json()
    assert refusal(add_hook(anna, f"{HOOK}/2")) == (409, "limit_reached")

    Channel.objects.filter(type="webpush").update(enabled=False, last_error="The receiver answered 410 Gone.")

    assert add_hook(anna, f"{HOOK}/2").status_code == 201


def test_the_push_key_is_generated_once_and_kept():
    key = Device().get("/push-key").json()["public_key"]

    assert len(base64.urlsafe_b64decode(key + "=")) == 65
    assert Device().get("/push-key").json()["public_key"] == key


def test_the_push_key_can_be_set(settings):
    # The application server's key pair in RFC 8291's example.
    settings.UNO13_VAPID_PRIVATE_KEY = "yfWPiYE-n46HLnH0KqZOF1fJJU3MYrct3AELtAQ-oRw"

    assert Device().get("/push-key").json() == {
        "public_key": "BP4z9KsN6nGRTbVYI_c7VJSPQTBtkgcy27mlmlMoZIIgDll6e3vCYLocInmYWAmS6TlzAC8wEqKK6PBru3jl7A8"
    }
