"""The live record and the backtests."""

from typing import Any

from django.http import HttpRequest, HttpResponse

from ratings.engine.events import season_label
from ratings.engine.sports import NHL, SPORT_NAMES, list_label
from ratings.selectors import accuracy
from ratings.selectors.parameters import elo_parameters, models_of
from ratings.selectors.rows import Invalid
from ratings.views import queries as q
from ratings.views.base import public, show, url
from ratings.views.charts import calibration_chart

SEASONS_SCORED = {NHL: 16}  # unless the reader chooses
WINTERS_SCORED = 4


@public
def record(request: HttpRequest) -> HttpResponse:
    asked = q.ask(request, sport=q.sport(), start=q.season(), end=q.season())
    sport = asked["sport"]
    known = accuracy.scored_seasons(sport)
    end = asked["end"] or (known[-1] if known else 0)
    start = asked["start"] or min(
        [season for season in known if season <= end][-SEASONS_SCORED.get(sport, WINTERS_SCORED) :],
        default=end,
    )
    if start > end:
        raise Invalid("The first season is after the last.")
    seasons = range(start, end + 1)
    yardsticks: dict[str, list[accuracy.AccuracyRow]] = {}
    for row in accuracy.yardsticks(seasons) if sport == NHL else ():
        if row.season == accuracy.ALL:
            yardsticks.setdefault(row.kind, []).append(row)
    context = {
        "title": f"How accurate are we? {SPORT_NAMES[sport]}",
        "description": "Our predictions, frozen before play and scored afterwards, beside the backtests.",
        "section": "/accuracy/",
        "sports": SPORT_NAMES,
        "seasons": known,
        "start": start,
        "end": end,
        "live": _section(sport, accuracy.live_record(sport), url("", sport=sport, kind="live", format="csv")),
        "backtest": _section(
            sport,
            accuracy.backtests(sport, seasons),
            url(
                "",
                sport=sport,
                kind="backtest",
                start=season_label(start),
                end=season_label(end),
                format="csv",
            ),
        ),
        "yardsticks": yardsticks,
        **(_sweep() if sport == NHL else {}),
    }
    return show(request, "accuracy", sport, context)


def _section(sport: str, rows: list[accuracy.AccuracyRow], query: str) -> dict[str, Any]:
    overall = [row for row in rows if row.season == accuracy.ALL]
    models = [row for row in overall if row.model in models_of(sport)]
    by_season: dict[str, list[accuracy.AccuracyRow]] = {}
    for row in rows:
        if row.season != accuracy.ALL and row.model in models_of(sport):
            by_season.setdefault(row.season, []).append(row)
    return {
        "overall": overall,
        "by_season": [row for _, held in sorted(by_season.items(), reverse=True) for row in held],
        "calibration": [
            (row, calibration_chart(f"Calibration of {list_label(row.model)}", row.calibration))
            for row in models
        ],
        "query": query,
    }


def _sweep() -> dict[str, Any]:
    span, cells = accuracy.sweep()
    grid: dict[float, list[accuracy.SweepCell]] = {}
    for cell in cells:
        grid.setdefault(cell.k, []).append(cell)
    best = min(cells, key=lambda cell: cell.log_loss, default=None)
    return {
        "sweep": list(grid.values()),
        "sweep_span": span,
        "sweep_best": best,
        "parameters": elo_parameters(NHL),
    }
