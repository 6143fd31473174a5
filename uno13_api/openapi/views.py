"""/api/schema and /api/docs."""

from functools import cache
from typing import Any

from django.http import HttpResponse
from django.utils import translation
from drf_spectacular.generators import SchemaGenerator
from drf_spectacular.views import SpectacularSwaggerSplitView
from rest_framework.request import Request

from uno13_api.http.views import PublicView, reply
from uno13_api.openapi.lasting import lasting


@cache
def openapi_schema() -> dict[str, Any]:
    """Built once: it takes long, and only a new release changes it."""
    with translation.override("en"):
        schema: dict[str, Any] = SchemaGenerator().get_schema(public=True)  # type: ignore[no-untyped-call]
    return schema


@cache
def lasting_schema() -> dict[str, Any]:
    return lasting(openapi_schema())


class SchemaView(PublicView):
    schema = None

    def get(self, request: Request) -> HttpResponse:
        return reply(lasting_schema())


class ExactSchemaView(PublicView):
    schema = None

    def get(self, request: Request) -> HttpResponse:
        return reply(openapi_schema())


class DocsView(SpectacularSwaggerSplitView):
    schema = None
