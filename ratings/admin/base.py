"""What the admin's pages share."""

import hashlib
from functools import cached_property
from typing import Any

from django import forms
from django.contrib import admin
from django.core.paginator import Paginator
from django.http import HttpRequest, HttpResponse
from django.template.response import TemplateResponse

from ratings import dispatch
from ratings.models.storage import locked
from ratings.services.publish import publish
from ratings.sources.nations import nation_code

MOST_COUNTED = 100_000


class CappedPaginator(Paginator):
    """Counting millions of rows takes seconds, and nobody pages that far."""

    @cached_property
    def count(self) -> int:
        return self.object_list.order_by()[:MOST_COUNTED].count()  # type: ignore[attr-defined]


class Admin(admin.ModelAdmin):
    paginator = CappedPaginator
    show_full_result_count = False
    show_facets = admin.ShowFacets.NEVER
    list_per_page = 50

    def own_page(self, request: HttpRequest, template: str, title: str, **context: Any) -> HttpResponse:
        shared = {**self.admin_site.each_context(request), "opts": self.opts, "title": title}
        return TemplateResponse(request, f"admin/ratings/{template}.html", shared | context)


class ReadOnly(Admin):
    def has_add_permission(self, request: HttpRequest) -> bool:
        return False

    def has_change_permission(self, request: HttpRequest, obj: Any = None) -> bool:
        return False

    def has_delete_permission(self, request: HttpRequest, obj: Any = None) -> bool:
        return False


class Published(Admin):
    """An edit that readers can see. It waits its turn behind imports, then starts any work that it causes."""

    def changeform_view(self, request: HttpRequest, *args: Any, **kwargs: Any) -> HttpResponse:
        return self._writing(super().changeform_view, request, *args, **kwargs)

    def delete_view(self, request: HttpRequest, *args: Any, **kwargs: Any) -> HttpResponse:
        return self._writing(super().delete_view, request, *args, **kwargs)

    def changelist_view(self, request: HttpRequest, *args: Any, **kwargs: Any) -> HttpResponse:
        return self._writing(super().changelist_view, request, *args, **kwargs)

    def delete_model(self, request: HttpRequest, obj: Any) -> None:
        self.delete_queryset(request, self.model.objects.filter(pk=obj.pk))

    def _writing(self, view: Any, request: HttpRequest, *args: Any, **kwargs: Any) -> HttpResponse:
        if request.method != "POST":
            return view(request, *args, **kwargs)
        with locked():
            response = view(request, *args, **kwargs)
            if response.status_code == 302:
                publish()
                dispatch.start_work()
        return response


class GuardedForm(forms.ModelForm):
    """Refuses to save over what an import, or another editor, changed after the form was opened."""

    opened_as = forms.CharField(widget=forms.HiddenInput, required=False)

    def __init__(self, *args: Any, **kwargs: Any) -> None:
        super().__init__(*args, **kwargs)
        values = [getattr(self.instance, field.attname) for field in self.instance._meta.concrete_fields]
        self.stamp = self.initial["opened_as"] = hashlib.sha256(repr(values).encode()).hexdigest()[:16]

    def clean(self) -> dict[str, Any]:
        if self.instance.pk and self.cleaned_data.get("opened_as") not in ("", self.stamp):
            raise forms.ValidationError(
                "This has changed since you opened it. Open it again, and repeat your edit."
            )
        return super().clean() or self.cleaned_data


def refuse(problem: str | None, field: str | None = None) -> None:
    """Raises a reader's complaint, which is a clause, as a form's sentence."""
    if problem:
        sentence = f"{problem[0].upper()}{problem[1:]}."
        raise forms.ValidationError({field: sentence} if field else sentence)


def typed_nation(text: str) -> str:
    if text and not nation_code(text):
        refuse("this nation is not known: give its three-letter code", "nation")
    return nation_code(text)
