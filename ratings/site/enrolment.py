"""The page where an editor turns two-factor login on or off."""

from base64 import b32encode
from typing import Any

import segno
from django import forms
from django.contrib import admin, messages
from django.contrib.auth import SESSION_KEY, authenticate
from django.contrib.sessions.models import Session
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.views.decorators.debug import sensitive_post_parameters
from django_otp.plugins.otp_totp.models import TOTPDevice, default_key

from ratings.site import second_factor
from ratings.site.login import second_factor_or_fail

PENDING = "two_factor_key"


class ChangeForm(forms.Form):
    """Asks for the password too, so that an open browser is not enough to change the lock."""

    password = forms.CharField(strip=False, widget=forms.PasswordInput({"autocomplete": "current-password"}))
    code = second_factor.code_field()

    def __init__(self, request: HttpRequest) -> None:
        super().__init__(request.POST if request.method == "POST" else None)
        self.request = request

    def clean_password(self) -> None:
        name = self.request.user.get_username()
        if not authenticate(self.request, username=name, password=self.cleaned_data["password"]):
            raise forms.ValidationError("That is not your password.")


@sensitive_post_parameters()
def two_factor(request: HttpRequest) -> HttpResponse:
    form = ChangeForm(request)
    context = _turning_off(request, form) if second_factor.is_on(request.user) else _turning_on(request, form)
    if context is None:
        messages.success(request, "Two-factor login is off.")
        return redirect("admin:index")
    context |= {**admin.site.each_context(request), "title": "Two-factor login", "form": form}
    return render(request, "account/two_factor.html", context)


def _turning_on(request: HttpRequest, form: ChangeForm) -> dict[str, Any]:
    key = request.session.setdefault(PENDING, default_key())
    if form.is_valid():
        if codes := second_factor.turn_on(request.user, key, form.cleaned_data["code"]):
            del request.session[PENDING]
            _end_other_sessions(request)
            return {"recovery_codes": codes}
        form.add_error("code", "That code does not match. Check the phone's clock, and try the next one.")
    device = TOTPDevice(user=request.user, key=key)
    picture = segno.make(device.config_url).svg_data_uri(scale=4, light="white")
    return {"picture": picture, "key": b32encode(device.bin_key).decode()}


def _turning_off(request: HttpRequest, form: ChangeForm) -> dict[str, Any] | None:
    if form.is_valid():
        try:
            second_factor_or_fail(request, request.user, form.cleaned_data["code"])
        except forms.ValidationError as error:
            form.add_error("code", error)
        else:
            second_factor.turn_off(request.user)
            return None
    return {"is_on": True, "codes_left": second_factor.recovery_codes_left(request.user)}


def _end_other_sessions(request: HttpRequest) -> None:
    """They were opened with the password alone."""
    for session in Session.objects.exclude(pk=request.session.session_key):
        if session.get_decoded().get(SESSION_KEY) == request.session[SESSION_KEY]:
            session.delete()
