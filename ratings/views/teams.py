"""A team: today, season by season, and one season's games."""

import datetime as dt

from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect

from ratings.engine.events import season_label
from ratings.engine.league import NoOdds
from ratings.engine.sports import NHL
from ratings.selectors import games, nhl_history, odds, odds_detail, snapshots, teams
from ratings.selectors.parameters import chosen_list, lists_of
from ratings.selectors.team_rankings import team_rankings
from ratings.views import queries as q
from ratings.views.base import public, show, url
from ratings.views.charts import Line, bar_chart, line_chart
from ratings.views.odds import history_chart

SPANS = {"recent": "Three seasons", "ten": "Ten seasons", "all": "All time"}
SEASONS_IN = {"recent": 3, "ten": 10, "all": 999}


@public
def team(request: HttpRequest, code: str) -> HttpResponse:
    asked = q.ask(request, list=q.rating_list(), span=q.choice(SPANS, default="recent"), model=q.nhl_model())
    model = asked["list"] or asked["model"]  # one choice for the rating and the odds
    held, name = teams.franchise(code), chosen_list(NHL, model)
    club = held[-1]
    if club.id != code:
        return redirect(club.url, permanent=True)
    table = team_rankings(name, only=club.pk)
    lately = dt.date(min(club.year, (table.date or dt.date.max).year) - 1, 7, 1)
    recent = games.rows(games.matching(team=code, status="final", start=lately).reverse(), model)[:6]
    since = (recent[0].home_club.year if recent else club.year) - SEASONS_IN[asked["span"]] + 1
    context = {
        "title": club.name,
        "description": f"The {club.name}’ Elo rating, playoff odds and games.",
        "club": club,
        "names": {season.name: None for season in held if season.name != club.name},
        "ranking": next((row for row in table.rows if row.franchise == code), None),
        "rankings": table,
        "lists": lists_of(NHL),
        "spans": SPANS,
        "span": asked["span"],
        "chart": line_chart(
            f"{club.name}: rating", [Line("Rating", snapshots.history(NHL, "", name, club.pk, since))]
        ),
        "recent": recent,
        "coming": games.rows(games.matching(team=code, status="scheduled", start=games.next_day()), model)[
            :6
        ],
        **_outlook(club, model),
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
def seasons(request: HttpRequest, code: str) -> HttpResponse:
    club, name = teams.franchise(code)[-1], q.ask(request, model=q.nhl_model())["model"]
    context = {
        "title": f"{club.name}, season by season",
        "club": club,
        "list": chosen_list(NHL, name),
        "seasons": sorted(nhl_history.best_teams(name, team=code), key=lambda row: row.season, reverse=True),
        "csv": url("/api/v1/history/best-teams/", team=club.id, list=name, format="csv"),
    }
    return show(request, "nhl/team_seasons", NHL, context)


@public
def schedule(request: HttpRequest, code: str) -> HttpResponse:
    asked, held = q.ask(request, season=q.season(), model=q.nhl_model()), teams.franchise(code)
    club = next((club for club in held if club.year == asked["season"]), held[-1])
    year = asked["season"] or club.year
    context = {
        "title": f"{club.name} games {season_label(year)}",
        "club": club,
        "games": games.rows(games.matching(team=code, season=year), asked["model"])[:],
        "csv": url(
            "/api/v1/games/", team=club.id, season=season_label(year), model=asked["model"], format="csv"
        ),
    }
    return show(request, "nhl/team_games", NHL, context)
