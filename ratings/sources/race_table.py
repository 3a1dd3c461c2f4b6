"""Our own table of race results: one row for each athlete in each race."""

import datetime as dt
import re
from collections import defaultdict
from collections.abc import Iterable
from dataclasses import replace
from functools import cache, partial
from itertools import chain

from ratings.engine.events import winter_season
from ratings.sources import wording
from ratings.sources.dates import Dates, parse_start
from ratings.sources.limits import MAX_NAME, MAX_TEAM
from ratings.sources.nations import nation_code
from ratings.sources.parsing import parse_id, parse_season, parse_text, quoted, tidy
from ratings.sources.races import add_race, ask_for, parse_athlete
from ratings.sources.records import Batch, EntryRecord, Facts, RaceRecord
from ratings.sources.tables import Layout, Table

_RACE = {
    "race_id": "competition id",
    "date": "race date, event date, datum, day",
    "start": "start utc, start time utc",
    "season": "",
    "sport": "",
    "gender": "sex",
    "level": "category, competition level, series",
    "venue": "location, city, resort",
    "discipline": "race type, event type, event, format",
    "technique": "style",
    "hill_size": "hs",
}
_ATHLETE = {
    "athlete_id": "competitor id, skier id, ibu id",
    "fis_code": "",
    "athlete": "athlete name, name, full name, competitor, competitor name, skier, racer, jumper, biathlete",
    "first_name": "given name, forename",
    "last_name": "family name, surname",
    "nation": "country, nat, nationality, noc, nsa, nation code, country code",
    "team": "relay team, team name",
}
_OUTCOME = {
    "place": "rank, position, pos, placing, finish, finish position, rk, pl, platz, rang",
    "status": "irm, result status",
}
RACES = Layout("race table", _RACE | _ATHLETE | _OUTCOME, ("athlete|last_name", "place|status|discipline"))
# Windows-1252's signs and curly quotes, where an accented letter of another 8-bit encoding lands.
_MISREAD = re.compile(r"(?<! )[¡-©«¬®-³µ¶¸¹»-¿×÷‚ƒ„†‡ˆ‰‹›˜™€]|\w[…•“”]\w|[a-z][ŠŽŸŒ]|\w[ŠŽŸŒ][a-z]")
_NEEDED = ("date", "sport", "gender", "discipline")
_SHARED = ("date", "season", "discipline", "start", "level", "venue", "technique", "hill_size")


def read_races(table: Table, facts: Facts, today: dt.date) -> Batch:
    ask_for(
        "The table lacks a column that every race needs",
        **{name: table.has(name) or getattr(facts, name) for name in _NEEDED},
    )
    batch = Batch(RACES.name, "csv")
    dates = table.dates(facts.date_order)
    races: dict[tuple[object, ...], RaceRecord] = {}

    # A race's cells and an athlete's repeat on many rows, so each spelling is parsed once.
    @cache
    def race_for(cells: tuple[str, ...]) -> tuple[RaceRecord, str]:
        race = _race(dict(zip(_RACE, cells, strict=True)), dates, facts)
        known = races.setdefault(_key(race), race)
        gender = race.genders
        _merge(known, race)
        return known, gender

    athlete_for = cache(partial(_athlete, table.eight_bit))
    athlete_at, outcome_at = len(_RACE), len(_RACE) + len(_ATHLETE)
    for line, cells in table.rows(batch):
        try:
            race, gender = race_for(cells[:athlete_at])
            race.line = race.line or line
            source_id, name, nation, team = athlete_for(*cells[athlete_at:outcome_at])
            place, status = wording.parse_outcome(*cells[outcome_at:])
            race.entries.append(EntryRecord(line, source_id, name, gender, nation, team, place, status))
        except wording.NotRated as kind:
            batch.skipped[f"rows of {kind}"] += 1
        except ValueError as error:
            batch.refuse(line, str(error))

    _add(batch, races.values(), today)
    return batch


def join_sheets(batch: Batch, today: dt.date) -> None:
    """A race may go on over several sheets, or have its podium on another."""
    parts, batch.races = batch.races, []
    with_ids = [race for race in parts if race.source_id]
    _add(batch, _joined(batch, (race for race in parts if not _is_podium(race, with_ids))), today)


def _key(race: RaceRecord) -> tuple[object, ...]:
    if race.source_id:
        return race.sport, race.source_id
    return race.sport, race.date, race.genders, race.discipline, race.start


def _joined(batch: Batch, parts: Iterable[RaceRecord]) -> list[RaceRecord]:
    races: dict[object, RaceRecord] = {}
    for part in parts:
        if (race := races.setdefault(_key(part), part)) is not part:
            try:
                _merge(race, part)
            except ValueError as error:
                batch.refuse(part.line, str(error))
            race.entries += part.entries
    return list(races.values())


