from typing import Any

from django.contrib import admin
from django.db.models import QuerySet
from django.http import HttpRequest, HttpResponse

from ratings.admin.base import Admin
from ratings.models import ApiToken
from ratings.services import tokens


@admin.register(ApiToken)
class ApiTokenAdmin(Admin):
    """A token acts as its user, so only a superuser may make or see someone else's."""

    list_display = ("name", "user", "made_at", "used_at", "revoked_at")
    list_select_related = ("user",)
    actions = ("revoke",)

    def get_queryset(self, request: HttpRequest) -> QuerySet:
        everyone = super().get_queryset(request)
        return everyone if request.user.is_superuser else everyone.filter(user=request.user.pk)

    def get_fields(self, request: HttpRequest, obj: Any = None) -> Any:
        return self.list_display if obj else ("name", "user") if request.user.is_superuser else ("name",)

    def has_change_permission(self, request: HttpRequest, obj: Any = None) -> bool:
        return False

    def has_delete_permission(self, request: HttpRequest, obj: Any = None) -> bool:
        # Not by itself, so that the record stands; only along with its user.
        return "/auth/user/" in request.path and super().has_delete_permission(request, obj)

    def save_model(self, request: HttpRequest, obj: ApiToken, form: Any, change: bool) -> None:
        obj.user = form.cleaned_data.get("user", request.user)
        obj.secret = tokens.issue(obj)  # type: ignore[attr-defined]

    def response_add(self, request: HttpRequest, obj: Any, post_url_continue: Any = None) -> HttpResponse:
        # In the page itself, since a message would pass through a cookie.
        return self.own_page(request, "token", f"Token for {obj}", secret=obj.secret)

    @admin.action(description="Revoke the selected tokens", permissions=["add"])
    def revoke(self, request: HttpRequest, queryset: QuerySet) -> None:
        self.message_user(request, f"{tokens.revoke(queryset)} revoked.")
