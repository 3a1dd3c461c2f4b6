"""Rankings, standings and history."""

from django.http import HttpRequest, HttpResponse

from ratings.engine.sports import NHL
from ratings.selectors import nhl_history, standings
from ratings.selectors.parameters import lists_of
from ratings.selectors.team_rankings import team_rankings
from ratings.views import queries as q
from ratings.views.base import public, show, url

GROUPINGS = ("division", "conference", "league")
SHOWN = 25


@public
def rankings(request: HttpRequest) -> HttpResponse:
    asked = q.ask(request, list=q.rating_list(), model=q.nhl_model(), date=q.date())
    model = asked.pop("model")
    asked["list"] = asked["list"] or model
    found = team_rankings(asked["list"], asked["date"])
    context = {
        "title": "NHL power rankings",
        "description": "Every NHL team by Elo rating, updated after each night’s games.",
        "rankings": found,
        "lists": lists_of(NHL),
        "csv": url("/api/v1/rankings/", **asked, format="csv"),
        "embed": url("/embed/rankings/", **asked),
        "share_image": url("/share/rankings.png", **asked),
    }
    return show(request, "nhl/rankings", NHL, context)


@public
def league_table(request: HttpRequest) -> HttpResponse:
    asked = q.ask(request, season=q.season(), date=q.date(), by=q.choice(GROUPINGS, default="division"))
    found, by = standings.standings(asked["season"], asked["date"]), asked["by"]
    groups: dict[str, list[standings.Standing]] = {}
    for row in sorted(
        found.rows,
        key=lambda row: (
            (row.conference, row.division) if by == "division" else (row.conference * (by != "league"),)
        ),
    ):
        groups.setdefault(getattr(row, by, "") or "League", []).append(row)
    context = {
        "title": f"NHL standings {found.season}",
        "standings": found,
        "groups": groups,
        "groupings": GROUPINGS,
        "by": by,
        "seasons": standings.seasons_with_standings(),
        "csv": url("/api/v1/standings/", season=found.season, date=asked["date"], format="csv"),
    }
    return show(request, "nhl/standings", NHL, context)


@public
def history(request: HttpRequest) -> HttpResponse:
    asked = q.ask(request, season=q.season())
    xg_seasons = nhl_history.xg_seasons()
    season = asked["season"] or next(iter(xg_seasons), None)
    context = {
        "title": "NHL history",
        "description": "The best teams and the biggest upsets, by Elo rating.",
        "best": nhl_history.best_teams(most=SHOWN),
        "upsets": nhl_history.upsets(most=SHOWN),
        "xg_season": season,
        "xg_seasons": xg_seasons,
        "xg": nhl_history.against_xg(season),
    }
    return show(request, "nhl/history", NHL, context)
