from pathlib import Path
from tempfile import TemporaryDirectory
from typing import Any

from django import forms
from django.contrib import admin
from django.core.exceptions import PermissionDenied
from django.db.models import QuerySet
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect

from ratings import dispatch
from ratings.admin.base import Published
from ratings.admin.imports import FactsForm
from ratings.models import Yardstick
from ratings.sources.records import SourceError


class YardstickForm(forms.Form):
    file = forms.FileField(
        help_text="Columns date, home and away, then one column of home win chances for each yardstick."
    )
    date_order = forms.ChoiceField(
        choices=FactsForm.base_fields["date_order"].choices,  # type: ignore[attr-defined]
        required=False,
        help_text="Needed only if the dates could be read either way.",
    )


@admin.register(Yardstick)
class YardstickAdmin(Published):
    list_display = ("name", "last_date")

    def get_queryset(self, request: HttpRequest) -> QuerySet:
        return super().get_queryset(request).defer("chances", "score")

    def add_view(self, request: HttpRequest, form_url: str = "", extra_context: Any = None) -> HttpResponse:
        from ratings.services.yardsticks import add_yardsticks

        if not self.has_add_permission(request):
            raise PermissionDenied
        form = YardstickForm(request.POST or None, request.FILES or None)
        if form.is_valid():
            with TemporaryDirectory() as folder:
                with (path := Path(folder, "upload")).open("wb") as file:
                    file.writelines(form.cleaned_data["file"].chunks())
                try:
                    added = add_yardsticks(path, form.cleaned_data["date_order"])
                except SourceError as error:
                    form.add_error("file", forms.ValidationError(str(error).splitlines()))
                else:
                    dispatch.start_work()
                    self.message_user(
                        request, "; ".join(f"{name}: {count:,} games" for name, count in added.items())
                    )
                    return redirect("admin:ratings_yardstick_changelist")
        lead = "Someone else's chances, shown beside ours on the accuracy page. No model reads them."
        return self.own_page(request, "form", "Add a yardstick", form=form, lead=lead, verb="Upload")
