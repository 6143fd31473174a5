"""The base of every model's pages: nothing is added, edited or deleted, and the operations are the only way to act."""

from collections.abc import Sequence
from functools import partial
from typing import Any

from django.contrib import admin, messages
from django.contrib.admin.helpers import ACTION_CHECKBOX_NAME
from django.core.exceptions import PermissionDenied, ValidationError
from django.core.signing import BadSignature
from django.db.models import Q, QuerySet
from django.http import Http404, HttpRequest, HttpResponse, HttpResponseRedirect
from django.template.response import TemplateResponse
from django.urls import URLPattern, path

from uno13_api.adminkit import audit, batches, markup
from uno13_api.adminkit.listing import Listing
from uno13_api.adminkit.operations import M, Operation

LONGEST_SEARCH = 300

_LEVELS = {"done": messages.SUCCESS, "refused": messages.WARNING, "failed": messages.ERROR}


class RecordAdmin(admin.ModelAdmin[M]):
    key: tuple[str, ...] = ("created_at", "id")  # unique, and served by an index
    # For a table too large to count or to read through: how many rows one page searches.
    most_searched: int | None = None
    operations: Sequence[Operation[M]] = ()

    change_list_template = "staff/list.html"
    change_form_template = "staff/record.html"
    list_per_page = 50
    show_facets = admin.ShowFacets.NEVER
    sortable_by = ()

    def has_add_permission(self, request: HttpRequest) -> bool:
        return False

    def has_change_permission(self, request: HttpRequest, obj: M | None = None) -> bool:
        return False

    def has_delete_permission(self, request: HttpRequest, obj: M | None = None) -> bool:
        return False

    # Lists

    def get_key(self, request: HttpRequest) -> tuple[str, ...]:
        return self.key

    def search(self, request: HttpRequest, term: str) -> Q:
        raise NotImplementedError

    def get_search_results(
        self, request: HttpRequest, queryset: QuerySet[M], search_term: str
    ) -> tuple[QuerySet[M], bool]:
        term = search_term.replace("\0", "").strip()[:LONGEST_SEARCH]
        return queryset.filter(self.search(request, term)) if term else queryset, False

    def lookup_allowed(self, lookup: str, value: str, request: HttpRequest | None = None) -> bool:
        # Django allows any lookup on a model's own columns, and ?seed__startswith= would spell out a secret.
        return any(lookup == getattr(each, "parameter_name", None) for each in self.list_filter)

    def get_changelist(self, request: HttpRequest, **kwargs: Any) -> type[Listing]:
        return Listing

    def changelist_view(self, request: HttpRequest, extra_context: dict[str, Any] | None = None) -> HttpResponse:
        title = str(self.opts.verbose_name_plural).capitalize()
        return super().changelist_view(request, {"title": title, **(extra_context or {})})

    # One record

    def find(self, request: HttpRequest, object_id: str) -> M:
        if not self.has_view_permission(request):
            raise PermissionDenied
        if (record := self.get_object(request, object_id)) is None:
            raise Http404(f"There is no such {self.opts.verbose_name}.")
        return record

    def page(self, request: HttpRequest, template: str, **context: Any) -> TemplateResponse:
        request.current_app = self.admin_site.name
        return TemplateResponse(
            request, template, {**self.admin_site.each_context(request), "opts": self.opts, **context}
        )

    def render_change_form(
        self, request: HttpRequest, context: dict[str, Any], *args: Any, **more: Any
    ) -> HttpResponse:
        record = context["original"]
        context.update(title=audit.title_of(record), offered=self.offered(request, record))
        if context["subtitle"] == context["title"]:
            context["subtitle"] = None
        return super().render_change_form(request, context, *args, **more)

    def history_view(self, request: HttpRequest, object_id: str, extra_context: Any = None) -> HttpResponse:
        response = super().history_view(request, object_id, extra_context)
        if isinstance(response, TemplateResponse) and (shown := response.context_data):
            shown["title"] = f"Staff log: {shown['object']}"
            audit.show_names(shown["action_list"])
        return response

    # Operations

    def permitted(self, request: HttpRequest) -> list[Operation[M]]:
        return [each for each in self.operations if audit.operator(request).has_perm(each.permission)]

    def offered(self, request: HttpRequest, record: M) -> list[Operation[M]]:
        return [each for each in self.permitted(request) if not each.obstacle(record, audit.operator(request))]

    def describe(self, record: M) -> str:
        """What a confirmation says of its record."""
        return str(record)

    def get_urls(self) -> list[URLPattern]:
        name = f"{self.opts.app_label}_{self.opts.model_name}_do"
        view = self.admin_site.admin_view(self.operation_view)
        return [path("<object_id>/do/<slug:name>/", view, name=name), *super().get_urls()]

    def operation_view(self, request: HttpRequest, object_id: str, name: str) -> HttpResponse:
        record = self.find(request, object_id)
        operation = next((each for each in self.permitted(request) if each.name == name), None)
        if operation is None:
            raise PermissionDenied
        back = markup.page_url(f"{self.opts.app_label}_{self.opts.model_name}", record.pk)
        if obstacle := operation.obstacle(record, audit.operator(request)):
            messages.warning(request, obstacle)
            return HttpResponseRedirect(back)
        form = operation.form(record, request.POST if "confirmed" in request.POST else None)
        if not form.is_valid():
            context = {"operation": operation, "form": form, "back": back, "records": [self.describe(record)]}
            return self.page(request, "staff/confirm.html", title=f"{operation.label}?", original=record, **context)
        outcome = operation.perform(request, record, form.cleaned_data)
        if outcome.download:
            return outcome.download
        if outcome.secret:
            return self.page(request, "staff/secret.html", title=outcome.text, secret=outcome.secret, back=back)
        messages.add_message(request, _LEVELS[outcome.kind], outcome.text)
        return HttpResponseRedirect(back)

    def get_actions(self, request: HttpRequest) -> dict[str, Any]:
        return {
            each.name: (partial(RecordAdmin._many_view, operation=each), each.name, each.label)
            for each in self.permitted(request)
            if each.for_many
        }

    def response_action(self, request: HttpRequest, *args: Any, **more: Any) -> HttpResponse | None:
        try:
            return super().response_action(request, *args, **more)
        except (ValidationError, BadSignature):
            messages.error(request, "That selection cannot be read. Select the rows again.")
            return None

    def _many_view(self, request: HttpRequest, records: QuerySet[M], *, operation: Operation[M]) -> HttpResponse | None:
        form = operation.form(None, request.POST if "confirmed" in request.POST else None)
        context: dict[str, Any] = {
            "operation": operation,
            "form": form,
            "back": request.get_full_path(),
            "selected": request.POST.getlist(ACTION_CHECKBOX_NAME),
            "select_across": request.POST.get("select_across", "0"),
        }
        if not form.is_valid():
            named, total = [self.describe(record) for record in records[:10]], records.count()
            context.update(records=named, total=total, unnamed=total - len(named))
            return self.page(request, "staff/confirm.html", title=f"{operation.label}?", **context)
        progress = batches.Progress.read(request.POST.get("progress"))
        if batches.run_round(request, operation, records.prefetch_related(None), form.cleaned_data, progress):
            batches.report(request, operation, progress)
            return None
        context.update(progress=progress, total=request.POST.get("total"))
        return self.page(request, "staff/progress.html", title=f"{operation.label}: under way", **context)