def _by_first_start(batch: Batch, races: Iterable[RaceRecord]) -> list[RaceRecord]:
    """Start times part two races of one kind on one day, unless they are the athletes' own times."""
    days = defaultdict(list)
    for race in races:
        days[_key(replace(race, start=None))].append(race)
    for parts in days.values():
        if len(parts) > 1 and _one_race(parts):
            first = min(filter(None, (part.start for part in parts)))
            for part in parts:
                part.start = first
    return _joined(batch, chain.from_iterable(days.values()))


def _one_race(parts: list[RaceRecord]) -> bool:
    """Nobody is in two of them, and some cannot be whole: a lone athlete, or places without a winner."""
    fields = [{(entry.source_id, entry.name) for entry in part.entries} for part in parts]
    places = [{entry.place for entry in part.entries if entry.place or entry.status} for part in parts]
    pieces = (len(field) < 2 or (held and 1 not in held) for field, held in zip(fields, places, strict=True))
    return any(pieces) and sum(map(len, fields)) == len(set().union(*fields))


def _is_podium(race: RaceRecord, others: list[RaceRecord]) -> bool:
    """It has no id, and only repeats places of a race that has one."""

    def places(of: RaceRecord) -> set[tuple]:
        return {(of.sport, of.date, of.discipline, entry.name, entry.place) for entry in of.entries}

    return not race.source_id and any(
        other.date == race.date and places(race) <= places(other) for other in others
    )


def _add(batch: Batch, races: Iterable[RaceRecord], today: dt.date) -> None:
    for race in sorted(
        _by_first_start(batch, races),
        key=lambda r: (r.date, r.sport, r.source_id, r.genders, r.discipline, str(r.start)),
    ):
        race.final = any(entry.place or entry.status for entry in race.entries)
        if race.entries and not race.final and race.date < today:
            batch.refuse(race.line, f"nobody in the race of {race.date} has a place or a status")
        elif race.entries:
            add_race(batch, race, today)


def _race(row: dict[str, str], dates: Dates, facts: Facts) -> RaceRecord:
    row = {name: tidy(text) or str(getattr(facts, name, None) or "") for name, text in row.items()}
    level = wording.parse_level(row["level"])
    sport = wording.parse_sport(row["sport"])
    hill_size = wording.parse_hill_size(row["hill_size"], row["discipline"])
    discipline = wording.parse_discipline(sport, row["discipline"], hill_size)
    date = dates.read(row["date"])
    return RaceRecord(
        line=0,
        sport=sport,
        date=date,
        season=parse_season(row["season"]) if row["season"] else winter_season(date),
        genders=wording.parse_gender(row["gender"]),
        discipline=discipline,
        final=False,
        source_id=parse_id(row["race_id"], "race id"),
        start=parse_start(row["start"], date),
        level=level,
        venue=parse_text(row["venue"], "venue", MAX_NAME),
        technique=wording.parse_technique(row["technique"], row["discipline"])
        if sport == "cross-country"
        else "",
        hill_size=hill_size,
    )


def _merge(known: RaceRecord, row: RaceRecord) -> None:
    """Add what a row says of its race. A blank contradicts nothing."""
    for name in _SHARED:
        ours, theirs = getattr(known, name), getattr(row, name)
        if ours and theirs and ours != theirs:
            raise ValueError(
                f"the race's {name.replace('_', ' ')} is {theirs} here but {ours} in the rows from line "
                f"{known.line}: if they are two races, give each its own race_id"
            )
        setattr(known, name, ours or theirs)
    if row.genders != known.genders:
        known.genders = "MW"


def _athlete(
    eight_bit: bool,
    source_id: str,
    fis_code: str,
    name: str,
    first_name: str,
    last_name: str,
    nation: str,
    team: str,
) -> tuple[str, str, str, str]:
    fis_code = parse_id(fis_code, "FIS code")
    source_id = parse_id(tidy(source_id) or (fis_code and f"fis-{fis_code}"), "athlete id")
    # Beside a surname, a column headed "Name" may hold only the given name.
    if last_name and last_name.casefold().strip() not in name.casefold():
        name = (
            f"{last_name} {first_name or name}"
            if last_name.isupper()
            else f"{first_name or name} {last_name}"
        )
    elif first_name and first_name.casefold().strip() not in name.casefold():
        name = f"{first_name} {name}"
    if eight_bit and _MISREAD.search(name):
        raise ValueError(f"the name {quoted(name)} has a damaged letter: save the file as CSV UTF-8")
    return (
        source_id,
        parse_athlete(name),
        nation_code(tidy(nation)[:MAX_NAME]),
        parse_text(team, "team", MAX_TEAM),
    )
