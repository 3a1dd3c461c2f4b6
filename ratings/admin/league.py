import datetime as dt
from typing import Any

from django import forms
from django.contrib import admin
from django.db.models import Q, QuerySet
from django.http import HttpRequest

from ratings.admin.base import Published, refuse
from ratings.models import Club, Game, Season, Team
from ratings.services import stale
from ratings.services.install import season_like_the_last

FIRST_WITH_STANDINGS = 2005


def _replay_from(season: int) -> None:
    stale.mark_games(dt.date(season, 7, 1))


@admin.register(Team)
class TeamAdmin(Published):
    list_display = ("code", "first_season")
    search_fields = ("code", "clubs__name")

    def has_delete_permission(self, request: HttpRequest, obj: Any = None) -> bool:
        return False

    def save_model(self, request: HttpRequest, obj: Team, form: Any, change: bool) -> None:
        obj.save()
        if change and "first_season" in form.changed_data:
            stale.mark_games(stale.BEGINNING)


class SeasonForm(forms.ModelForm):
    def clean(self) -> dict[str, Any]:
        if (
            self.instance._state.adding
            and not self.errors
            and self.cleaned_data["year"] != Season.objects.latest("year").year + 1
        ):
            refuse("add the season after the latest one", "year")
        year = self.cleaned_data.get("year") or self.instance.year
        for name in ("tiebreak", "playoff_format"):
            if not self.errors and year >= FIRST_WITH_STANDINGS and not self.cleaned_data[name]:
                refuse("every season since 2005-06 needs one, for its standings and odds", name)
        return super().clean() or self.cleaned_data


@admin.register(Season)
class SeasonAdmin(Published):
    form = SeasonForm
    list_display = ("__str__", "games_per_team", "tiebreak", "playoff_format")

    def get_readonly_fields(self, request: HttpRequest, obj: Any = None) -> tuple[str, ...]:
        return ("year",) if obj else ()

    def has_delete_permission(self, request: HttpRequest, obj: Any = None) -> bool:
        return False

    def get_changeform_initial_data(self, request: HttpRequest) -> dict[str, Any]:
        last = Season.objects.values("year", "games_per_team", "tiebreak", "playoff_format").latest("year")
        return {**last, "year": last["year"] + 1}

    def save_model(self, request: HttpRequest, obj: Season, form: Any, change: bool) -> None:
        if not change:
            season_like_the_last(obj.year)  # for its teams
        obj.save()
        _replay_from(obj.year)


class ClubForm(forms.ModelForm):
    def clean_code(self) -> str:
        code = self.cleaned_data["code"]
        if (
            self.instance.pk
            and Club.objects.filter(season=self.instance.season_id, code=code)
            .exclude(pk=self.instance.pk)
            .exists()
        ):
            refuse("another team has that code in this season")
        return code


@admin.register(Club)
class ClubAdmin(Published):
    form = ClubForm
    list_display = ("name", "season", "code", "conference", "division")
    list_filter = ("season",)
    list_select_related = ("season",)
    ordering = ("-season_id", "name")
    search_fields = ("name", "code")
    actions = None

    def get_readonly_fields(self, request: HttpRequest, obj: Any = None) -> tuple[str, ...]:
        return ("team", "season") if obj else ()

    def has_delete_permission(self, request: HttpRequest, obj: Any = None) -> bool:
        played = (
            obj
            and Game.objects.filter(Q(home=obj.team_id) | Q(away=obj.team_id), season=obj.season_id).exists()
        )
        return not played and super().has_delete_permission(request, obj)

    def save_model(self, request: HttpRequest, obj: Club, form: Any, change: bool) -> None:
        obj.save()
        if {"team", "conference", "division"} & set(form.changed_data):
            _replay_from(obj.season_id)

    def delete_queryset(self, request: HttpRequest, queryset: QuerySet) -> None:
        _replay_from(min(club.season_id for club in queryset))
        queryset.delete()
