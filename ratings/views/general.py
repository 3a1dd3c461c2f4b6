"""Pages that cover every sport: comparisons, accuracy and corrections."""

from typing import Any

from django.http import HttpRequest, HttpResponse

from ratings.engine.events import season_label
from ratings.engine.sports import NHL, SPORT_NAMES, list_label
from ratings.selectors import accuracy, games
from ratings.selectors.compare import compare
from ratings.selectors.corrections import corrections
from ratings.selectors.parameters import elo_parameters, models_of
from ratings.selectors.rows import Invalid, NotFound
from ratings.views import queries as q
from ratings.views.base import paged, public, show, url
from ratings.views.charts import Line, calibration_chart, line_chart

MEETINGS = 12
SEASONS_SCORED = {NHL: 16}  # unless the reader chooses
WINTERS_SCORED = 4


@public
def comparison(request: HttpRequest) -> HttpResponse:
    asked = q.ask(request, a=q.text(""), b=q.text(""))
    context: dict[str, Any] = {"title": "Compare", **asked}
    if not all(asked.values()):
        return show(request, "compare", "", context)
    try:
        found = compare(asked["a"], asked["b"])
    except (Invalid, NotFound) as error:
        return show(
            request,
            "compare",
            "",
            context | {"problem": str(error)},
            400 if isinstance(error, Invalid) else 404,
        )
    context |= {
        "title": f"{found.a.name} and {found.b.name}",
        "comparison": found,
        "chart": line_chart("Both ratings", [Line(side.name, side.history) for side in (found.a, found.b)]),
        "meetings": found.meetings[:MEETINGS],
    }
    if found.sport == NHL:
        met = games.matching(team=found.keys[0], opponent=found.keys[1], status="final")
        context["games"] = games.rows(met.reverse())[:MEETINGS]
    return show(request, "compare", found.sport, context)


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


@public
def corrections_list(request: HttpRequest) -> HttpResponse:
    page = paged(corrections(), q.ask(request, page=q.page())["page"], 50)
    return show(request, "corrections", "", {"title": "Corrections", "page": page})
