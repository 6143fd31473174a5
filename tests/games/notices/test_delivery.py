import base64
import json
import threading
import time
from concurrent.futures import ThreadPoolExecutor
from datetime import timedelta

import pytest
from django.db import connection
from django.utils import timezone
from py_vapid import Vapid
from standardwebhooks import Webhook

from games.models import Notice
from games.notices import delivery
from games.notices.delivery import deliver_due
from players.delivery.transports.webhook import new_secret
from tests.games.notices.tables import channel_of, hook, play, red_table
from tests.support.api import Caller, registered
from tests.support.receivers import PushBrowser

pytestmark = pytest.mark.django_db


@pytest.fixture
def table():
    return red_table()


def your_turn(table, settings):
    """All that a notice of the present turn may say."""
    view = table.view()
    return {
        "id": str(Notice.objects.get().id),
        "kind": "your_turn",
        "player_id": table.seats[view["partija"]["turn"]].id,
        "match_id": table.id,
        "version": view["version"],
        "url": f"{settings.UNO13_PUBLIC_URL}/m/{table.id}",
    }


def test_a_webhook_gets_the_notice_once_signed_with_its_secret(table, receiver, settings):
    secret = hook(table.seats[1], receiver)["secret"]
    play(table, 0, "red-1")
    assert delivery.backlog() == 1

    assert (deliver_due(), deliver_due(), delivery.backlog()) == (1, 0, 0)

    (call,) = receiver.calls
    assert Webhook(secret).verify(call.body, call.headers) == your_turn(table, settings)
    assert call.headers["webhook-id"] == call.json["id"]


def test_the_operator_gets_the_notices_of_players_who_have_no_channel(table, receiver, settings):
    settings.UNO13_WEBHOOK_URL, settings.UNO13_WEBHOOK_SECRET = receiver.url, new_secret()
    settings.UNO13_LOOPBACK_RECEIVERS = False
    play(table, 0, "red-1")

    deliver_due()

    (call,) = receiver.calls
    assert Webhook(settings.UNO13_WEBHOOK_SECRET).verify(call.body, call.headers) == your_turn(table, settings)


def test_a_push_is_encrypted_for_the_browser_and_signed_with_the_published_key(table, receiver, settings):
    browser = PushBrowser(f"{receiver.url}/push/1")
    table.seats[1].post("/me/channels", {"type": "webpush", "subscription": browser.subscription}, 201)
    play(table, 0, "red-1")

    deliver_due()

    (call,) = receiver.calls
    assert browser.read(call) == your_turn(table, settings)
    assert (call.headers["content-encoding"], call.headers["ttl"]) == ("aes128gcm", "86400")
    authorization = call.headers["authorization"]
    assert Vapid.verify(authorization)
    assert authorization.endswith(f"k={Caller().get('/push-key')['public_key']}")
    claims = json.loads(base64.urlsafe_b64decode(authorization.split(".")[1] + "=="))
    assert (claims["aud"], claims["sub"]) == (receiver.url, "mailto:uno13@localhost")
    assert 3600 < claims["exp"] - time.time() < 24 * 3600


def test_pushes_to_one_service_share_a_signature_that_names_an_https_site(table, receiver, settings):
    settings.UNO13_PUBLIC_URL = "https://uno.example:8443"
    for number in range(2):
        subscription = PushBrowser(f"{receiver.url}/{number}").subscription
        table.seats[1].post("/me/channels", {"type": "webpush", "subscription": subscription}, 201)
    play(table, 0, "red-1")

    assert deliver_due() == 2

    (authorization,) = {call.headers["authorization"] for call in receiver.calls}
    assert json.loads(base64.urlsafe_b64decode(authorization.split(".")[1] + "=="))["sub"] == settings.UNO13_PUBLIC_URL


@pytest.mark.parametrize(("medium", "enabled", "status"), [("webhook", True, "pending"), ("webpush", False, "failed")])
def test_a_404_ends_a_push_subscription_but_not_a_webhook(table, receiver, medium, enabled, status):
    address = {"url": receiver.url} if medium == "webhook" else {"subscription": PushBrowser(receiver.url).subscription}
    table.seats[1].post("/me/channels", {"type": medium, **address}, 201)
    play(table, 0, "red-1")
    receiver.status = 404

    deliver_due()

    assert (channel_of(table.seats[1])["enabled"], Notice.objects.get().status) == (enabled, status)


