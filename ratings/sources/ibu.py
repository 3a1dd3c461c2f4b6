"""The IBU's JSON: an event's competitions, or one race's start list or result."""

import datetime as dt
import re
from contextlib import suppress

from ratings.engine.events import winter_season
from ratings.engine.sports import SPORTS
from ratings.sources import wording
from ratings.sources.dates import parse_date, parse_start
from ratings.sources.documents import Node
from ratings.sources.limits import MAX_NAME, MAX_TEAM
from ratings.sources.nations import nation_code
from ratings.sources.parsing import parse_flag, parse_id, parse_number, parse_text, quoted, required
from ratings.sources.races import add_race, ask_for, parse_athlete, whole_race
from ratings.sources.records import Batch, EntryRecord, Facts, RaceRecord

FINAL = "11"  # StatusId
_SPORT = "biathlon"
_CATEGORIES = {"SM": "M", "SW": "W", "MX": "MW"}
# In BT2526SWRLCP06SMSI, SWRL is the senior world level and CP its World Cup.
_RACE_ID = re.compile(r"BT\d{4}([A-Z]{6})")
_LEVELS = {"SWRLCP": "WC", "SWRLCH": "WCH", "SWRLOG": "OWG"}


def read_competitions(document: Node, today: dt.date, venue: str = "") -> Batch:
    """A calendar. One race that cannot be rated does not keep the others off it."""
    batch = Batch("IBU competitions", "ibu")
    for competition in document.items("competitions"):
        try:
            add_race(batch, _race(competition, venue, today), today)
        except wording.NotRated as kind:
            batch.skipped[str(kind)] += 1
        except wording.UnknownDiscipline:
            batch.skipped[f"races of the unknown discipline {quoted(competition.text('DisciplineId'))}"] += 1
        except ValueError as error:
            batch.refuse(0, f"race {quoted(competition.text('RaceId'))}: {error}")
    return batch


def read_results(document: Node, facts: Facts, today: dt.date) -> Batch:
    """A whole reply, or just its rows if `facts` say which race they are from."""
    batch = Batch("IBU results", "ibu")
    listed = document if isinstance(document.value, list) else document["Results"]
    rows = [] if listed.value is None else listed.items("results")
    competition = document["Competition"]
    with whole_race():
        if competition.value:
            race = _race(competition, document["SportEvt"].text("ShortDescription") or facts.venue, today)
            rows = [] if race.cancelled else rows
            start_list = parse_flag(document.text("IsStartList"), "IsStartList")
            race.final = bool(rows) and competition.text("StatusId") == FINAL and not start_list
        else:
            race = _stated_race(facts)
            race.final = any(row.text("Rank") for row in rows)
        teams = {_team_key(row): row for row in rows if parse_flag(row.text("IsTeam"), "IsTeam")}
        if rows and bool(teams) != SPORTS[_SPORT].disciplines[race.discipline].team:
            raise ValueError(
                f"its rows are of {'teams' if teams else 'individuals'}, unlike a {race.discipline}"
            )
    for row in rows:
        try:
            if not parse_flag(row.text("IsTeam"), "IsTeam"):
                team = required(teams.get(_team_key(row)), "team's row") if teams else None
                race.entries.append(_entry(row, team, race))
        except ValueError as error:
            batch.refuse(0, f"{quoted(row.text('Name'))}: {error}")
    add_race(batch, race, today)
    return batch


def _race(competition: Node, venue: str, today: dt.date) -> RaceRecord:
    source_id = required(parse_id(competition.text("RaceId"), "race id") or None, "race id")
    circuit = _RACE_ID.match(source_id)
    genders = _CATEGORIES.get(required(competition.text("catId") or None, "category"))
    if not genders or (circuit and circuit[1] not in _LEVELS):
        raise wording.NotRated("lower-level races")
    discipline = wording.parse_discipline(_SPORT, competition.text("DisciplineId"))
    cancelled = "cancel" in (competition.text("ScheduleStatus") + competition.text("StatusText")).lower()
    # A cancelled race may have lost its time. It is matched by id, and keeps its stored date.
    start, date = (None, today) if cancelled else _when(competition)
    return RaceRecord(
        line=0,
        sport=_SPORT,
        date=date,
        season=winter_season(date),
        genders=genders,
        discipline="mixed-relay" if (discipline, genders) == ("relay", "MW") else discipline,
        final=False,
        source_id=source_id,
        start=start,
        level=_LEVELS[circuit[1]] if circuit else "",
        venue=parse_text(venue or competition.text("Location"), "venue", MAX_NAME),
        cancelled=cancelled,
    )


def _when(competition: Node) -> tuple[dt.datetime, dt.date]:
    time = competition.text("StartTime")
    start = required(parse_start(time, parse_date(time)), "start time")
    # An evening race in North America starts on the next day in UTC.
    hours = parse_number(competition.text("LocalUTCOffset"), "LocalUTCOffset", -14, 14) or 0
    return start, (start + dt.timedelta(hours=hours)).date()


def _stated_race(facts: Facts) -> RaceRecord:
    discipline = facts.discipline and wording.parse_discipline(_SPORT, facts.discipline)
    mixed = "mixed" in discipline
    ask_for(
        "The file has results but not their race",
        date=facts.date,
        discipline=discipline,
        gender=mixed or facts.gender,
    )
    date = required(facts.date, "date")
    genders = "MW" if mixed else wording.parse_gender(facts.gender)
    level, venue = wording.parse_level(facts.level), parse_text(facts.venue, "venue", MAX_NAME)
    return RaceRecord(
        0, _SPORT, date, winter_season(date), genders, discipline, False, level=level, venue=venue
    )


def _team_key(row: Node) -> str:
    # A leg's bib may carry its number: 9-2.
    return row.text("Bib").split("-")[0] or row.text("Nat")


def _entry(row: Node, team: Node | None, race: RaceRecord) -> EntryRecord:
    source_id = parse_id(row.text("IBUId"), "athlete id")
    entry = EntryRecord(0, source_id, _name(row), race.genders, nation_code(row.text("Nat")[:MAX_NAME]))
    if race.genders == "MW":
        entry.gender, entry.gender_guessed = "W" if source_id[5:6] == "2" else "M", True
    if team:
        entry.team = parse_text(team.text("Nat") or team.text("Name"), "team", MAX_TEAM)
    if race.final:
        result = team or row
        entry.status = wording.parse_status(result.text("IRM"))
        # Non-finishers get a rank of 10000 or more, or a word, to sort them last.
        with suppress(ValueError):
            entry.place, entry.status = wording.parse_outcome(result.text("Rank"), entry.status)
        if entry.place is None:
            entry.status = entry.status or "UNRANKED"
    return entry


def _name(row: Node) -> str:
    return parse_athlete(row.text("Name") or f"{row.text('FamilyName').upper()} {row.text('GivenName')}")
