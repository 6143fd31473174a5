from uuid import uuid4

import pytest

from games.change import announcements, parcels
from games.change.announcements import Said
from tests.support.api import guest
from tests.support.services import Redis
from uno13_api.lib import redis_calls


@pytest.mark.services
def test_the_first_announcement_after_a_restart_of_redis_is_not_lost(settings):
    with Redis() as server:
        settings.REDIS_URL = server.url
        for number in range(2):
            with server.client().pubsub() as subscription:
                subscription.subscribe(redis_calls.redis_channel(announcements.CHANNEL))
                assert subscription.get_message(timeout=30)["type"] == "subscribe"
                announcements.announce(said := Said(uuid4(), number, [uuid4()]))
                assert announcements.decode(subscription.get_message(timeout=30)["data"])[-1] == said
            server.kill()
            server.start()


@pytest.mark.services
@pytest.mark.django_db(transaction=True)
def test_changes_are_sealed_only_while_somebody_listens(settings, monkeypatch):
    heard = []
    monkeypatch.setattr(announcements, "hearers", [heard.append])
    settings.REDIS_URL = None
    guest().create()
    publisher = announcements._Publisher()
    with Redis() as server, server.client().pubsub() as subscription:
        settings.REDIS_URL = server.url
        publisher.publish(heard)
        subscription.subscribe(redis_calls.redis_channel(announcements.CHANNEL))
        assert subscription.get_message(timeout=30)["type"] == "subscribe"
        for _ in range(2):
            publisher.publish(heard)
        (bare,), (sealed,) = (announcements.decode(subscription.get_message(timeout=30)["data"]) for _ in range(2))
    assert (bare.version, parcels.unpack(bare.parcel)) == (1, None)
    assert parcels.unpack(sealed.parcel).projection.match.id == bare.match_id


@pytest.mark.django_db(transaction=True)
def test_a_failure_to_announce_fails_neither_a_change_nor_a_message(monkeypatch):
    monkeypatch.setattr(announcements, "hearers", [lambda what: 1 / 0])
    anna = guest()
    assert anna.post(f"/matches/{anna.create()['id']}/messages", {"text": "Hi"}, 201)["text"] == "Hi"
