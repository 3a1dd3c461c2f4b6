"""Rankings, teams, standings and history."""

import datetime as dt

from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect

from ratings.engine.league import NoOdds
from ratings.engine.sports import NHL
from ratings.selectors import games, nhl_history, odds, odds_detail, snapshots, standings, teams
from ratings.selectors.parameters import chosen_list, lists_of
from ratings.selectors.team_rankings import team_rankings
from ratings.views import queries as q
from ratings.views.base import public, show, url
from ratings.views.charts import Line, bar_chart, line_chart
from ratings.views.odds import history_chart

SPANS = {"recent": "Three seasons", "ten": "Ten seasons", "all": "All time"}
SEASONS_IN = {"recent": 3, "ten": 10, "all": 999}
GROUPINGS = ("division", "conference", "league")
SHOWN = 25


@public
def rankings(request: HttpRequest) -> HttpResponse:
    asked = q.ask(request, list=q.rating_list(), date=q.date())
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
def team(request: HttpRequest, code: str) -> HttpResponse:
    asked = q.ask(request, list=q.rating_list(), span=q.choice(SPANS, default="recent"), model=q.nhl_model())
    seasons, name = teams.franchise(code), chosen_list(NHL, asked["list"])
    club = seasons[-1]
    if club.id != code:
        return redirect(club.url, permanent=True)
    table = team_rankings(name, only=club.pk)
    lately = dt.date(min(club.year, (table.date or dt.date.max).year) - 1, 7, 1)
    recent = games.rows(games.matching(team=code, status="final", start=lately).reverse(), asked["model"])[:6]
    since = (recent[0].home_club.year if recent else club.year) - SEASONS_IN[asked["span"]] + 1
    context = {
        "title": club.name,
        "description": f"The {club.name}’ Elo rating, playoff odds and games.",
        "club": club,
        "names": {season.name: None for season in seasons if season.name != club.name},
        "ranking": next((row for row in table.rows if row.franchise == code), None),
        "rankings": table,
        "lists": lists_of(NHL),
        "spans": SPANS,
        "span": asked["span"],
        "chart": line_chart(
            f"{club.name}: rating", [Line("Rating", snapshots.history(NHL, "", name, club.pk, since))]
        ),
        "recent": recent,
        "coming": games.rows(
            games.matching(team=code, status="scheduled", start=games.next_day()), asked["model"]
        )[:6],
        **_outlook(club, asked["model"]),
    }
    return show(request, "nhl/team", NHL, context)


def _outlook(club: teams.TeamRow, model: str | None) -> dict[str, object]:
    try:
        found = odds.odds(model)
    except NoOdds:
        return {}
    row = next((row for row in found.rows if row.club.pk == club.pk), None)
    if not row:
        return {}
    finishes = odds_detail.finishes(found, row)
    well_sampled = [(finish.points, finish.playoffs) for finish in finishes if finish.runs >= 20]
    prize = "cup" if "playoffs" in row.certain and row.playoffs else "playoffs"
    return {
        "odds": found,
        "chances": row,
        "seeds": odds_detail.seed_chances(found, row),
        "prize": prize,
        **history_chart(found, [row], prize),
        "points_chart": bar_chart(
            "Chance of each final points total", "points", [(each.points, each.chance) for each in finishes]
        ),
        "cutoff_chart": bar_chart("Playoff chance by final points", "points", well_sampled),
    }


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
