"""The admin's login: a password, a second factor for those who have set one up, and a lockout."""

from typing import Any

from django import forms
from django.conf import settings
from django.contrib.admin.forms import AdminAuthenticationForm
from django.contrib.auth.signals import user_login_failed
from django.http import HttpRequest, HttpResponse

from ratings.site import second_factor


class LoginForm(AdminAuthenticationForm):
    code = second_factor.code_field(required=False)

    def clean(self) -> dict[str, Any]:
        cleaned = super().clean()
        if self.user_cache and second_factor.is_on(self.user_cache):
            if not cleaned.get("code"):
                raise forms.ValidationError("This account also needs a code from its authenticator app.")
            second_factor_or_fail(self.request, self.user_cache, cleaned["code"])
        return cleaned


def second_factor_or_fail(request: HttpRequest | None, user: Any, code: str) -> None:
    if not second_factor.verify(user, code):
        # So that guessing codes locks an address out, as guessing passwords does.
        user_login_failed.send(__name__, credentials={"username": user.get_username()}, request=request)
        raise forms.ValidationError("That code is wrong or has been used. Wait for the next one.")


def locked_out(request: HttpRequest, response: HttpResponse, credentials: Any) -> HttpResponse:
    from ratings.views.base import error_page

    seconds = int(settings.AXES_COOLOFF_TIME.total_seconds())
    reply = error_page(429, f"Too many logins have failed. Try again in {seconds // 60} minutes.")
    reply["Retry-After"] = seconds
    return reply
