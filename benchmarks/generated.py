"""Invented results in the product's own CSV."""

import csv
import datetime as dt
import itertools
import random
from collections.abc import Iterable, Iterator, Sequence
from pathlib import Path

from ratings.engine.events import winter_season
from ratings.engine.sports import SPORTS
from ratings.sources import league
from ratings.sources.sample import Size, sample_races

GAME_COLUMNS = ("date", "home", "away", "stage", "home_goals", "away_goals", "decision")
RACE_COLUMNS = (
    "race_id",
    "date",
    "sport",
    "gender",
    "discipline",
    "technique",
    "venue",
    "athlete_id",
    "athlete",
    "nation",
    "team",
    "place",
    "status",
)
SIZES = {"small": Size(2, 10, 30), "tenfold": Size(seasons=65, races=74, field=80, career=1)}


def write(path: Path, columns: Sequence[str], rows: Iterable[Sequence[object]]) -> Path:
    with path.open("w", encoding="utf-8", newline="") as file:
        csv.writer(file).writerows(itertools.chain([columns], rows))
    return path


def score(rng: random.Random) -> list[object]:
    goals = [low := rng.randrange(4), low + rng.randint(1, 3)]
    rng.shuffle(goals)
    return [*goals, "REG"]


def games(size: str, today: dt.date) -> Iterator[list[object]]:
    """This season's fixtures, last season's results and, for tenfold, all earlier ones ten times as full."""
    rng, running = random.Random(1), league.nhl_season(today)
    teams: dict[int, list[str]] = {}
    for club in league.clubs():
        teams.setdefault(club.season, []).append(club.code)
    lengths = {rules.season: rules.games_per_team for rules in league.seasons()}
    for season in [
        year for year in teams if year < running and (size == "tenfold" or year == running - 1)
    ] + [running]:
        codes, start = teams.get(season) or teams[max(teams)], dt.date(season, 10, 1)
        if season >= running - 1:
            for turn in range(lengths.get(season, 84)):
                rng.shuffle(codes)
                for at, pair in enumerate(zip(codes[::2], codes[1::2], strict=False)):
                    yield [
                        start + dt.timedelta(2 * turn + at % 2),
                        *pair,
                        "regular",
                        *(score(rng) if season < running else [""] * 3),
                    ]
            continue
        slots = list(itertools.product(range(190), itertools.permutations(codes, 2)))
        for day, pair in rng.sample(slots, min(len(slots), round(5.6 * len(codes) * lengths[season]))):
            yield [start + dt.timedelta(day), *pair, "regular", *score(rng)]


def files(size: str, folder: Path, today: dt.date) -> tuple[list[Path], list[Path]]:
    """Games, and races up to last winter."""
    last_summer, winter = dt.date(winter_season(today), 6, 30), []
    for sport in SPORTS:
        rows = (
            [
                race.source_id,
                race.date,
                sport,
                entry.gender,
                race.discipline,
                race.technique,
                race.venue,
                entry.source_id,
                entry.name,
                entry.nation,
                entry.team,
                entry.place,
                entry.status,
            ]
            for race in sample_races(sport, last_summer, SIZES[size]).races
            for entry in race.entries
        )
        winter.append(write(folder / f"{sport}.csv", RACE_COLUMNS, rows))
    return [write(folder / "games.csv", GAME_COLUMNS, games(size, today))], winter
