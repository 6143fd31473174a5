"""Sign-up links in the admin: staff make their own, end anybody's, and see who invited whom."""

from typing import Any

from django.contrib import admin
from django.http import HttpRequest

from players.accounts.admission import SignUpLinkInfo
from players.models import SignUpLink
from uno13_api.adminkit import audit


@admin.register(SignUpLink)
class SignUpLinkAdmin(admin.ModelAdmin[SignUpLink]):
    list_display = ("__str__", "inviter", "used", "uses", "expires_at")
    list_select_related = ("inviter",)
    ordering = ("-created_at",)
    search_fields = ("inviter__username", "joined__username")
    search_help_text = "The username of who invited, or of who joined."
    actions = None

    def get_fields(self, request: HttpRequest, obj: SignUpLink | None = None) -> Any:
        return ("uses", "expires_at", *self.get_readonly_fields(request, obj))

    def get_readonly_fields(self, request: HttpRequest, obj: SignUpLink | None = None) -> tuple[str, ...]:
        if obj is None:
            return ()
        # Whoever sees the address can let people in under the inviter's name.
        return ("inviter", "used", "joined", *(["address"] if obj.inviter == audit.operator(request) else []))

    def has_delete_permission(self, request: HttpRequest, obj: SignUpLink | None = None) -> bool:
        return False

    def save_model(self, request: HttpRequest, obj: SignUpLink, form: Any, change: bool) -> None:
        if not change:
            obj.inviter_id = audit.operator(request).pk
        obj.save(update_fields=["uses", "expires_at"] if change else None)  # `used` may have risen meanwhile

    def response_add(self, request: HttpRequest, obj: SignUpLink, post_url_continue: str | None = None) -> Any:
        self.message_user(request, f"Pass this on: {self.address(obj)}")
        return super().response_add(request, obj, post_url_continue)

    def address(self, link: SignUpLink) -> str:
        return SignUpLinkInfo.of(link).url
