"""Cup odds and the bracket."""

from collections.abc import Sequence
from typing import Any

from django.http import HttpRequest, HttpResponse

from ratings.engine.league import NoOdds
from ratings.engine.sports import NHL
from ratings.selectors import odds, odds_detail
from ratings.selectors.parameters import chosen_model, models_of
from ratings.views import queries as q
from ratings.views.base import public, show, url
from ratings.views.charts import Line, line_chart

CHARTED = 6
GROUPINGS = ("league", "conference", "division")
SUMMER_DAYS = 45


@public
def cup_odds(request: HttpRequest) -> HttpResponse:
    asked = q.ask(request, model=q.nhl_model(), date=q.date(), by=q.choice(GROUPINGS, default="league"))
    model, by = chosen_model(NHL, asked["model"]), asked.pop("by")
    context: dict[str, Any] = {
        "title": "Stanley Cup odds",
        "description": "Each NHL team’s chance of the playoffs and the Stanley Cup.",
        "model": model,
        "models": models_of(NHL),
    }
    try:
        found = odds.odds(model, asked["date"])
    except NoOdds as reason:
        return show(request, "nhl/odds", NHL, context | {"reason": str(reason)})
    context |= {
        "odds": found,
        "by": by,
        "groupings": GROUPINGS,
        "groups": _grouped(found.rows, by),
        "rounds": rounds(found),
        "in_playoffs": found.in_playoffs,
        "magic": any(row.magic_number for row in found.rows),
        **history_chart(found, found.rows[:CHARTED], "cup"),
        "csv": url("/api/v1/odds/", **asked, format="csv"),
        "bracket_csv": url("/api/v1/odds/bracket/", **asked, format="csv"),
        "embed": url("/embed/odds/", **asked),
        "share_image": url("/share/odds.png", **asked),
    }
    return show(request, "nhl/odds", NHL, context)


def _grouped(rows: list[odds.TeamChances], by: str) -> dict[str, list[odds.TeamChances]]:
    """A conference or a division is a race for places, so it is in order of that chance."""
    if by == "league":
        return {"": rows}
    groups: dict[str, list[odds.TeamChances]] = {}
    for row in sorted(rows, key=lambda row: (getattr(row.club, by), -row.playoffs, -row.points)):
        groups.setdefault(getattr(row.club, by), []).append(row)
    return groups


def rounds(found: odds.Odds) -> list[tuple[str, list[odds.SeriesRow | None]]]:
    """Each round's slots, empty where the pairing is not known."""
    known = {(series.round, series.slot): series for series in found.bracket}
    names = odds.ROUND_NAMES[: None if found.in_playoffs else 1]
    return [
        (name, [known.get((at + 1, slot)) for slot in range(8 >> at)])
        for at, name in enumerate(names)
        if known
    ]


def history_chart(found: odds.Odds, rows: Sequence[odds.TeamChances], prize: str) -> dict[str, object]:
    past = odds_detail.odds_history(found.year, found.model, [row.club.pk for row in rows])
    past = [each for each in past if each.date <= found.date]
    dates = sorted({each.date for each in past})
    if len(dates) > 2 and (dates[1] - dates[0]).days > SUMMER_DAYS:
        past = [each for each in past if each.date != dates[0]]  # from when the last Cup was won
    dashed = {each.date for each in past if each.backfilled}
    lines = [
        Line(
            row.club.nickname,
            [(each.date, getattr(each, prize)) for each in past if each.team == row.team],
            dashed,
        )
        for row in rows
    ]
    return {
        "odds_chart": line_chart("Odds through the season", lines, percent=True),
        "backfilled": bool(dashed),
    }