def test_a_failure_is_shown_and_tried_again_later_under_the_same_id(table, receiver):
    hook(table.seats[1], receiver)
    play(table, 0, "red-1")
    receiver.status = 503

    assert (deliver_due(), deliver_due(), len(receiver.calls)) == (0, 0, 1)
    assert channel_of(table.seats[1])["last_error"] == Notice.objects.get().last_error == "The receiver answered 503."

    receiver.status = 200
    delivery.retry(Notice.objects.get())
    assert deliver_due() == 1
    assert receiver.calls[0].body == receiver.calls[1].body
    assert channel_of(table.seats[1])["last_error"] is None


def test_the_player_reads_a_failure_in_their_language_and_staff_in_english(table, receiver):
    table.seats[1].patch("/me", {"language": "lv"})
    hook(table.seats[1], receiver)
    play(table, 0, "red-1")
    receiver.status = 503

    deliver_due()

    assert channel_of(table.seats[1])["last_error"] == "Saņēmējs atbildēja ar 503."
    assert Notice.objects.get().last_error == "The receiver answered 503."


@pytest.mark.parametrize("medium", ["webhook", "webpush"])
def test_a_410_turns_the_channel_off(table, receiver, medium):
    address = {"url": receiver.url} if medium == "webhook" else {"subscription": PushBrowser(receiver.url).subscription}
    table.seats[1].post("/me/channels", {"type": medium, **address}, 201)
    play(table, 0, "red-1")
    receiver.status = 410

    deliver_due()
    table.move(0, "resign")

    channel = channel_of(table.seats[1])
    assert (channel["enabled"], channel["last_error"]) == (False, "The receiver answered 410 Gone.")
    assert Notice.objects.get().status == "failed"


@pytest.mark.parametrize("medium", ["webhook", "webpush"])
def test_the_address_is_checked_again_when_a_notice_is_sent(table, receiver, settings, medium):
    address = {"url": receiver.url} if medium == "webhook" else {"subscription": PushBrowser(receiver.url).subscription}
    table.seats[1].post("/me/channels", {"type": medium, **address}, 201)
    play(table, 0, "red-1")
    settings.UNO13_LOOPBACK_RECEIVERS = False

    deliver_due()

    assert (receiver.calls, channel_of(table.seats[1])["last_error"]) == ([], "The address is not a public one.")


def test_of_several_turns_only_the_one_still_waiting_is_announced(table, receiver):
    hook(table.seats[1], receiver)
    play(table, 0, "red-1")
    play(table, 1, "red-6")
    version = play(table, 0, "red-2")["move_version"]

    deliver_due()

    assert [call.json["version"] for call in receiver.calls] == [version]
    assert Notice.objects.get(status="dropped").last_error == "The turn has been taken."


@pytest.mark.parametrize(("answer", "size"), [("join", 2), ("join", 3), ("leave", 3)])
def test_an_invitation_that_was_answered_is_not_announced(receiver, answer, size):
    host, invitee = registered(), registered()
    hook(invitee, receiver, kinds=["invited"])
    match = host.create(invite=[invitee.id], size=size)

    assert invitee.call("POST", f"/matches/{match['id']}/{answer}").status_code < 300

    assert (deliver_due(), Notice.objects.get().status) == (0, "dropped")


def test_nothing_more_goes_to_a_channel_once_it_is_deleted(table, receiver):
    channel = hook(table.seats[1], receiver)
    play(table, 0, "red-1")

    table.seats[1].delete(f"/me/channels/{channel['id']}")

    assert (deliver_due(), Notice.objects.get().status) == (0, "dropped")


def test_pruning_takes_only_old_notices_that_are_settled(table, receiver):
    hook(table.seats[1], receiver)
    play(table, 0, "red-1")
    deliver_due()
    table.move(0, "resign")
    assert delivery.prune() == 0

    Notice.objects.update(created_at=timezone.now() - timedelta(days=8))

    assert (delivery.prune(), Notice.objects.get().status) == (1, "pending")


@pytest.mark.django_db(transaction=True)
def test_moves_timeouts_and_other_notices_go_on_while_a_receiver_stalls(receiver):
    table = red_table(clock={"turn_seconds": 60})
    stalled, other_arrived, release = threading.Event(), threading.Event(), threading.Event()

    def answer(handler):
        if handler.path == f"/{table.seats[1].id}":
            stalled.set()
            release.wait(20)
        else:
            other_arrived.set()
        handler.accept()

    def work():
        try:
            return deliver_due()
        finally:
            connection.close()

    receiver.answer = answer
    hook(table.seats[1], receiver, kinds=["your_turn"])
    hook(table.seats[0], receiver, kinds=["your_turn"])
    play(table, 0, "red-1")
    with ThreadPoolExecutor(1) as worker:
        accepted = worker.submit(work)
        assert stalled.wait(10)
        table.advance(61)
        assert other_arrived.wait(10)
        table.move(0, "resign")
        release.set()

        assert accepted.result() == 2
