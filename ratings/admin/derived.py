"""What the site worked out. Editors can look, but these follow from results."""

from typing import Any

from django.contrib import admin
from django.db.models import QuerySet
from django.http import HttpRequest

from ratings.admin.base import ReadOnly
from ratings.models import GamePrediction, OddsRun, Pool, RacePrediction, Snapshot, TeamOdds


@admin.register(Pool)
class PoolAdmin(ReadOnly):
    list_display = ("__str__", "last_date", "computed_at", "stale_from", "odds_owed")
    ordering = ("sport", "gender", "list")


@admin.register(Snapshot)
class SnapshotAdmin(ReadOnly):
    list_display = ("date", "pool", "event", "competitor", "before", "expected", "actual", "k", "after")
    list_filter = ("pool",)
    list_select_related = ()
    ordering = ("-pool_id", "-season", "-date", "-pk")  # as the index runs
    sortable_by = ()

    def get_queryset(self, request: HttpRequest) -> QuerySet:
        return super().get_queryset(request).prefetch_related("pool")


class Teams(admin.TabularInline):
    model = TeamOdds
    fields = ("team", "points", "playoffs", "round_2", "conference_final", "final", "cup")
    ordering = ("-cup",)

    def get_queryset(self, request: HttpRequest) -> QuerySet:
        return super().get_queryset(request).select_related("team")


@admin.register(OddsRun)
class OddsRunAdmin(ReadOnly):
    list_display = ("date", "model", "runs", "backfilled", "made_at")
    list_filter = ("backfilled",)
    exclude = ("bracket", "stakes", "fingerprint")
    inlines = (Teams,)

    def get_queryset(self, request: HttpRequest) -> QuerySet:
        return super().get_queryset(request).defer("stakes")


@admin.register(GamePrediction)
class GamePredictionAdmin(ReadOnly):
    list_display: Any = ("event", "model", "p_home", "made_at", "latest")
    list_filter = ("latest",)
    search_fields = ("event",)


@admin.register(RacePrediction)
class RacePredictionAdmin(GamePredictionAdmin):
    list_display = ("event", "model", "from_start_list", "made_at", "latest")
