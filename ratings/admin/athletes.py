from typing import Any

from django import forms
from django.contrib import admin
from django.contrib.admin.widgets import AutocompleteSelect
from django.core.exceptions import PermissionDenied
from django.db.models import Q, QuerySet
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect
from django.urls import path, reverse
from django.utils.html import format_html

from ratings import dispatch
from ratings.admin.base import Published, ReadOnly, refuse, typed_nation
from ratings.engine.sports import SPORTS
from ratings.models import Athlete, AthleteId, AthleteName, Merge
from ratings.selectors.athletes import with_id
from ratings.selectors.duplicates import likely_duplicates
from ratings.selectors.rows import Invalid
from ratings.selectors.search import name_filter
from ratings.services import edits
from ratings.services.merge import merge


def _refuse_taken(source_id: str, sport: str, pk: int | None) -> None:
    if other := with_id(Athlete.objects.filter(sport=sport).exclude(pk=pk or 0), source_id).first():
        refuse(f"the id {source_id} belongs to {other}. If they are one person, merge them")


class AthleteForm(forms.ModelForm):
    def clean(self) -> dict[str, Any]:
        data = self.cleaned_data
        if not self.errors:
            _refuse_taken(data["source_id"], data.get("sport") or self.instance.sport, self.instance.pk)
            data["nation"] = typed_nation(data["nation"])
        return data


class IdSet(forms.BaseInlineFormSet):
    def clean(self) -> None:
        for form in self.forms:
            if value := getattr(form, "cleaned_data", {}).get("value"):
                _refuse_taken(value, self.instance.sport, self.instance.pk)


class Ids(admin.TabularInline):
    model, formset, extra = AthleteId, IdSet, 0


class Names(admin.TabularInline):
    model, extra = AthleteName, 0


@admin.register(Athlete)
class AthleteAdmin(Published):
    form = AthleteForm
    inlines = (Ids, Names)
    list_display = ("name", "sport", "gender", "nation", "source_id", "last_seen")
    list_filter = ("sport", "gender")
    ordering = ("name", "pk")
    search_fields = ("name",)
    search_help_text = "A name, in any order and with or without accents, or an id."
    actions = ("merge_two",)

    def get_readonly_fields(self, request: HttpRequest, obj: Any = None) -> tuple[str, ...]:
        return ("sport", "gender", "races") if obj else ()

    def races(self, athlete: Athlete) -> str:
        link = reverse("admin:ratings_result_changelist", query={"athlete__id__exact": athlete.pk})
        return format_html('<a href="{}">{} results</a>', link, athlete.results.count())

    def get_search_results(
        self, request: HttpRequest, queryset: QuerySet, search_term: str
    ) -> tuple[QuerySet, bool]:
        matches = name_filter(search_term) | Q(source_id=search_term.strip())
        return queryset.filter(matches) if search_term else queryset, False

    def save_model(self, request: HttpRequest, obj: Athlete, form: Any, change: bool) -> None:
        obj.corrected |= change and bool({"name", "nation"} & set(form.changed_data))
        obj.save()
        if change and "source_id" in form.changed_data:
            obj.other_ids.create(value=form.initial["source_id"])  # files go on using it

    def save_related(self, request: HttpRequest, form: Any, formsets: Any, change: bool) -> None:
        super().save_related(request, form, formsets, change)
        edits.index_names(form.instance)

    def has_merge_permission(self, request: HttpRequest) -> bool:
        return request.user.has_perm("ratings.add_merge")

    @admin.action(description="Merge the two selected athletes", permissions=["merge"])
    def merge_two(self, request: HttpRequest, queryset: QuerySet) -> HttpResponse | None:
        chosen = list(queryset[:3])
        if len(chosen) != 2:
            self.message_user(request, "Select exactly two athletes.", "error")
            return None
        removed, kept = sorted(chosen, key=lambda athlete: athlete.results.count())
        return redirect(reverse("admin:ratings_merge_add", query={"kept": kept.pk, "removed": removed.pk}))

    def get_urls(self) -> list:
        view = self.admin_site.admin_view(self.duplicates)
        return [path("duplicates/", view, name="ratings_athlete_duplicates"), *super().get_urls()]

    def duplicates(self, request: HttpRequest) -> HttpResponse:
        if not self.has_view_permission(request):
            raise PermissionDenied
        sport = asked if (asked := request.GET.get("sport", "")) in SPORTS else next(iter(SPORTS))
        pairs = likely_duplicates(sport)
        return self.own_page(
            request, "athlete/duplicates", "Likely duplicates", pairs=pairs, sport=sport, sports=SPORTS
        )


class MergeForm(forms.Form):
    def __init__(self, *args: Any, **kwargs: Any) -> None:
        super().__init__(*args, **kwargs)
        for name, label in (("kept", "Keep"), ("removed", "Merge into them")):
            widget = AutocompleteSelect(Merge._meta.get_field("kept"), admin.site, {"data-width": "32em"})
            self.fields[name] = forms.ModelChoiceField(Athlete.objects.all(), label=label, widget=widget)


@admin.register(Merge)
class MergeAdmin(ReadOnly):
    list_display = ("removed", "kept", "made_by", "made_at")
    list_select_related = ("kept", "made_by")

    def has_add_permission(self, request: HttpRequest) -> bool:
        return request.user.has_perm("ratings.add_merge")

    def add_view(self, request: HttpRequest, form_url: str = "", extra_context: Any = None) -> HttpResponse:
        if not self.has_add_permission(request):
            raise PermissionDenied
        form = MergeForm(
            request.POST or None,
            initial={name: value for name, value in request.GET.items() if str(value).isdecimal()},
        )
        if form.is_valid():
            try:
                done = merge(form.cleaned_data["kept"].pk, form.cleaned_data["removed"].pk, request.user)
            except Invalid as error:
                form.add_error(None, str(error))
            else:
                dispatch.start_work()
                self.message_user(request, f"Merged {done}. The ratings will follow.")
                return redirect(reverse("admin:ratings_athlete_duplicates", query={"sport": done.kept.sport}))
        lead = "The second's results, ids and spellings move to the first. This cannot be undone."
        return self.own_page(request, "form", "Merge two athletes", form=form, lead=lead, verb="Merge")
