"""Embeds about how good the models are."""

from lab.embeds import reading
from lab.embeds.reading import Panel, Values
from ratings.engine.sports import NHL, SPORT_NAMES
from ratings.selectors.accuracy import ALL, AccuracyRow
from ratings.selectors.rows import Invalid
from ratings.views.charts import calibration_chart

PAGE = "/accuracy/"


def _scope(sport: str, rows: list[AccuracyRow]) -> str:
    seasons = sorted({row.season for row in rows} - {ALL})
    span = " to ".join(dict.fromkeys((seasons[0], seasons[-1])))
    return f"{rows[0].events:,} {'games' if sport == NHL else 'individual races'}, {span}."


def backtest(values: Values) -> Panel:
    sport, found = values["sport"], reading.backtests(values)
    rows = sorted((row for row in found if row.season == ALL), key=lambda row: row.log_loss)
    settled = "" if sport == NHL else " Elo is scored with settled K, which knows each season’s size."
    return Panel(
        f"Backtest: {SPORT_NAMES[sport]}",
        "lab/embeds/backtest.html",
        {"rows": [(row, f"{row.accuracy:.1%}") for row in rows], "races": sport != NHL},
        f"{_scope(sport, found)} A lower loss is better.{settled}",
        PAGE,
    )


def calibration(values: Values) -> Panel:
    sport, row = values["sport"], reading.backtest(values)
    title = f"Calibration: {SPORT_NAMES[sport]}, {row.model} model"
    note = "Across is the chance given; up is how often it happened. " + _scope(
        sport, reading.backtests(values)
    )
    return Panel(title, "", {"chart": calibration_chart(title, row.calibration)}, note, PAGE)


def sweep(values: Values) -> Panel:
    span, cells = reading.sweep()
    lowest = min(cells, key=lambda cell: cell.log_loss)
    context = {
        "cells": sorted(cells, key=lambda cell: (cell.k, cell.home_ice)),
        "home_ices": sorted({cell.home_ice for cell in cells}),
        "best": lowest,
        "ours": reading.parameters(values),
    }
    note = (
        f"The simple model, {span}. The lowest is boxed: K of {lowest.k:g} with {lowest.home_ice:g} points "
        "of home ice. The published setting, if it is on the grid, is shaded."
    )
    return Panel("Log loss for each K and home ice", "lab/embeds/sweep.html", context, note, PAGE)


def score(values: Values) -> str:
    measure = values["measure"]
    if measure == "winner_log_loss" and values["sport"] == NHL:
        raise Invalid("Only races have a winner_log_loss.")
    row = reading.backtest(values)
    if measure in ("predicted", "observed"):
        total = sum(band.count * getattr(band, measure) for band in row.calibration)
        return f"{total / sum(band.count for band in row.calibration):.1%}"
    return format(getattr(row, measure), {"events": ",", "accuracy": ".1%"}.get(measure, ".4f"))


def best(values: Values) -> str:
    lowest = min(reading.sweep()[1], key=lambda cell: cell.log_loss)
    return format(getattr(lowest, values["name"]), ".4f" if values["name"] == "log_loss" else "g")
