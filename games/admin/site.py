"""The admin site: its front page, and refusals as pages."""

from collections.abc import Callable
from functools import wraps
from typing import Any, NamedTuple

from django.contrib import admin
from django.contrib.admin.exceptions import DisallowedModelAdminLookup
from django.contrib.admin.models import LogEntry
from django.core.exceptions import PermissionDenied
from django.db.models import Q
from django.http import Http404, HttpRequest, HttpResponse, HttpResponseRedirect
from django.template.response import TemplateResponse
from django.urls import reverse

from games.admin import searching, trouble
from games.models import Match, Notice
from players.models import Report
from uno13_api.adminkit import audit


class Figure(NamedTuple):
    label: str
    number: int
    url: str
    alarming: bool


class OperatorSite(admin.AdminSite):
    site_header = site_title = "UNO13 admin"
    index_title = "Overview"
    index_template = "admin/overview.html"
    enable_nav_sidebar = False
    empty_value_display = "–"

    def index(self, request: HttpRequest, extra_context: dict[str, Any] | None = None) -> TemplateResponse:
        watched: list[tuple[str, type[Match | Notice], str, Q]] = [
            ("Overdue matches", Match, "trouble=overdue", trouble.overdue_match()),
            ("Failing matches", Match, "trouble=failing", trouble.FAILING_MATCH),
            ("Overdue notices", Notice, "trouble=overdue", trouble.overdue_notice()),
            ("Failing notices", Notice, "trouble=failing", trouble.FAILING_NOTICE),
            ("Running matches", Match, "status=active", Q(status="active")),
        ]
        figures = []
        for label, model, query, condition in watched:
            if audit.operator(request).has_perm(f"games.view_{model._meta.model_name}"):
                number = model.objects.filter(condition).count()
                url = f"{reverse(f'admin:games_{model._meta.model_name}_changelist')}?{query}"
                figures.append(Figure(label, number, url, alarming=number > 0 and query.startswith("trouble")))
        queue = self.get_model_admin(Report).queue(request)  # type: ignore[attr-defined]
        if audit.operator(request).has_perm("players.view_report"):
            number, url = Report.objects.filter(status="open").count(), reverse("admin:players_report_changelist")
            figures.append(Figure("Open reports", number, f"{url}?status=open", alarming=number > 0))
        latest = list(
            LogEntry.objects.filter(user_id=audit.operator(request).pk)
            .select_related("content_type")
            .order_by("-id")[:10]
        )
        audit.show_names(latest)
        return super().index(
            request, {"figures": figures, "queue": queue, "search_help": searching.HELP, "latest": latest}
        )

    def password_change(self, request: HttpRequest, extra_context: dict[str, Any] | None = None) -> Any:
        # Django's form would leave the account's API tokens alive.
        return HttpResponseRedirect("/settings")

    def admin_view(self, view: Callable[..., Any], cacheable: bool = False) -> Any:
        @wraps(view)
        def explaining(request: HttpRequest, *args: Any, **kwargs: Any) -> Any:
            if repeated := [name for name, values in request.GET.lists() if len(values) > 1]:
                return self._refusal(request, 400, "Repeated parameter", f"Give “{repeated[0][:60]}” only once.")
            try:
                if _is_history(request) and not audit.operator(request).has_perm(audit.PERMISSION):
                    raise PermissionDenied
                return view(request, *args, **kwargs)
            except PermissionDenied:
                return self._refusal(request, 403, "Not allowed", "You have no permission for this.")
            except Http404 as error:
                return self._refusal(request, 404, "Not found", str(error) or "There is no page at this address.")
            except DisallowedModelAdminLookup as error:
                return self._refusal(request, 400, "No such filter", f"{error}.")

        return super().admin_view(explaining, cacheable)

    def _refusal(self, request: HttpRequest, status: int, title: str, text: str) -> HttpResponse:
        context = {**self.each_context(request), "title": title, "text": text}
        return TemplateResponse(request, "admin/refusal.html", context, status=status)


def _is_history(request: HttpRequest) -> bool:
    """Django gives every model such a page, and would show its part of the staff log to all who may view the model."""
    return bool(request.resolver_match and request.resolver_match.view_name.endswith("_history"))
