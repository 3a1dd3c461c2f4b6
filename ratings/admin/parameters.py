import datetime as dt
from typing import Any

from django import forms
from django.contrib import admin
from django.db.models import QuerySet
from django.http import HttpRequest

from ratings.admin.base import Published
from ratings.engine.parameters import changed, defaults, fields
from ratings.engine.sports import FORECAST, list_label
from ratings.models import Correction, Fit, Parameter, SportSetting
from ratings.selectors.parameters import elo_parameters, models_of
from ratings.services import edits, stale


class Fixed(Published):
    """Its rows come with the site, and only their values change."""

    def has_add_permission(self, request: HttpRequest) -> bool:
        return False

    def has_delete_permission(self, request: HttpRequest, obj: Any = None) -> bool:
        return False


class ParameterForm(forms.ModelForm):
    def clean_value(self) -> str:
        try:
            changed(elo_parameters(self.instance.sport), {self.instance.name: self.cleaned_data["value"]})
        except ValueError as error:
            raise forms.ValidationError(str(error)) from error
        return self.cleaned_data["value"]


@admin.register(Parameter)
class ParameterAdmin(Fixed):
    form = ParameterForm
    list_display = ("name", "sport", "value", "default", "meaning")
    list_filter = ("sport",)
    ordering = ("pk",)
    fields = ("sport", "name", "meaning", "value", "default")
    readonly_fields = ("sport", "name", "meaning", "default")

    def meaning(self, parameter: Parameter) -> str:
        return fields(defaults(parameter.sport))[parameter.name].metadata["help"]

    def default(self, parameter: Parameter) -> str:
        return str(getattr(defaults(parameter.sport), parameter.name)).lower().removesuffix(".0")

    def save_model(self, request: HttpRequest, obj: Parameter, form: Any, change: bool) -> None:
        edits.set_parameters(obj.sport, {obj.name: obj.value})


class LeadModelForm(forms.ModelForm):
    def __init__(self, *args: Any, **kwargs: Any) -> None:
        super().__init__(*args, **kwargs)
        models = {name: list_label(name) for name in models_of(self.instance.sport)}
        self.fields["lead_model"] = forms.ChoiceField(
            choices=models, help_text=self.fields["lead_model"].help_text
        )


@admin.register(SportSetting)
class LeadModelAdmin(Fixed):
    form = LeadModelForm
    list_display = ("sport", "lead_model")
    fields = ("sport", "lead_model")
    readonly_fields = ("sport",)


@admin.register(Fit)
class FitAdmin(Published):
    """Made by the `fit` command. Deleting one brings the built-in values back."""

    list_display = ("__str__", "made_at")

    def has_add_permission(self, request: HttpRequest) -> bool:
        return False

    def has_change_permission(self, request: HttpRequest, obj: Any = None) -> bool:
        return False

    def delete_queryset(self, request: HttpRequest, queryset: QuerySet) -> None:
        for fit in queryset.exclude(subject=Fit.SHOTS):
            stale.mark_sport(fit.subject, dt.date(fit.through + 1, 7, 1), only=FORECAST)
        queryset.delete()


@admin.register(Correction)
class CorrectionAdmin(Published):
    list_display = ("made_at", "sport", "subject", "change")
    list_filter = ("sport",)
    ordering = ("-pk",)
    fields = ("sport", "subject", "change", "made_at")
