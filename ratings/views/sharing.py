"""Rankings and odds for other sites: a page to frame, and an image for link previews."""

from collections.abc import Callable
from dataclasses import dataclass
from typing import Any

from csp.decorators import csp_replace
from django.http import HttpRequest, HttpResponse
from django.views.decorators.clickjacking import xframe_options_exempt

from ratings.engine.league import NoOdds
from ratings.engine.sports import GENDERS, NHL, SPORT_NAMES, list_label
from ratings.selectors import odds
from ratings.selectors.athlete_rankings import athlete_rankings
from ratings.selectors.freshness import freshness
from ratings.selectors.rows import NotFound
from ratings.selectors.team_rankings import team_rankings
from ratings.templatetags.figures import percent
from ratings.views import queries as q
from ratings.views.base import public, show

MOST_ROWS = 50


@dataclass(frozen=True)
class Excerpt:
    title: str
    subtitle: str
    sport: str
    link: str
    table: str  # the template that draws `rows`
    rows: list[Any]
    summary: Callable[[Any], tuple[str, float, str]]  # a row's name, size and figure


def _rankings(request: HttpRequest, size: int) -> Excerpt:
    asked = q.ask(
        request,
        sport=q.sport(),
        gender=q.gender(),
        list=q.rating_list(),
        date=q.date(),
        nation=q.text(""),
        all=q.flag(""),
    )
    sport = asked["sport"]
    found: Any
    if sport == NHL:
        found, title, link, table = (
            team_rankings(asked["list"], asked["date"]),
            "NHL power rankings",
            "/nhl/",
            "team_rankings",
        )
    else:
        found = athlete_rankings(
            sport,
            asked["gender"],
            asked["list"],
            asked["date"],
            everyone=asked["all"],
            nation=asked["nation"],
        )
        gender = GENDERS[asked["gender"]]
        title, link, table = (
            f"{SPORT_NAMES[sport]} rankings, {gender}",
            f"/{sport}/{gender}/{found.list}/",
            "athlete_rankings",
        )
    subtitle = list_label(found.list) + (f", as of {found.date.day} {found.date:%B %Y}" if found.date else "")
    return Excerpt(
        title,
        subtitle,
        sport,
        link,
        table,
        list(found.rows[:size]),
        lambda row: (row.name, row.rating, f"{row.rating:.0f}"),
    )


def _odds(request: HttpRequest, size: int) -> Excerpt:
    try:
        found = odds.odds(**q.ask(request, model=q.nhl_model(), date=q.date()))
    except NoOdds as reason:
        raise NotFound(str(reason)) from None
    subtitle = f"{found.season}, as of {found.date.day} {found.date:%B %Y}"
    return Excerpt(
        "Stanley Cup odds",
        subtitle,
        NHL,
        "/nhl/odds/",
        "odds",
        found.rows[:size],
        lambda row: (row.name, row.cup, percent(row.cup, "cup" in row.certain)),
    )


EXCERPTS = {"rankings": _rankings, "odds": _odds}


@xframe_options_exempt
@csp_replace({"frame-ancestors": ["*"]})
@public
def embed(request: HttpRequest, what: str) -> HttpResponse:
    size = min(q.ask(request, rows=q.number("", default=10))["rows"], MOST_ROWS)
    excerpt = EXCERPTS[what](request, size)
    context = {
        "title": excerpt.title,
        "excerpt": excerpt,
        "table": f"ratings/parts/{excerpt.table}.html",
        "canonical": excerpt.link,
    }
    return show(request, "embed", excerpt.sport, context)


@public
def image(request: HttpRequest, what: str) -> HttpResponse:
    from ratings.views.share_image import ROWS, draw

    excerpt = EXCERPTS[what](request, ROWS)
    subtitle = excerpt.subtitle + " · invented sample data" * freshness()[excerpt.sport].sample
    bars = [excerpt.summary(row) for row in excerpt.rows]
    return HttpResponse(draw(excerpt.title, subtitle, bars, from_zero=what == "odds"), "image/png")
