"""The calendar, a race and an athlete."""

from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect

from ratings.engine.events import season_label
from ratings.engine.sports import GENDERS, OVERALL, SPORTS, list_label
from ratings.selectors import athletes, race_predictions, races
from ratings.selectors.parameters import chosen_list, models_of
from ratings.views import queries as q
from ratings.views.base import paged, public, show, url
from ratings.views.charts import Line, line_chart

FAVOURITES = 10


@public
def calendar(request: HttpRequest, sport: str) -> HttpResponse:
    asked, seasons = q.ask(request, season=q.season(), page=q.page()), races.seasons(sport)
    season = asked["season"] or next(iter(seasons), None)
    label = season_label(season) if season else ""
    context = {
        "title": f"{SPORTS[sport].name} calendar {label}",
        "season": season,
        "seasons": seasons,
        "page": paged(races.rows(races.matching(sport=sport, season=season)), asked["page"], 120),
        "csv": url("/api/v1/races/", sport=sport, season=label, format="csv"),
    }
    return show(request, "winter/calendar", sport, context)


@public
def race(request: HttpRequest, pk: int) -> HttpResponse:
    found, asked = races.race(pk), q.ask(request, list=q.rating_list(), model=q.text(""))
    odds = race_predictions.race_odds(found, asked["model"])
    context = {
        "title": ", ".join(filter(None, (found.name, found.venue, f"{found.date.day} {found.date:%b %Y}"))),
        "race": found,
        "gender": GENDERS[found.gender],
        "results": races.results(found, asked["list"]) if found.final else [],
        "list": asked["list"] or OVERALL,
        "lists": races.lists_fed(found),
        "odds": odds,
        "contenders": odds.rows[:FAVOURITES] if found.final else odds.rows,
        "models": models_of(found.sport),
    }
    return show(request, "winter/race", found.sport, context)


@public
def athlete(request: HttpRequest, pk: int) -> HttpResponse:
    found = athletes.athlete(pk)
    if found.pk != pk:
        return redirect(found, permanent=True)
    asked = q.ask(request, list=q.rating_list(), page=q.page())
    name = chosen_list(found.sport, asked["list"])
    starts, standings = athletes.starts(found, name), athletes.list_standings(found)
    line = Line(
        "Rating", [(start.date, start.rating) for start in reversed(starts) if start.rating is not None]
    )
    context = {
        "title": found.name,
        "description": f"{found.name}’s Elo ratings and results in {SPORTS[found.sport].name.lower()}.",
        "athlete": found,
        "gender": GENDERS[found.gender],
        "honours": athletes.honours(found),
        "standings": standings,
        "standing": next((each for each in standings if each.list == name), None),
        "list": name,
        "chart": line_chart(f"{found.name}: {list_label(name)} rating", [line]),
        "page": paged(starts, asked["page"], 50),
    }
    return show(request, "winter/athlete", found.sport, context)
