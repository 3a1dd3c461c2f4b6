"""How good the season simulation is: its points ranges, and its 2021-22 odds against FiveThirtyEight's."""

import csv
import datetime as dt
import sys
from collections import defaultdict
from pathlib import Path
from statistics import fmean

from benchmarks.measure import command, heading, report
from benchmarks.scratch import scratch_site

MODELS = ("simple", "forecast")
# 2019-20 stopped early, and has no odds.
SEASONS = [season for season in range(2010, 2026) if season != 2019]
THEIR_NAMES = {"playoffs": "make_playoffs", "cup": "win_finals"}
REGULAR_END = "2022-05-01"


def ranges() -> None:
    from ratings.models import Game
    from ratings.selectors import odds, scenarios
    from ratings.selectors.standings import standings

    for model in MODELS:
        held = []
        for season in SEASONS:
            eve = Game.objects.filter(season=season).earliest("date").date - dt.timedelta(1)
            points = {row.team: row.pts for row in standings(season).rows}
            held += [
                row.points_low <= points[row.team] <= row.points_high
                for row in odds.simulated(scenarios.situation(model, eve)).rows
            ]
        report(
            f"`{model}`: teams within their preseason 90% range of points",
            f"{fmean(held):.1%} of {len(held)}",
        )


def against_fivethirtyeight(path: Path) -> None:
    from ratings.selectors import odds, scenarios

    published = defaultdict(list)
    with path.open(encoding="utf-8") as file:
        for row in csv.DictReader(file):
            published[row["forecast_date"]].append(row)
    errors = defaultdict(list)
    for date in sorted(published)[:-1:5]:
        found = {
            model: odds.simulated(scenarios.situation(model, dt.date.fromisoformat(date))).rows
            for model in MODELS
        }
        ours = {(model, row.club.nickname): row for model, rows in found.items() for row in rows}
        for prize, theirs in THEIR_NAMES.items():
            for row in published[date] if prize == "cup" or date < REGULAR_END else ():
                said = {model: getattr(ours[model, row["team"]], prize) for model in MODELS} | {
                    "FiveThirtyEight": float(row[theirs])
                }
                for who, chance in said.items():
                    errors[prize, who].append((chance - float(row[f"{theirs}_outcome"])) ** 2)
    for prize in THEIR_NAMES:
        scores = ", ".join(
            f"{who} {fmean(each):.4f}" for (which, who), each in errors.items() if which == prize
        )
        report(f"Brier score of the 2021-22 `{prize}` odds, on every fifth date that they published", scores)


if __name__ == "__main__":
    data = Path(sys.argv[1])
    with scratch_site():
        command("import_results", data / "nhl")
        heading("The quality of the odds")
        ranges()
        against_fivethirtyeight(data / "expected" / "fivethirtyeight_2021-22_odds.csv")
