"""The import desk: upload, preview, confirm, follow and undo."""

from typing import Any

from django import forms
from django.contrib import admin
from django.core.exceptions import PermissionDenied
from django.db.models import QuerySet
from django.http import HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, redirect

from ratings import dispatch
from ratings.admin.base import ReadOnly
from ratings.engine.sports import GENDERS, TECHNIQUES
from ratings.models import Feed, Import, Pool, choices
from ratings.models.races import LEVELS
from ratings.selectors.rows import Invalid
from ratings.services import imports, undo
from ratings.services.report import Report
from ratings.sources.limits import MAX_FILE_BYTES, MEGABYTE

State = Import.State


def _choice(options: dict[str, str], **more: Any) -> forms.Field:
    return forms.ChoiceField(choices={"": "", **options}, **more)


class UploadForm(forms.Form):
    file = forms.FileField(
        help_text="A table of games or races (CSV or xlsx), a Hockey-Reference, FiveThirtyEight, "
        "MoneyPuck or Natural Stat Trick export, NHL or IBU JSON, or a saved FIS results page. "
        f"Up to {MAX_FILE_BYTES // MEGABYTE} MB."
    )


class FactsForm(forms.Form):
    """Shows only what the file lacks."""

    date_order = _choice({"dmy": "Day first: 31/01/2025", "mdy": "Month first: 01/31/2025"})
    date = forms.DateField(widget=forms.DateInput({"type": "date"}))
    sport = _choice(choices.winter_sports())
    gender = _choice({name: name.capitalize() for name in GENDERS.values()})
    discipline = forms.CharField(max_length=60, help_text="Such as giant slalom, sprint or large hill.")
    technique = _choice({name: name.capitalize() for name in TECHNIQUES.values()}, required=False)
    level = _choice(LEVELS)
    venue = forms.CharField(max_length=120)
    race = forms.CharField(max_length=200, help_text="One of the ids named above.")

    def __init__(self, needs: list[str], *args: Any, **kwargs: Any) -> None:
        super().__init__(*args, **kwargs)
        self.fields = {name: field for name, field in self.fields.items() if name in needs}


@admin.register(Import)
class ImportAdmin(ReadOnly):
    list_display = ("name", "state", "outcome", "via", "made_by", "made_at")
    list_filter = ("state",)
    list_select_related = ("made_by",)
    search_fields = ("name",)
    ordering = ("-pk",)

    def get_queryset(self, request: HttpRequest) -> QuerySet:
        return super().get_queryset(request).defer("undo")

    def outcome(self, record: Import) -> str:
        report = Report(**record.report)
        return report.problems[0][:120] if report.problems else str(report)[:120] * bool(record.report)

    def has_add_permission(self, request: HttpRequest) -> bool:
        return request.user.has_perm("ratings.add_import")

    def add_view(self, request: HttpRequest, form_url: str = "", extra_context: Any = None) -> HttpResponse:
        if not self.has_add_permission(request):
            raise PermissionDenied
        form = UploadForm(request.POST or None, request.FILES or None)
        if form.is_valid():
            record = imports.receive(form.cleaned_data["file"], request.user, "admin", {}, preview=True)
            dispatch.start_work()
            return redirect("admin:ratings_import_change", record.pk)
        lead = "The format is recognised by its content. You see what would change before anything is stored."
        return self.own_page(
            request, "form", "Import results", form=form, lead=lead, verb="Upload and preview"
        )

    def change_view(
        self, request: HttpRequest, object_id: str, form_url: str = "", extra_context: Any = None
    ) -> HttpResponse:
        may_change = request.user.has_perm("ratings.change_import")
        if not self.has_view_permission(request) or (request.method == "POST" and not may_change):
            raise PermissionDenied
        record = get_object_or_404(
            self.get_queryset(request), pk=int(object_id) if object_id.isdecimal() else 0
        )
        report = Report(**record.report)
        form = FactsForm(
            record.questions,
            request.POST if "answer" in request.POST else None,
            initial=record.facts if record.state == State.FAILED else None,
        )
        if request.method == "POST" and (not form.is_bound or form.is_valid()):
            self.act(request, record, form)
            dispatch.start_work()
            return redirect(request.path)
        lists_left = (
            Pool.objects.filter(stale_from__isnull=False).count()
            + Pool.objects.filter(odds_owed=True).count()
        )
        working = record.state in Import.WAITING or (
            record.state in (State.DONE, State.UNDONE) and lists_left
        )
        context = {"record": record, "report": report, "form": form, "may_change": may_change}
        return self.own_page(
            request, "import/desk", record.name, working=working, lists_left=lists_left, **context
        )

    def act(self, request: HttpRequest, record: Import, form: FactsForm) -> None:
        if "answer" in request.POST:
            imports.answer(record.pk, {name: str(value) for name, value in form.cleaned_data.items()})
        elif "confirm" in request.POST:
            imports.confirm(record.pk)
        elif "discard" in request.POST:
            imports.discard(record.pk)
        elif "undo" in request.POST:
            try:
                left = undo.undo(record.pk)
            except Invalid as error:
                self.message_user(request, str(error), "error")
                return
            reasons = ("an editor has changed them since", "a later import has them too")
            for count, reason in zip(left, reasons, strict=True):
                if count:
                    self.message_user(request, f"Events kept because {reason}: {count:,}.", "warning")


@admin.register(Feed)
class FeedAdmin(ReadOnly):
    list_display = ("name", "worked_at", "tried_at", "error")
