"""Charts as SVG. Lines stretch with the page while labels keep their size; a script adds values on hover."""

import datetime as dt
import json
import math
from collections import defaultdict
from collections.abc import Collection, Sequence
from dataclasses import dataclass
from itertools import pairwise

import numpy as np
from django.template.loader import render_to_string
from django.utils.safestring import SafeString, mark_safe

from ratings.engine.scoring import CalibrationBin
from ratings.templatetags.figures import day

MOST_POINTS = 400
SUMMER_DAYS, SUMMERS_SHOWN = 90, 25 * 365  # a gap this long is drawn faintly, on charts shorter than this


@dataclass(frozen=True)
class Line:
    label: str
    points: Sequence[tuple[dt.date, float]]
    dashed: Collection[dt.date] = ()  # the stretches that touch these dates


def line_chart(title: str, lines: Sequence[Line], *, percent: bool = False) -> SafeString:
    lines = [Line(line.label, _thinned(line.points), line.dashed) for line in lines if len(line.points) > 1]
    if not lines:
        return mark_safe("")
    dates, values = zip(*(point for line in lines for point in line.points), strict=True)
    first, days = min(dates), max((max(dates) - min(dates)).days, 1)
    ticks = _ticks(0, min(max(*values, 0.04), 1)) if percent else _ticks(min(values), max(values))

    def x(date: dt.date) -> float:
        return round(100 * (date - first).days / days, 2)

    def y(value: float) -> float:
        return round(100 * (ticks[-1] - value) / (ticks[-1] - ticks[0]), 2)

    drawn, tips, figure = [], [], "{:.1%}" if percent else "{:.0f}"
    for line in lines:
        spots = [(x(date), y(value), day(date), figure.format(value)) for date, value in line.points]
        paths, last = defaultdict[str, str](str), ""
        for ((a, _), (b, _)), (start, end) in zip(pairwise(line.points), pairwise(spots), strict=True):
            summer = days < SUMMERS_SHOWN and (b - a).days > SUMMER_DAYS
            style = "dashed" if a in line.dashed or b in line.dashed else "summer" if summer else "solid"
            paths[style] += f"M{start[0]} {start[1]}" * (style != last) + f"L{end[0]} {end[1]}"
            last = style
        drawn.append({"label": line.label, "paths": list(paths.items()), "last": spots[-1][3]})
        tips.append({"label": line.label, "spots": spots})
    ys = [(y(tick), f"{tick:.0%}" if percent else f"{tick:.0f}") for tick in ticks]
    xs = [(x(date), label) for date, label in _date_ticks(first, max(dates))]
    return _render(title, xs, ys, tips, lines=drawn)


def bar_chart(title: str, label: str, bars: Sequence[tuple[int, float]]) -> SafeString:
    """Chances over whole numbers, such as points."""
    if len(bars) < 2:
        return mark_safe("")
    first, count = bars[0][0], bars[-1][0] - bars[0][0] + 1
    ticks, width = _ticks(0, max(0.04, *(chance for _, chance in bars))), 100 / count
    spots = [
        (
            round((at - first + 0.5) * width, 2),
            round(100 - 100 * chance / ticks[-1], 2),
            f"{at} {label}",
            f"{chance:.1%}",
        )
        for at, chance in bars
    ]
    path = "".join(f"M{x - width * 0.4:.2f} 100V{y}h{width * 0.8:.2f}V100z" for x, y, *_ in spots)
    step = next(step for step in (1, 2, 5, 10, 20, 50, 100) if count / step <= 7)
    xs = [
        (round((at - first + 0.5) * width, 2), str(at))
        for at in range(first, first + count)
        if at % step == 0
    ]
    ys = [(round(100 - 100 * tick / ticks[-1], 2), f"{tick:.0%}") for tick in ticks]
    return _render(title, xs, ys, [{"label": "Chance", "spots": spots}], bars=path)


def calibration_chart(title: str, bins: Sequence[CalibrationBin]) -> SafeString:
    """Each dot is a band of predictions. On the diagonal, the model means what it says."""
    most = max(band.count for band in bins)
    spots = [
        (
            round(100 * band.predicted, 1),
            round(100 - 100 * band.observed, 1),
            f"Said {band.predicted:.0%}, {band.count:,} times",
            f"{band.observed:.0%}",
        )
        for band in bins
    ]
    dots = [
        (x, y, round(2.5 + 6 * math.sqrt(band.count / most), 1))
        for (x, y, *_), band in zip(spots, bins, strict=True)
    ]
    marks = range(0, 101, 25)
    xs, ys = [(at, f"{at}%") for at in marks], [(100 - at, f"{at}%") for at in marks]
    return _render(title, xs, ys, [{"label": "Happened", "spots": spots}], dots=dots)


def _render(
    title: str, xs: Sequence[tuple], ys: Sequence[tuple], tips: list[dict], **marks: object
) -> SafeString:
    context = {"title": title, "xs": xs, "ys": ys, "tips": json.dumps(tips, separators=(",", ":")), **marks}
    return render_to_string("ratings/parts/chart.html", context)


def _thinned(points: Sequence[tuple[dt.date, float]]) -> Sequence[tuple[dt.date, float]]:
    """The ends, and the highest and lowest of each stretch, so that no peak is lost."""
    if len(points) <= MOST_POINTS:
        return points
    size = -(-2 * len(points) // MOST_POINTS)
    values = np.array([value for _, value in points])
    stretches = np.pad(values, (0, -len(values) % size), "edge").reshape(-1, size)
    extremes = np.arange(0, len(values), size) + np.stack([stretches.argmin(1), stretches.argmax(1)])
    return [points[at] for at in sorted({0, len(points) - 1, *extremes.ravel().tolist()})]


def _ticks(low: float, high: float) -> list[float]:
    rough = (high - low or 10) / 5
    unit = 10 ** math.floor(math.log10(rough))
    step = next(unit * factor for factor in (1, 2, 5, 10) if unit * factor >= rough * 0.999)
    first = math.floor(low / step)
    return [at * step for at in range(first, max(math.ceil(high / step - 1e-9), first + 1) + 1)]


def _date_ticks(first: dt.date, last: dt.date) -> list[tuple[dt.date, str]]:
    if (last - first).days < 60:
        return [
            (day, f"{day.day} {day:%b}")
            for day in (first + (last - first) * share for share in (0.1, 0.5, 0.9))
        ]
    months = range(first.year * 12 + first.month, last.year * 12 + last.month)
    step = next(step for step in (1, 2, 3, 6, 12, 24, 60, 120, 240, 600) if len(months) / step <= 6)
    days = [dt.date(month // 12, month % 12 + 1, 1) for month in months if month % step == 0]
    return [(date, f"{date:%Y}" if date.month == 1 else f"{date:%b}") for date in days]
