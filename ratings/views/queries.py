"""What pages and the API accept in a query string. The same classes document the API."""

import datetime as dt
from typing import Any

from django.http import HttpRequest
from drf_spectacular.utils import extend_schema_field
from rest_framework import serializers as s

from ratings.engine.sports import GENDER_CODES, NHL, SPORT_NAMES, SPORTS
from ratings.selectors.parameters import models_of
from ratings.selectors.rows import Invalid
from ratings.sources.parsing import parse_season

LARGEST_ID = 2**31 - 1


@extend_schema_field({"type": "string", "pattern": r"^(19|20)\d\d(-\d\d)?$", "example": "2024-25"})
class SeasonField(s.Field):
    def to_internal_value(self, data: str) -> int:
        try:
            return parse_season(data)
        except ValueError:
            raise s.ValidationError("Write a season as 2024-25.") from None


class GenderField(s.ChoiceField):
    def to_internal_value(self, data: Any) -> str:
        return GENDER_CODES[super().to_internal_value(data)]


class DateField(s.DateField):
    default_error_messages = {"invalid": "Write a real date as 2025-01-31."}

    def to_internal_value(self, value: Any) -> dt.date:
        date = super().to_internal_value(value)
        if not 1900 <= date.year < 2200:
            raise s.ValidationError("Choose a date from 1900 to 2199.")
        return date


def date(help: str = "As of the end of this day.") -> s.Field:
    return DateField(default=None, help_text=help)


def season() -> s.Field:
    return SeasonField(default=None)


def text(help: str, **options: Any) -> s.Field:
    return s.CharField(max_length=200, help_text=help, **(options or {"default": ""}))


def number(help: str, **options: Any) -> s.Field:
    return s.IntegerField(min_value=1, max_value=LARGEST_ID, help_text=help, **(options or {"default": None}))


def choice(choices: Any, kind: type[s.ChoiceField] = s.ChoiceField, **options: Any) -> s.Field:
    message = f"There is no '{{input}}'. Choose from {', '.join(choices)}."
    return kind(list(choices), error_messages={"invalid_choice": message}, **(options or {"default": None}))


def sport() -> s.Field:
    return choice(SPORT_NAMES, default=NHL)


def winter_sport(**options: Any) -> s.Field:
    return choice(SPORTS, **options)


def gender(default: str | None = "M") -> s.Field:
    return choice(
        GENDER_CODES, GenderField, default=default, help_text="Men, unless given." if default else None
    )


def rating_list() -> s.Field:
    return text(
        "For the NHL `simple`, `mov`, `xg` or `forecast`. Otherwise `overall` or a discipline's list."
    )


def nhl_model() -> s.Field:
    return choice(models_of(NHL), default=None, help_text="The site's lead model, unless given.")


def page() -> s.Field:
    return s.IntegerField(default=1, min_value=1, max_value=LARGEST_ID)


def flag(help: str) -> s.Field:
    return s.BooleanField(default=False, help_text=help)


class BadQuery(Invalid):
    def __init__(self, fields: dict[str, str]) -> None:
        super().__init__(" ".join(f"{name}: {cause}" for name, cause in fields.items()))
        self.fields = fields


def query_type(name: str, fields: dict[str, s.Field]) -> type[s.Serializer]:
    return type(name, (s.Serializer,), dict(fields))


def validated(kind: type[s.Serializer], request: HttpRequest) -> dict[str, Any]:
    """A blank counts as not given, which is how a form sends an empty box."""
    found = kind(data={name: value for name, value in request.GET.items() if value})
    if not found.is_valid():
        raise BadQuery({name: str(causes[0]) for name, causes in found.errors.items()})
    return dict(found.validated_data)


def ask(request: HttpRequest, **fields: s.Field) -> dict[str, Any]:
    return validated(query_type("Query", fields), request)
