"""What every winter reader does to a race before keeping it."""

import datetime as dt
from collections.abc import Iterator
from contextlib import contextmanager

from ratings.sources.limits import MAX_NAME
from ratings.sources.names import display_name, name_key
from ratings.sources.parsing import parse_text, quoted
from ratings.sources.records import Batch, EntryRecord, MissingFacts, RaceRecord, SourceError
from ratings.sources.rules import future_problem, season_problem
from ratings.sources.wording import NotRated

MAX_ENTRIES = 2000  # every pair of entrants is compared


def parse_athlete(text: str) -> str:
    name = parse_text(display_name(text), "athlete's name", MAX_NAME, required=True)
    if not any(character.isalpha() for character in name):
        raise ValueError(f"{quoted(name)} is not an athlete's name")
    return name


def ask_for(reason: str, **facts: object) -> None:
    """Raise MissingFacts for those of these facts that are blank."""
    if missing := [name for name, value in facts.items() if not value]:
        raise MissingFacts(f"{reason}. State its {', '.join(missing)}.", missing)


@contextmanager
def whole_race() -> Iterator[None]:
    """For a file of one race, where a fault in the race is a fault in the file."""
    try:
        yield
    except NotRated as kind:
        raise SourceError(
            f"This is not rated: {kind}. Only World Cup, World Championship and Olympic races are."
        ) from None
    except ValueError as error:
        raise SourceError(f"The race cannot be read: {error}.") from None


def add_race(batch: Batch, race: RaceRecord, today: dt.date) -> None:
    """Keep a race with each athlete once, in finishing order, and list what is wrong with it."""
    problem = season_problem(race.date, race.season, nhl=False)
    if race.final:
        problem = problem or future_problem(race.date, today)
    if len(race.entries) > MAX_ENTRIES:
        problem = f"the race has more than {MAX_ENTRIES:,} entrants"
    if problem:
        batch.refuse(race.line, problem)
        return
    seen: dict[object, EntryRecord] = {}
    for entry in race.entries:
        first = seen.setdefault(entry.source_id or (name_key(entry.name), entry.nation, entry.gender), entry)
        if first is not entry and _essence(first) != _essence(entry):
            where = f" (see line {first.line})" if first.line else ""
            batch.refuse(entry.line, f"{entry.name} is in this race twice, with different details{where}")
        elif race.final and entry.place is None and not entry.status:
            batch.refuse(entry.line, f"{entry.name} has neither a place nor a status such as DNF")
    race.entries = sorted(
        seen.values(), key=lambda e: (e.place is None, e.place, e.source_id, e.name, e.nation)
    )
    batch.races.append(race)


def _essence(entry: EntryRecord) -> tuple[object, ...]:
    return name_key(entry.name), entry.gender, entry.nation, entry.team, entry.place, entry.status
