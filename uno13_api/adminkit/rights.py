"""Giving out permissions, which is for superusers alone."""

from typing import Any

from django import forms
from django.contrib import admin
from django.contrib.auth.models import Group, Permission
from django.db.models import QuerySet
from django.http import HttpRequest

from uno13_api.adminkit import audit


class PermissionsField(forms.ModelMultipleChoiceField[Permission]):
    """Only the permissions that some page or operation asks for: Django's "Can delete move" would be a lie."""

    def __init__(self, site: admin.AdminSite) -> None:
        super().__init__(_meaningful(site), required=False, widget=forms.CheckboxSelectMultiple, label="Permissions")

    def label_from_instance(self, obj: Permission) -> str:
        return obj.name


def _meaningful(site: admin.AdminSite) -> QuerySet[Permission]:
    codenames = [
        codename
        for model in site._registry
        if model is not Group
        for codename in (f"view_{model._meta.model_name}", *(each for each, _ in model._meta.permissions))
    ]
    return Permission.objects.filter(codename__in=codenames).order_by("content_type__model", "id")


class GroupAdmin(admin.ModelAdmin[Group]):
    """Whoever could edit a group could give themselves any permission."""

    ordering = ("name",)

    def formfield_for_manytomany(self, db_field: Any, request: HttpRequest, **kwargs: Any) -> PermissionsField:
        return PermissionsField(self.admin_site)

    def has_view_permission(self, request: HttpRequest, obj: Group | None = None) -> bool:
        return audit.operator(request).is_superuser

    has_add_permission = has_change_permission = has_delete_permission = has_view_permission

    def construct_change_message(self, request: HttpRequest, form: Any, formsets: Any, add: bool = False) -> Any:
        return describe_changes(form)


def describe_changes(form: forms.BaseForm) -> str:
    """The new values, where Django would log only the fields' names."""
    changes = []
    for field in form.changed_data:
        value = form.cleaned_data[field]
        if isinstance(value, QuerySet):
            value = ", ".join(getattr(each, "codename", each.name) for each in value) or "none"
        changes.append(f"{field} to {value}")
    return f"Set {'; '.join(changes)}." if changes else "Saved with no change."
