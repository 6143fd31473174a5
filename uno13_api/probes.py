"""/healthz, /readyz and /metrics."""

import hmac
from collections.abc import Iterator
from typing import Any

import redis
from django.conf import settings
from django.db import Error as DatabaseError
from django.http import HttpResponse
from django.utils.translation import gettext as _
from prometheus_client import CONTENT_TYPE_PLAIN_0_0_4, generate_latest
from prometheus_client.core import GaugeMetricFamily
from prometheus_client.registry import Collector
from rest_framework.request import Request

from games.actions import sweep
from games.notices import delivery
from uno13_api.http.problems import Problem
from uno13_api.http.views import PublicView, reply
from uno13_api.lib import redis_calls
from uno13_api.serving import shared_metrics

STALLED_SECONDS = 30


class Probe(PublicView):
    schema = None


class Alive(Probe):
    throttle_classes = ()  # counting would cost more than the answer, and make it depend on Redis

    def get(self, request: Request) -> HttpResponse:
        return reply({"status": "ok"})


class Ready(Probe):
    def get(self, request: Request) -> HttpResponse:
        checks = {"database": "ok", "broker": _broker(), "sweep": "unknown"}
        backlog: dict[str, Any] = {}
        try:
            backlog = {"backlog": sweep.backlog(), "lag_seconds": round(sweep.lag(), 1)}
            checks["sweep"] = "stalled" if backlog["lag_seconds"] > STALLED_SECONDS else "ok"
        except DatabaseError:
            checks["database"] = "down"
        if failing := [name for name, state in checks.items() if state in ("down", "stalled")]:
            detail = _("Not ready: %(parts)s.") % {"parts": ", ".join(failing)}
            raise Problem("unavailable", detail, checks=checks, **backlog)
        return reply({"status": "ok", "checks": checks, **backlog})


class Metrics(Probe):
    def get(self, request: Request) -> HttpResponse:
        if not settings.UNO13_METRICS_TOKEN:
            raise Problem("not_found")
        offered = request.headers.get("Authorization", "").encode(errors="replace")
        if not hmac.compare_digest(offered, f"Bearer {settings.UNO13_METRICS_TOKEN}".encode()):
            raise Problem("unauthenticated")
        text = generate_latest(shared_metrics.registry()) + generate_latest(_Backlogs())
        return HttpResponse(text, CONTENT_TYPE_PLAIN_0_0_4)


class _Backlogs(Collector):
    """Read from the database at each scrape, so that they keep growing when no worker is left to report them."""

    def collect(self) -> Iterator[GaugeMetricFamily]:
        try:
            yield GaugeMetricFamily("uno13_sweep_backlog", "Matches with work due", sweep.backlog())
            yield GaugeMetricFamily(
                "uno13_sweep_oldest_seconds", "How long the oldest due work has waited", sweep.lag()
            )
            yield GaugeMetricFamily("uno13_outbox_backlog", "Notices waiting to be sent", delivery.backlog())
            reachable = True
        except DatabaseError:
            reachable = False
        yield GaugeMetricFamily("uno13_database_up", "Whether the database answers", reachable)


def _broker() -> str:
    if settings.REDIS_URL is None:
        return "unused"
    try:
        redis_calls.client(settings.REDIS_URL).ping()  # not through `attempt`, whose rest would hide a recovery
    except redis.RedisError:
        return "down"
    return "ok"
