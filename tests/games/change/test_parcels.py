import pytest

from games.change import announcements, parcels
from games.queries import projection
from games.streams import loading
from tests.support.api import registered, started

pytestmark = pytest.mark.django_db(transaction=True)


@pytest.fixture
def on_each_change(monkeypatch):
    return lambda hear: monkeypatch.setattr(announcements, "hearers", [hear])


def shown(news, viewer):
    entries = projection.entry_views(news.match, news.moves, news.projection.people, viewer)
    return news.projection.view(viewer).tag, news.after, entries


@pytest.mark.parametrize("carried", [lambda changed: changed, lambda changed: parcels.unpack(parcels.pack(changed))])
def test_a_change_shows_every_viewer_what_the_database_would_with_no_query(
    carried, on_each_change, django_assert_num_queries
):
    anna, bruno, watcher = registered(), registered(), registered()
    viewers, pairs = [each.player.id for each in (anna, bruno, watcher)], []

    def compare(heard):
        with django_assert_num_queries(0):
            news = loading.news_of(carried(heard))
            unpacked = [shown(news, viewer) for viewer in viewers]
        loaded = loading.latest(news.match.id, news.after)
        pairs.append((unpacked, [shown(loaded, viewer) for viewer in viewers]))

    on_each_change(compare)
    table = started(anna, bruno, bots=["easy"], rules={"max_partijas": 1, "hand_size": 3})
    assert table.play_on()["status"] == "finished"
    assert pairs[-1][0][0][2][-1].version == table.view(0)["version"]
    assert all(unpacked == loaded for unpacked, loaded in pairs)


def test_a_parcel_shows_redis_nothing_and_opens_only_with_the_installations_secret(on_each_change, settings):
    heard = []
    on_each_change(heard.append)
    started(registered(), registered())
    parcel = parcels.pack(heard[-1])
    match = parcels.unpack(parcel).projection.match
    assert not any(secret.encode() in parcel for secret in (match.seed, *match.state.hands[0]))
    assert parcels.unpack(parcel[:-1] + bytes([parcel[-1] ^ 1])) is None
    settings.SECRET_KEY = "another installation's"
    parcels._seal.cache_clear()
    try:
        assert parcels.unpack(parcel) is None
    finally:
        parcels._seal.cache_clear()
