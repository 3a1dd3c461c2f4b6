"""A day's games, and one game."""

from django.http import HttpRequest, HttpResponse

from ratings.engine.sports import NHL
from ratings.selectors import clock, game_detail, games
from ratings.selectors.freshness import freshness
from ratings.selectors.parameters import chosen_model, models_of
from ratings.views import queries as q
from ratings.views.base import public, show, url

DAYS_AHEAD = 3


@public
def schedule(request: HttpRequest) -> HttpResponse:
    asked = q.ask(request, date=q.date(), model=q.nhl_model())
    model, first = chosen_model(NHL, asked["model"]), asked["date"] or games.next_day()
    days = games.days_from(first, DAYS_AHEAD + 1) if first else []
    shown, latest = days[:DAYS_AHEAD], freshness()[NHL].results_through
    context = {
        "title": "NHL games",
        "description": "Each NHL game’s win chances, and what is at stake.",
        "games": games.rows(games.matching(start=shown[0], end=shown[-1]), model)[:] if shown else [],
        "first": first,
        "today": clock.league_today(),
        "earlier": games.day_before(first, DAYS_AHEAD) if first else None,
        "latest": latest if latest and first and latest < first and not asked["date"] else None,
        "later": days[DAYS_AHEAD] if len(days) > DAYS_AHEAD else None,
        "model": model,
        "models": models_of(NHL),
        "csv": url(
            "/api/v1/games/", start=first, end=shown[-1] if shown else first, model=model, format="csv"
        ),
    }
    return show(request, "nhl/games", NHL, context)


@public
def game(request: HttpRequest, pk: int) -> HttpResponse:
    row = game_detail.game(pk, q.ask(request, model=q.nhl_model())["model"])
    views = game_detail.model_views(row)
    context = {
        "title": f"{row.away_club.nickname} at {row.home_club.nickname}, {row.date.day} {row.date:%b %Y}",
        "game": row,
        "views": views,
        "simple": next((view for view in views if view.model == "simple"), None),
        "any_frozen": any(view.frozen_at for view in views),
    }
    return show(request, "nhl/game", NHL, context)
