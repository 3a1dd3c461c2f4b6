"""The reader picks winners, and the odds follow."""

import re
from collections.abc import Collection
from typing import Any

from django.db.models import Q
from django.http import HttpRequest, HttpResponse

from ratings.engine.league import NoOdds
from ratings.engine.sports import NHL
from ratings.selectors import events, games, odds
from ratings.selectors.parameters import chosen_model, models_of
from ratings.selectors.rows import Invalid
from ratings.selectors.what_if import next_games, what_if
from ratings.views import queries as q
from ratings.views.base import public, show, url

DAYS_TO_PICK = MOVERS = 4


@public
def picks(request: HttpRequest) -> HttpResponse:
    model = chosen_model(NHL, q.ask(request, model=q.nhl_model())["model"])
    winners, series = _read_picks(request)
    context: dict[str, Any] = {
        "title": "What if",
        "description": "Pick the winners, and see the Stanley Cup odds move.",
        "model": model,
        "models": models_of(NHL),
    }
    try:
        base = odds.odds(model)
        outcome = what_if(model, winners, series) if winners or series else None
    except NoOdds as reason:
        return show(request, "nhl/what_if", NHL, context | {"reason": str(reason)})
    found, was = outcome.odds if outcome else base, {row.team: row for row in base.rows}
    prize = "final" if found.in_playoffs else "playoffs"
    rows: list[tuple[Any, ...]] = [
        (row, *(getattr(row, name) - getattr(was.get(row.team, row), name) for name in (prize, "cup")))
        for row in found.rows
    ]
    context |= {
        "odds": found,
        "prize": prize,
        "picked": len(winners) + len(series),
        "ignored": outcome.ignored if outcome else 0,
        "rows": rows,
        "movers": sorted((row for row in rows if round(row[1], 3)), key=lambda row: -abs(row[1]))[:MOVERS],
        "games": [(game, request.GET.get(f"g{game.id}", "")) for game in _open_games(found, winners, model)],
        "series": [
            (each, each.winner if (each.round, each.winner) in series else "")
            for each in found.bracket
            if not each.projected and not _decided(base, each)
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


def _decided(published: odds.Odds, series: odds.SeriesRow) -> bool:
    return any(
        real.winner and (real.round, real.winner) == (series.round, series.winner)
        for real in published.bracket
    )


def _open_games(found: odds.Odds, picked: Collection[int], model: str) -> list[games.GameRow]:
    """The next few days of the regular season, each series' next game, and whatever is already picked."""
    waiting, first = games.matching(season=found.year).filter(status__in=games.TO_PLAY), games.next_day()
    in_series = next_games(events.games(season=found.year, playoff=True, status__in=games.TO_PLAY))
    soon = Q(date__in=games.days_from(first, DAYS_TO_PICK) if first else []) | Q(pk__in=picked)
    return games.rows(
        waiting.filter(Q(soon, playoff=False) | Q(pk__in=[game.id for game in in_series])), model
    )[:]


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
