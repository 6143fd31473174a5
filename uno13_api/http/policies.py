"""What the settings plug into DRF: one parser, no negotiation, a rate for every route, and refusals as problems."""

from collections.abc import Iterable, Mapping
from typing import IO, Any

from django.http import HttpResponse
from rest_framework.negotiation import BaseContentNegotiation
from rest_framework.parsers import BaseParser
from rest_framework.permissions import SAFE_METHODS
from rest_framework.renderers import BaseRenderer
from rest_framework.request import Request
from rest_framework.throttling import BaseThrottle

from uno13_api.http.failures import problem_for
from uno13_api.http.parsing import read_json
from uno13_api.http.problems import problem_response
from uno13_api.http.rates import client_address, spend


class BoundedJsonParser(BaseParser):
    media_type = "application/json"

    def parse(self, stream: IO[Any], media_type: str | None = None, parser_context: Any = None) -> dict[str, Any]:
        return read_json(parser_context["request"]._request)


class NoNegotiation(BaseContentNegotiation):
    """A view has one parser, which judges the Content-Type itself, and one renderer, whatever Accept says."""

    def select_parser(self, request: Request, parsers: Iterable[BaseParser]) -> BaseParser:
        return next(iter(parsers))

    def select_renderer(
        self, request: Request, renderers: Iterable[BaseRenderer], format_suffix: str | None = None
    ) -> tuple[BaseRenderer, str]:
        renderer = next(iter(renderers))
        return renderer, renderer.media_type


class RouteRate(BaseThrottle):
    def allow_request(self, request: Request, view: Any) -> bool:
        spend_route_rate(request, view)
        return True


def spend_route_rate(request: Request, view: Any, *, cost: int = 1) -> None:
    """Spends the rate that the view's `rates` names for this method, or else the usual one for such a call."""
    method = "GET" if (sent := request._request.method) == "HEAD" else sent
    if request.user is None:
        usual, caller = "anonymous", client_address(request._request)
    else:
        usual, caller = "reads" if method in SAFE_METHODS else "writes", str(request.user.pk)
    spend(getattr(view, "rates", {}).get(method, usual), caller, cost=cost)


def answer_with_problem(error: Exception, context: Mapping[str, Any]) -> HttpResponse | None:
    problem = problem_for(error)
    return None if problem is None else problem_response(problem)
