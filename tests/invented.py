"""Small invented results, and shortcuts for running commands on them."""

import csv
import datetime as dt
import io
import json
import random

from django.core.management import call_command

from ratings.sources.league import clubs

GAME_HEADER = "date,home,away,home_goals,away_goals,decision"
RACE_HEADER = "race_id,date,sport,gender,discipline,athlete_id,athlete,nation,place,status"


def run(*args):
    """A command's standard output."""
    out = io.StringIO()
    call_command(*map(str, args), stdout=out, stderr=io.StringIO())
    return out.getvalue()


def table(*args):
    return json.loads(run(*args, "--format", "json"))


def write(folder, header, rows, name="results.csv"):
    """Rows are lines of text, or sequences of cells."""
    path = folder / name
    with path.open("w", encoding="utf-8", newline="") as file:
        csv.writer(file).writerows(row.split(",") if isinstance(row, str) else row for row in [header, *rows])
    return path


def load(folder, header, rows, *options):
    return run("import_results", write(folder, header, rows), *options)


def season_rows(season=2025, rounds=8, played_until=None, first_day=None, seed=1):
    """Every team plays once in each round, and rounds are two days apart. Columns are GAME_HEADER's."""
    rng = random.Random(seed)
    teams = sorted(club.code for club in clubs() if club.season == season)
    rows = []
    for number in range(rounds):
        day = (first_day or dt.date(season + 1, 1, 6)) + dt.timedelta(2 * number)
        rng.shuffle(teams)
        for home, away in zip(teams[0::2], teams[1::2], strict=False):
            decision, loser = rng.choice(["REG"] * 7 + ["OT", "SO"]), rng.randrange(4)
            score = [loser, loser + (rng.randint(1, 3) if decision == "REG" else 1)]
            rng.shuffle(score)
            rows.append(
                [day, home, away, *([*score, decision] if day <= (played_until or day) else [""] * 3)]
            )
    return rows


def race_rows(race_id, date, athletes, discipline="sprint", sport="biathlon", gender="W"):
    """`athletes` finish in the order given, each named by a letter or word. Columns are RACE_HEADER's."""
    return [
        [race_id, date, sport, gender, discipline, name, f"Athlete {name}", "NOR", place, ""]
        for place, name in enumerate(athletes, 1)
    ]


def load_sample(sport="biathlon", seasons=2, races=8, field=24):
    from ratings.models import Import
    from ratings.selectors.clock import today
    from ratings.services import imports
    from ratings.sources.sample import Size, sample_races

    batch = sample_races(sport, today(), Size(seasons, races, field))
    assert not imports.run(Import(name=sport, via="command"), batch).problems


def small_site(folder):
    run("parameters", "nhl", "--set", "runs=500")
    load_sample()
    load(folder, GAME_HEADER, season_rows(played_until=dt.date(2026, 1, 14)))
