"""Invented athletes and results, for the demo and for benchmarks. Nobody here is real."""

import datetime as dt
from dataclasses import dataclass

import numpy as np

from ratings.engine.events import winter_season
from ratings.engine.sports import SPORTS
from ratings.sources.records import Batch, EntryRecord, RaceRecord

NATIONS = ("NOR", "SWE", "FIN", "GER", "AUT", "SUI", "FRA", "ITA", "SLO", "JPN", "USA", "CAN")
GIVEN = {
    "M": "Aksel Bruno Casper Dario Emil Florian Gustav Henrik Ivo Jonas Kaspar Léo Mattis Nils Pål".split(),
    "W": "Alma Britt Chloé Dagny Elsa Frida Greta Hedda Ines Jorun Kaja Linnéa Maren Nora Oda Petra".split(),
}
STEMS = (
    "Snø Frost Rime Sleet Firn Flurry Glacier Hoar Icicle Névé Polar Powder Thaw Tundra Drift Boreal".split()
)
ENDINGS = "bakken wood lund hofer mont gård ström ley acker heim ville field".split()
VENUES = ("Kaldvik", "Hochfirn", "Val Givre", "Lumivaara", "Monte Brina", "Winterfold", "Snødal", "Eisau")
PROGRAMMES = {
    "alpine": ("downhill", "super-g", "giant-slalom", "slalom", "giant-slalom", "slalom", "combined"),
    "biathlon": ("sprint", "pursuit", "relay", "individual", "mass-start", "sprint", "pursuit"),
    "cross-country": ("sprint", "distance", "skiathlon", "distance", "sprint", "relay", "pursuit"),
    "nordic-combined": (
        "individual",
        "individual-compact",
        "mass-start",
        "individual",
        "team",
        "sprint",
        "individual",
    ),
    "ski-jumping": (
        "large-hill",
        "normal-hill",
        "large-hill",
        "team-large-hill",
        "flying",
        "large-hill",
        "normal-hill",
    ),
}
WINTER_DAYS = 120  # from the last week of November


@dataclass(frozen=True)
class Size:
    seasons: int = 4
    races: int = 21  # a season, for each gender
    field: int = 44
    career: int = 9  # seasons


def sample_races(sport: str, today: dt.date, size: Size = Size()) -> Batch:
    """Results up to yesterday, a start list for the next race, and the rest of the calendar."""
    batch, last = Batch("sample data", "csv"), winter_season(today)
    for gender in GIVEN:
        rng = np.random.default_rng([*sport.encode(), ord(gender)])
        roster, turnover = round(size.field * 1.25), round(size.field * 1.25 / size.career)
        count = roster + turnover * size.seasons
        talent, liking = rng.normal(0, 1, count), rng.normal(0, 0.45, (count, len(PROGRAMMES[sport])))
        names = [
            f"{rng.choice(GIVEN[gender])} {STEMS[n % 16]}{ENDINGS[n // 16 % 12]}"
            for n in rng.permutation(max(count, 192))
        ]
        nations = [NATIONS[int(len(NATIONS) * draw**1.4)] for draw in rng.random(count)]
        listed = False
        for year, season in enumerate(range(last - size.seasons + 1, last + 1)):
            talent += rng.normal(0, 0.3, count)
            for number in range(size.races):
                date = dt.date(season, 11, 24) + dt.timedelta(WINTER_DAYS * number // size.races)
                discipline = PROGRAMMES[sport][number % len(PROGRAMMES[sport])]
                kind = SPORTS[sport].disciplines[discipline]
                race = RaceRecord(
                    0,
                    sport,
                    date,
                    season,
                    gender,
                    discipline,
                    date < today,
                    f"sample-{season}-{gender}{number:04}",
                )
                race.level, race.venue = "WC", VENUES[number // 2 % len(VENUES)]
                race.technique = "CF"[number % 2] if kind.by_technique and not kind.team else ""
                batch.races.append(race)
                field = year * turnover + rng.permutation(roster)[: size.field]
                on_the_day = (
                    talent[field]
                    + liking[field, PROGRAMMES[sport].index(discipline)]
                    + rng.normal(0, 0.7, len(field))
                )
                order = field[np.argsort(-on_the_day)].tolist()
                places = (
                    _team_places(order, nations) if kind.team else {pk: at for at, pk in enumerate(order, 1)}
                )
                fell = (
                    set()
                    if kind.team
                    else set(order[len(order) - rng.poisson(5 if sport == "alpine" else 0.7) :])
                )
                for pk, place in places.items() if race.final or not listed else ():
                    entry = EntryRecord(
                        0, f"sample-{gender}{pk}", names[pk], gender, nations[pk], nations[pk] * kind.team
                    )
                    if race.final:
                        entry.place, entry.status = (None, "DNF") if pk in fell else (place, "")
                    race.entries.append(entry)
                listed = not race.final
    return batch


def _team_places(order: list[int], nations: list[str]) -> dict[int, int]:
    squads = [[pk for pk in order if nations[pk] == nation][:4] for nation in NATIONS]
    full = sorted(
        (squad for squad in squads if len(squad) == 4), key=lambda squad: sum(map(order.index, squad))
    )
    return {pk: place for place, squad in enumerate(full, 1) for pk in squad}
