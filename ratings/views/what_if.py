"""The reader picks winners, and the odds follow."""

import re
from typing import Any

from django.http import HttpRequest, HttpResponse

from ratings.engine.league import NoOdds
from ratings.engine.sports import NHL
from ratings.selectors import games, odds
from ratings.selectors.parameters import chosen_model
from ratings.selectors.rows import Invalid
from ratings.selectors.what_if import what_if
from ratings.views import queries as q
from ratings.views.base import public, show, url

DAYS_TO_PICK = 4


@public
def picks(request: HttpRequest) -> HttpResponse:
    model = chosen_model(NHL, q.ask(request, model=q.nhl_model())["model"])
    winners, series = _read_picks(request)
    context: dict[str, Any] = {
        "title": "What if",
        "description": "Pick the winners, and see the Stanley Cup odds move.",
        "model": model,
    }
    try:
        base = odds.odds(model)
        outcome = what_if(model, winners, series) if winners or series else None
    except NoOdds as reason:
        return show(request, "nhl/what_if", NHL, context | {"reason": str(reason)})
    found, was = outcome.odds if outcome else base, {row.team: row for row in base.rows}
    decided = {(each.round, each.winner) for each in base.bracket}
    first, prize = games.next_day(), "final" if found.in_playoffs else "playoffs"
    days = games.days_from(first, DAYS_TO_PICK) if first else []
    waiting = games.matching(season=found.year).filter(status__in=games.TO_PLAY, playoff=False)
    open_games = games.rows(waiting.filter(date__in=days) | waiting.filter(pk__in=winners), model)[:]
    context |= {
        "odds": found,
        "prize": prize,
        "picked": len(winners) + len(series),
        "ignored": outcome.ignored if outcome else 0,
        "rows": [
            (row, *(getattr(row, name) - getattr(was.get(row.team, row), name) for name in (prize, "cup")))
            for row in found.rows
        ],
        "games": [(game, request.GET.get(f"g{game.id}", "")) for game in open_games],
        "series": [
            each
            for each in found.bracket
            if not each.projected and not (each.winner and (each.round, each.winner) in decided)
        ],
        "csv": url(
            "/api/v1/odds/what-if/",
            model=model,
            home=",".join(str(pk) for pk, won in winners.items() if won),
            away=",".join(str(pk) for pk, won in winners.items() if not won),
            series=",".join(f"{round}:{code}" for round, code in sorted(series)),
            format="csv",
        ),
    }
    return show(request, "nhl/what_if", NHL, context)


def _read_picks(request: HttpRequest) -> tuple[dict[int, bool], set[tuple[int, str]]]:
    """`g123=home` picks a game's winner, and `s1-0=TOR` that of the first round's top series."""
    winners, series = {}, set()
    for name, value in ((name, str(value)) for name, value in request.GET.items() if value):
        if re.fullmatch("g[0-9]{1,9}", name):
            if value not in ("home", "away"):
                raise Invalid(f"A game's winner is home or away, not '{value[:20]}'.")
            winners[int(name[1:])] = value == "home"
        elif re.fullmatch("s[1-4]-[0-7]", name):
            series.add((int(name[1]), value[:4]))
    return winners, series
