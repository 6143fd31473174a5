"""When a channel begins by itself, and what ends one."""

import pytest

from players.accounts import links
from players.delivery import channels
from players.models import NOTICE_KINDS, Channel, Player
from tests.players.people import PASSWORD, Device, sign_in, sign_up, signed_in
from tests.support.receivers import PushBrowser

pytestmark = pytest.mark.django_db

NEW = "a brand new one"


def equip(device, name):
    subscription = PushBrowser(f"https://push.example.com/{name}").subscription
    assert device.post("/me/channels", type="webpush", subscription=subscription).status_code == 201
    assert device.post("/me/channels", type="webhook", url=f"https://hooks.example.com/{name}").status_code == 201
    return device


def left():
    return {f"{each.type} {'phone' if 'phone' in each.url else 'laptop'}" for each in Channel.objects.all()}


def confirm():
    Device().post("/email-confirmations", token=links.CONFIRM_EMAIL.make(Player.objects.get()))


@pytest.fixture
def laptop():
    return equip(sign_up(), "laptop")


@pytest.fixture
def phone(laptop):
    return equip(signed_in(sign_in()), "phone")


def end_other(device):
    other = next(each for each in device.get("/tokens").json()["results"] if not each["current"])
    assert device.delete(f"/tokens/{other['id']}").status_code == 204


def test_a_push_channel_ends_with_its_token_and_a_webhook_does_not(laptop, phone):
    end_other(laptop)
    assert left() == {"webpush laptop", "webhook laptop", "webhook phone"}
    laptop.delete("/tokens/current")
    assert left() == {"webhook laptop", "webhook phone"}


def test_a_new_password_ends_the_channels_of_other_devices_even_signed_out_ones(laptop, phone):
    phone.delete("/tokens/current")
    laptop.post("/me/password", current_password=PASSWORD, password=NEW)
    assert left() == {"webpush laptop", "webhook laptop"}


def test_a_reset_ends_them_all(laptop, phone):
    Device().post("/password-resets/confirm", token=links.RESET_PASSWORD.make(Player.objects.get()), password=NEW)
    assert (left(), Player.objects.get().has_channels) == (set(), False)


def test_a_push_channel_of_no_known_token_ends_when_another_device_is_signed_out(laptop, phone):
    Channel.objects.update(token=None, added_by=None)
    signed_in(sign_in()).delete("/tokens/current")
    assert len(left()) == 4
    end_other(laptop)
    assert left() == {"webhook laptop", "webhook phone"}
    laptop.post("/me/password", current_password=PASSWORD, password=NEW)
    assert left() == set()


def test_confirming_an_address_turns_mail_on():
    anna = sign_up(email="anna@example.com")
    confirm()

    (channel,) = anna.get("/me/channels").json()["results"]
    assert (channel["type"], channel["enabled"], channel["kinds"]) == ("email", True, list(NOTICE_KINDS))
    assert Player.objects.get().has_channels


@pytest.mark.parametrize("how", ["switch", "delete", "unsubscribe"])
def test_unless_it_was_turned_off(how):
    anna = sign_up(email="anna@example.com")
    confirm()
    path = f"/me/channels/{Channel.objects.get().id}"
    if how == "unsubscribe":
        channels.unsubscribe(Player.objects.get())
    else:
        anna.delete(path) if how == "delete" else anna.patch(path, enabled=False)

    anna.patch("/me", email="new@example.com", current_password=PASSWORD)
    confirm()

    assert anna.get("/me").json()["email_confirmed"]
    assert not Channel.objects.filter(enabled=True).exists()
    download = anna.get("/me/data")
    assert ('"mail_turned_off":true' in download.text, download["Cache-Control"]) == (True, "no-store")
