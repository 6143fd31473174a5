"""What happens around every request, and Django's error pages as problems."""

import logging
import sys
import time
from collections.abc import Callable
from functools import lru_cache

from django.core.signals import got_request_exception
from django.http import HttpRequest, HttpResponse
from django.http.response import HttpResponseBase
from django.urls import Resolver404, ResolverMatch, get_resolver
from django.utils import translation

from uno13_api.http.cors import cors_headers
from uno13_api.http.failures import problem_for
from uno13_api.http.language import accepted_language, caller_language
from uno13_api.http.problems import Problem, problem_response
from uno13_api.lib import logs
from uno13_api.lib.metrics import REFUSED, REQUESTS

Handler = Callable[[HttpRequest], HttpResponseBase]

REFUSAL = "uno13.refusal"  # in the environ: a Problem that the server found, and left to be worded here

_METHODS = frozenset({"GET", "HEAD", "POST", "PUT", "PATCH", "DELETE", "OPTIONS"})
_PROBES = frozenset({"/healthz", "/readyz", "/metrics"})

log = logging.getLogger("uno13_api.requests")


def observe(get_response: Handler) -> Handler:
    """Gives each request an id, a log line and a latency sample. They name its route, never its path or query."""

    def middleware(request: HttpRequest) -> HttpResponseBase:
        started = time.perf_counter()
        request_id = logs.choose_request_id(request.META.get("HTTP_X_REQUEST_ID"))
        before = logs.request_id.set(request_id)
        response = get_response(request)
        response["X-Request-ID"] = request_id
        seconds = time.perf_counter() - started
        found, status = request.resolver_match, response.status_code
        route = f"/{found.route}" if found else "other"
        method = request.method if request.method in _METHODS else "other"
        REQUESTS.labels(method, route, status).observe(seconds)
        level = logging.WARNING if status >= 500 else logging.DEBUG if route in _PROBES else logging.INFO
        if log.isEnabledFor(level):
            facts = {"method": method, "route": route, "status": status, "ms": round(seconds * 1000, 1)}
            if found and "match_id" in found.kwargs:
                facts["match_id"] = found.kwargs["match_id"]
            log.log(level, "request", extra=facts)
        logs.request_id.reset(before)
        return response

    return middleware


def answer_api_calls(get_response: Handler) -> Handler:
    """Calls the views of /api/v1 and the probes directly: they need no sessions, CSRF, static files or redirects."""

    def middleware(request: HttpRequest) -> HttpResponseBase:
        if problem := request.META.get(REFUSAL):
            REFUSED.labels(problem.code).inc()
            return refusal(request, problem)
        path = request.path_info
        if path.startswith("/api/v1/") or path.removesuffix("/") in _PROBES:
            return _call_view(request)
        return get_response(request)

    def with_cors(request: HttpRequest) -> HttpResponseBase:
        if not request.path_info.startswith("/api/"):
            return middleware(request)
        preflight = request.method == "OPTIONS" and "HTTP_ACCESS_CONTROL_REQUEST_METHOD" in request.META
        response = HttpResponse(status=204) if preflight else middleware(request)
        for name, value in cors_headers(request.META.get("HTTP_ORIGIN"), preflight=preflight).items():
            response[name] = f"{response[name]}, {value}" if name in response else value
        return response

    return with_cors


def _call_view(request: HttpRequest) -> HttpResponseBase:
    try:
        found = request.resolver_match = _resolve(request.path_info)
    except Resolver404:
        return not_found(request)
    try:
        response: HttpResponseBase = found.func(request, *found.args, **found.kwargs)
    except Exception:
        # Left to Django, the reply would lose its CORS headers, and under DEBUG be a page of local variables.
        log.exception("A view failed")
        got_request_exception.send(sender=None, request=request)
        return server_error(request)
    response["X-Content-Type-Options"] = "nosniff"
    return response


def _resolve(path: str) -> ResolverMatch:
    return _resolve_again(path) if path.endswith("/moves") else get_resolver().resolve(path)


@lru_cache(maxsize=4096)
def _resolve_again(path: str) -> ResolverMatch:
    """A live match's moves all come to one address."""
    return get_resolver().resolve(path)


def refusal(request: HttpRequest, problem: Problem) -> HttpResponse:
    """A problem reply from outside any API view."""
    header = request.META.get("HTTP_ACCEPT_LANGUAGE", "")
    # After a failure of ours the database may be the cause, and is not asked again.
    with translation.override(caller_language(request) if problem.status < 500 else accepted_language(header)):
        return problem_response(problem)


def bad_request(request: HttpRequest, exception: Exception) -> HttpResponse:
    return refusal(request, problem_for(exception) or Problem("invalid", errors={}))


def not_found(request: HttpRequest) -> HttpResponse:
    return refusal(request, Problem("not_found"))


def server_error(request: HttpRequest) -> HttpResponse:
    return refusal(request, problem_for(sys.exception()) or Problem("server_error"))
