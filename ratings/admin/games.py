from typing import Any

from django.contrib import admin
from django.db.models import Q, QuerySet
from django.http import HttpRequest

from ratings.admin.base import GuardedForm, Published, refuse
from ratings.engine.events import season_label
from ratings.models import Club, Game
from ratings.selectors import clock
from ratings.services import edits
from ratings.sources import rules
from ratings.sources.league import always_neutral, nhl_season
from ratings.sources.records import GameStatus


class GameForm(GuardedForm):
    def clean(self) -> dict[str, Any]:
        data = super().clean()
        if self.errors:
            return data
        season = self.instance.season_id = nhl_season(data["date"])
        for side in ("home", "away"):
            if not Club.objects.filter(season=season, team=data[side]).exists():
                refuse(f"{data[side]} is not a team of {season_label(season)}", side)
        refuse(rules.start_problem(data["start"], data["date"]), "start")
        if "neutral" not in self.changed_data and not self.instance.pk:
            data["neutral"] = always_neutral(
                data["date"], data["playoff"], data["home"].code, data["away"].code
            )
        if (data["home_xg"] is None) != (data["away_xg"] is None):
            refuse("give both sides' expected goals, or neither")
        if data["home_goals"] is not None and data["away_goals"] is not None:
            if self.instance.status != GameStatus.FINAL and "status" not in self.changed_data:
                data["status"] = GameStatus.FINAL.value  # typing a score says as much
            data["decision"] = data["decision"] or "REG"
            refuse(
                rules.score_problem(
                    season, data["playoff"], data["home_goals"], data["away_goals"], data["decision"]
                )
            )
            refuse(rules.future_problem(data["date"], clock.today()), "date")
        return data


@admin.register(Game)
class GameAdmin(Published):
    form = GameForm
    list_display = ("date", "away", "home", "score", "status", "playoff", "xg_source", "is_corrected")
    list_filter = ("status", "playoff", "season")
    list_select_related = ("home", "away")
    ordering = ("-date", "-pk")
    search_fields = ("source_id",)
    search_help_text = "Team codes or names, a date such as 2025-01-31, or the league's id."
    readonly_fields = ("xg_source", "kept_through_imports")
    actions = ("follow_sources",)
    fieldsets = (
        (
            None,
            {
                "fields": (
                    ("date", "start"),
                    ("away", "home"),
                    ("playoff", "neutral"),
                    "source_id",
                    "opened_as",
                )
            },
        ),
        ("Result", {"fields": ("status", ("away_goals", "home_goals"), "decision", "point_forfeited")}),
        ("Expected goals", {"fields": (("away_xg", "home_xg"), "xg_source")}),
        ("Corrections", {"fields": ("kept_through_imports",)}),
    )

    @admin.display(description="Score")
    def score(self, game: Game) -> str:
        return (
            f"{game.away_goals}–{game.home_goals} {game.decision.replace('REG', '')}" if game.decision else ""
        )

    @admin.display(description="Corrected")
    def is_corrected(self, game: Game) -> str:
        return "Yes" * bool(game.corrected)

    def kept_through_imports(self, game: Game) -> str:
        names = ", ".join(name.removesuffix("_id").replace("_", " ") for name in game.corrected)
        return names or "Nothing yet. Whatever you change here, later imports and syncs leave alone."

    def get_search_results(
        self, request: HttpRequest, queryset: QuerySet, search_term: str
    ) -> tuple[QuerySet, bool]:
        for word in search_term.split()[:4]:
            clubs = Club.objects.values_list("team", flat=True)
            teams = set(clubs.filter(code__iexact=word)) or set(clubs.filter(name__icontains=word))
            if teams:
                queryset = queryset.filter(Q(home__in=teams) | Q(away__in=teams))
            else:
                queryset = (
                    queryset.filter(date__startswith=word)
                    if "-" in word
                    else queryset.filter(source_id=word).exclude(source_id="")
                )
        return queryset, False

    @admin.action(
        description="Let imports overwrite the corrections to the selected games", permissions=["change"]
    )
    def follow_sources(self, request: HttpRequest, queryset: QuerySet) -> None:
        self.message_user(request, f"{queryset.update(corrected={})} games follow their sources again.")

    def save_model(self, request: HttpRequest, obj: Game, form: Any, change: bool) -> None:
        edits.save_game(obj)

    def delete_queryset(self, request: HttpRequest, queryset: QuerySet) -> None:
        edits.delete_games(queryset)
