"""A winter sport's lists."""

from typing import Any

from django.http import HttpRequest, HttpResponse

from ratings.engine.sports import GENDER_CODES, GENDERS, SPORTS, list_label
from ratings.selectors import all_time, races
from ratings.selectors.athlete_rankings import FEW_STARTS, SQUAD, athlete_rankings, nation_rankings
from ratings.selectors.rows import NotFound
from ratings.sources.nations import nation_name
from ratings.views import queries as q
from ratings.views.base import paged, public, show, url

TOP = 10


def _list(sport: str, gender: str, name: str, kind: str = "") -> dict[str, Any]:
    """What a list's rankings, peaks and nations pages share."""
    if name not in SPORTS[sport].lists:
        raise NotFound(
            f"{SPORTS[sport].name} has no list '{name}'. Choose from {', '.join(SPORTS[sport].lists)}."
        )
    return {
        "subject": f"{gender.capitalize()}’s {list_label(name).lower().replace('-g', '-G')}",
        "gender": gender,
        "genders": GENDER_CODES,
        "list": name,
        "lists": SPORTS[sport].lists,
        "kind": kind,
        "scope": url("", sport=sport, gender=gender, list=name),
    }


@public
def hub(request: HttpRequest, sport: str) -> HttpResponse:
    context = {
        "title": SPORTS[sport].name,
        "description": f"{SPORTS[sport].name} Elo rankings, results and race predictions.",
        "tops": [(name, athlete_rankings(sport, code).rows[:TOP]) for code, name in GENDERS.items()],
        "coming": races.rows(races.coming(sport))[:6],
        "latest": races.rows(races.matching(sport=sport, final=True).reverse())[:6],
    }
    return show(request, "winter/hub", sport, context)


@public
def rankings(request: HttpRequest, sport: str, gender: str, name: str) -> HttpResponse:
    context = _list(sport, gender, name)
    asked = q.ask(request, date=q.date(), nation=q.text(""), all=q.flag(""), page=q.page())
    number = asked.pop("page")
    found = athlete_rankings(
        sport, GENDER_CODES[gender], name, asked["date"], everyone=asked["all"], nation=asked["nation"]
    )
    scope = {"sport": sport, "gender": gender, "list": name, **asked}
    context |= {
        "title": f"{SPORTS[sport].name}: {context['subject']} rankings",
        "description": f"{context['subject']} Elo rankings in {SPORTS[sport].name.lower()}.",
        "rankings": found,
        "page": paged(found.rows, number),
        "asked": asked,
        "nations": sorted(
            ((code, nation_name(code)) for code in found.nations()), key=lambda nation: nation[1]
        ),
        "few_starts": FEW_STARTS,
        "csv": url("/api/v1/rankings/", **scope, format="csv"),
        "embed": url("/embed/rankings/", **scope),
        "share_image": url("/share/rankings.png", **scope),
    }
    return show(request, "winter/rankings", sport, context)


@public
def peaks(request: HttpRequest, sport: str, gender: str, name: str) -> HttpResponse:
    context, code = _list(sport, gender, name, "peaks/"), GENDER_CODES[gender]
    context |= {
        "title": f"{SPORTS[sport].name}: {context['subject']} all-time peaks",
        "page": paged(all_time.peaks(sport, code, name), q.ask(request, page=q.page())["page"], 50),
        "leaders": all_time.number_ones(sport, code, name)[:50],
    }
    return show(request, "winter/peaks", sport, context)


@public
def nations(request: HttpRequest, sport: str, gender: str, name: str) -> HttpResponse:
    context, date = _list(sport, gender, name, "nations/"), q.ask(request, date=q.date())["date"]
    context |= {
        "title": f"{SPORTS[sport].name}: {context['subject']} nations",
        "rows": nation_rankings(sport, GENDER_CODES[gender], name, date),
        "squad": SQUAD,
        "date": date,
        "csv": url("/api/v1/nations/", sport=sport, gender=gender, list=name, date=date, format="csv"),
    }
    return show(request, "winter/nations", sport, context)
