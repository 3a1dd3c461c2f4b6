"""An authenticator app, with recovery codes for the day that the phone is lost."""

from typing import Any

from django import forms
from django.db import transaction
from django_otp import verify_token
from django_otp.plugins.otp_static.models import StaticDevice, StaticToken
from django_otp.plugins.otp_totp.models import TOTPDevice

RECOVERY_CODES = 10
APP_DIGITS = 6


def code_field(required: bool = True) -> forms.CharField:
    attributes = {"autocomplete": "one-time-code", "autocapitalize": "none", "spellcheck": "false"}
    return forms.CharField(required=required, max_length=20, widget=forms.TextInput(attributes))


def is_on(user: Any) -> bool:
    return TOTPDevice.objects.filter(user=user, confirmed=True).exists()


def verify(user: Any, code: str) -> bool:
    """Each code works once. Wrong ones slow the account's next try, from any address."""
    code = "".join(code.split()).lower()
    kind = TOTPDevice if len(code) == APP_DIGITS else StaticDevice
    device = kind.objects.filter(user=user, confirmed=True).first()
    return bool(device and verify_token(user, device.persistent_id, code))


@transaction.atomic
def turn_on(user: Any, key: str, code: str) -> list[str]:
    """The recovery codes, or none if the code does not show that the app has the key."""
    turn_off(user)
    if not TOTPDevice.objects.create(user=user, name="app", key=key).verify_token("".join(code.split())):
        transaction.set_rollback(True)
        return []
    recovery = StaticDevice.objects.create(user=user, name="recovery codes")
    return [recovery.token_set.create(token=StaticToken.random_token()).token for _ in range(RECOVERY_CODES)]


@transaction.atomic
def turn_off(user: Any) -> None:
    for kind in (TOTPDevice, StaticDevice):
        kind.objects.filter(user=user).delete()


def recovery_codes_left(user: Any) -> int:
    return StaticToken.objects.filter(device__user=user).count()
