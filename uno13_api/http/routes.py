"""URL patterns that answer with or without a trailing slash, with no redirect."""

from typing import Any

from django.urls.resolvers import RoutePattern, URLPattern
from django.views import View


class _AnySlash(RoutePattern):
    def match(self, path: str) -> tuple[str, tuple[Any, ...], dict[str, Any]] | None:
        return super().match(path.removesuffix("/"))


def route(pattern: str, view: type[View], name: str | None = None) -> URLPattern:
    return URLPattern(_AnySlash(pattern, name=name, is_endpoint=True), view.as_view(), name=name)
