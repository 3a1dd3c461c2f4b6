from typing import Any

from django import forms
from django.contrib import admin
from django.db.models import F, Q, QuerySet
from django.http import HttpRequest
from django.shortcuts import redirect
from django.template.loader import render_to_string

from ratings.admin.base import GuardedForm, Published, refuse, typed_nation
from ratings.engine.events import winter_season
from ratings.engine.sports import SPORTS
from ratings.models import Race, Result
from ratings.selectors import clock
from ratings.selectors.search import starts_words
from ratings.services import edits
from ratings.sources import rules


class RaceForm(GuardedForm):
    season = forms.IntegerField(
        required=False, help_text="The year it begins in. Left blank, the date decides."
    )

    def clean(self) -> dict[str, Any]:
        data, race = super().clean(), self.instance
        if self.errors:
            return data
        sport = SPORTS[data.get("sport") or race.sport]
        data["season"] = data["season"] or winter_season(data["date"])
        if data["discipline"] not in sport.disciplines:
            refuse(
                f"choose one of {', '.join(kind.name for kind in sport.disciplines.values())}", "discipline"
            )
        refuse(rules.season_problem(data["date"], data["season"], nhl=False), "season")
        refuse(rules.start_problem(data["start"], data["date"]), "start")
        if data["final"]:
            if data["cancelled"]:
                refuse("a race with a final result was not cancelled", "cancelled")
            refuse(rules.future_problem(data["date"], clock.today()), "date")
            if race.pk and race.results.filter(place=None, status="").exists():
                refuse("give every entrant a place or a status first", "final")
        return data


@admin.register(Race)
class RaceAdmin(Published):
    form = RaceForm
    list_display = ("date", "sport", "name", "venue", "level", "final", "corrected")
    list_display_links = ("date", "name")
    list_filter = ("sport", "gender", "level", "final", "corrected")
    ordering = ("-date", "-pk")
    search_fields = ("search_key",)
    search_help_text = "Words from the venue, discipline and year, or the race's id."
    fields = (
        *(("sport", "gender"), ("date", "start"), "season", ("discipline", "technique", "hill_size")),
        *(("level", "venue"), "source_id", "final", "cancelled", "corrected", "entrants", "opened_as"),
    )

    def get_readonly_fields(self, request: HttpRequest, obj: Any = None) -> tuple[str, ...]:
        return ("entrants", "sport", "gender") if obj else ("entrants",)

    def entrants(self, race: Race) -> str:
        """A plain table, since a hundred rows of form fields take a second to draw."""
        if not race.pk:
            return "Save the race, then add its entrants."
        rows = race.results.order_by(F("place").asc(nulls_last=True), "status")
        found = rows.values("pk", "place", "status", "athlete__name", "nation", "team")
        return render_to_string("admin/ratings/race/entrants.html", {"race": race, "rows": found})

    def get_search_results(
        self, request: HttpRequest, queryset: QuerySet, search_term: str
    ) -> tuple[QuerySet, bool]:
        matches = starts_words("search_key", search_term) | Q(source_id=search_term.strip())
        return queryset.filter(matches) if search_term else queryset, False

    def save_model(self, request: HttpRequest, obj: Race, form: Any, change: bool) -> None:
        with edits.editing_race(obj):
            pass

    def get_deleted_objects(self, objs: Any, request: HttpRequest) -> Any:
        # Django's own summary would name, and query for, every result.
        return [f"{race}, with its results" for race in objs], {"races": len(objs)}, set(), []

    def delete_queryset(self, request: HttpRequest, queryset: QuerySet) -> None:
        edits.delete_races(list(queryset.values_list("pk", flat=True)))


class ResultForm(GuardedForm):
    def clean(self) -> dict[str, Any]:
        data = super().clean()
        if self.errors:
            return data
        race, athlete = data.get("race") or self.instance.race, data["athlete"]
        if (athlete.sport, athlete.gender) != (race.sport, race.gender):
            refuse("this athlete is of another sport or gender than the race", "athlete")
        if race.results.filter(athlete=athlete).exclude(pk=self.instance.pk).exists():
            refuse("this athlete is already in the race", "athlete")
        if race.final and not (data["place"] or data["status"]):
            refuse("a final result needs a place or a status")
        data["nation"] = typed_nation(data["nation"]) or athlete.nation
        return data


@admin.register(Result)
class ResultAdmin(Published):
    form = ResultForm
    list_display = ("athlete", "race", "place", "status", "nation", "team")
    autocomplete_fields = ("race", "athlete")
    ordering = ("-pk",)
    actions = ("disqualify",)
    fields = ("race", "athlete", "place", "status", "nation", "team", "opened_as")
    list_select_related = ()

    def get_queryset(self, request: HttpRequest) -> QuerySet:
        return super().get_queryset(request).prefetch_related("race", "athlete")

    def get_readonly_fields(self, request: HttpRequest, obj: Any = None) -> tuple[str, ...]:
        return ("race",) if obj else ()

    @admin.action(description="Disqualify, and move everyone behind up", permissions=["change"])
    def disqualify(self, request: HttpRequest, queryset: QuerySet) -> None:
        for pk in list(queryset.values_list("pk", flat=True)):
            edits.disqualify(pk)
        self.message_user(request, "The places were reallocated, and the ratings will follow.")

    def save_model(self, request: HttpRequest, obj: Result, form: Any, change: bool) -> None:
        with edits.editing_race(obj.race):
            obj.save()

    def response_post_save_change(self, request: HttpRequest, obj: Result) -> Any:
        return redirect("admin:ratings_race_change", obj.race_id)

    response_post_save_add = response_post_save_change

    def delete_queryset(self, request: HttpRequest, queryset: QuerySet) -> None:
        for race in Race.objects.filter(pk__in=list(queryset.values_list("race", flat=True))):
            with edits.editing_race(race):
                queryset.filter(race=race).delete()
