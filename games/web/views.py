import base64
import hashlib
import json
from pathlib import Path

import msgspec
from django.conf import settings
from django.http import HttpRequest, HttpResponse
from django.shortcuts import render
from django.templatetags.static import static
from django.views.decorators.http import require_safe

from games.engine import OPTIONS
from players.accounts import admission, providers
from players.models import NOTICE_KINDS
from uno13_api.http import middleware

SERVICE_WORKER = Path(__file__).parent / "static" / "web" / "service-worker.js"
LIBRARIES = {"preact": "preact.js", "preact/hooks": "preact-hooks.js", "htm": "htm.js"}
POLICY = (
    "default-src 'none'",
    "style-src 'self'",
    "img-src 'self'",
    "font-src 'self'",
    "connect-src 'self'",
    "worker-src 'self'",
    "manifest-src 'self'",
    "base-uri 'none'",
    "form-action 'none'",
    "frame-ancestors 'none'",
    # With these two the browser refuses to parse any string as HTML, so a name can only ever be text.
    "require-trusted-types-for 'script'",
    "trusted-types service-worker",
)


@require_safe
def page(request: HttpRequest) -> HttpResponse:
    import_map = json.dumps({"imports": {name: static(f"web/vendor/{file}") for name, file in LIBRARIES.items()}})
    # Browsers take an import map only inline, so the policy admits this one by its hash.
    digest = base64.b64encode(hashlib.sha256(import_map.encode()).digest()).decode()
    response = render(
        request,
        "web/page.html",
        {
            "import_map": import_map,
            "contact": settings.UNO13_CONTACT_EMAIL,
            "admission": {
                **msgspec.to_builtins(admission.policy()),
                "providers": [{"provider": each.id, "name": each.name} for each in providers.configured().values()],
            },
            "sends_mail": settings.UNO13_SENDS_MAIL,
            "notice_kinds": NOTICE_KINDS,
            "rule_options": msgspec.to_builtins(OPTIONS),
        },
    )
    response["Content-Security-Policy"] = "; ".join((*POLICY, f"script-src 'self' 'sha256-{digest}'"))
    response["Cache-Control"] = "no-cache"
    return response


def not_found(request: HttpRequest, exception: Exception) -> HttpResponse:
    """A person gets the page, which says that there is no such address. A program gets a problem."""
    in_api = f"{request.path_info}/".startswith("/api/")
    wants_a_page = request.get_preferred_type(["application/json", "text/html"]) == "text/html"
    if in_api or request.method not in ("GET", "HEAD") or not wants_a_page:
        return middleware.not_found(request)
    response = page(request)
    response.status_code = 404
    return response


@require_safe
def service_worker(request: HttpRequest) -> HttpResponse:
    """Served from the root, because a worker controls only the pages beneath its own address."""
    return HttpResponse(
        SERVICE_WORKER.read_bytes(),
        content_type="text/javascript; charset=utf-8",
        headers={"Cache-Control": "no-cache", "Content-Security-Policy": "default-src 'self'"},
    )
