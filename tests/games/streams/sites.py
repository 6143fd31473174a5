import secrets

from django.conf import settings

from tests.support.server import Site, site_on_services


def site_in_this_mode(**options):
    """On SQLite, or on PostgreSQL and Redis, as the test run is."""
    return site_on_services(**options) if settings.REDIS_URL else Site(**options)


def migrated(site):
    site.run("migrate")
    return site


def change_luck(caller, match_id, times=1):
    """The cheapest way to a new version. Returns the last."""
    for _ in range(times):
        view = caller.post(f"/matches/{match_id}/join", {"luck": secrets.token_hex(4)})
    return view["version"]
