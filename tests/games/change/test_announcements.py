from uuid import uuid4

import pytest

from games.change import announcements
from games.change.announcements import Said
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
