"""What follows from a change to races, whoever made it."""

import datetime as dt
from collections.abc import Collection, Sequence
from dataclasses import dataclass
from operator import attrgetter
from typing import NamedTuple

from ratings.engine.events import season_label
from ratings.engine.sports import FORECAST, SPORTS
from ratings.models import Athlete, Correction, Race, RacePrediction, Result
from ratings.models.races import LEVELS
from ratings.models.storage import chunks, in_chunks, insert
from ratings.services import stale
from ratings.sources.names import fold

FIELDS = (
    "sport",
    "gender",
    "source_id",
    "season",
    "date",
    "start",
    "level",
    "venue",
    "discipline",
    "technique",
    "hill_size",
    "final",
    "cancelled",
)
RATED_BY = attrgetter(
    "sport", "gender", "source_id", "season", "date", "start", "discipline", "technique", "final"
)
NAMED_IN_A_CORRECTION = 6


class Entry(NamedTuple):
    athlete_id: int
    nation: str
    team: str
    place: int | None
    status: str


@dataclass(frozen=True)
class RaceState:
    race: Race
    entries: frozenset[Entry]

    def row(self) -> list:
        return [getattr(self.race, name) for name in FIELDS]

    def same_as(self, other: "RaceState") -> bool:
        return (self.row(), self.entries) == (other.row(), other.entries)

    @property
    def places(self) -> set[tuple[int, int | None]]:
        return {(entry.athlete_id, entry.place) for entry in self.entries}

    @property
    def placings(self) -> dict[int, int | str]:
        return {entry.athlete_id: entry.place or entry.status for entry in self.entries}


Change = tuple[RaceState | None, RaceState | None]  # before and after


def stored_entries(races: Collection[int]) -> dict[int, frozenset[Entry]]:
    found: dict[int, list[Entry]] = {pk: [] for pk in races}
    for race, *entry in in_chunks(Result.objects.values_list("race_id", *Entry._fields), "race", races):
        found[race].append(Entry(*entry))
    return {pk: frozenset(entries) for pk, entries in found.items()}


def states(races: Collection[int]) -> dict[int, RaceState]:
    entries = stored_entries(races)
    return {race.pk: RaceState(race, entries[race.pk]) for race in in_chunks(Race.objects.all(), "pk", races)}


def search_key(race: Race) -> str:
    seasons = f"{race.date.year} {season_label(race.season)}"
    return fold(f"{race.name} {race.venue} {SPORTS[race.sport].name} {LEVELS.get(race.level, '')} {seasons}")


def save(saved: Sequence[RaceState]) -> None:
    """Writes each race, and replaces its entries."""
    for state in saved:
        state.race.search_key = search_key(state.race)
        if state.race.pk:
            state.race.save()
            state.race.results.all().delete()
    Race.objects.bulk_create([state.race for state in saved if not state.race.pk])
    rows = ((state.race.pk, *entry) for state in saved for entry in sorted(state.entries))
    insert(Result, ("race_id", *Entry._fields), rows)


def describe(before: RaceState, after: RaceState | None) -> str:
    """Blank if the result that readers saw still stands."""
    if not after or not after.race.final:
        return "The result was removed."
    was, now = before.placings, after.placings
    # One source's "unranked" is another's "did not finish", and neither is rated.
    moved = [
        pk
        for pk in was.keys() | now.keys()
        if was.get(pk) != now.get(pk) and int in (type(was.get(pk)), type(now.get(pk)))
    ]
    moved.sort(
        key=lambda pk: (min(place for place in (was.get(pk), now.get(pk)) if isinstance(place, int)), pk)
    )
    names = dict(Athlete.objects.filter(pk__in=moved[:NAMED_IN_A_CORRECTION]).values_list("pk", "name"))
    lines = [
        f"{names[pk]}: was {was.get(pk, 'not listed')}, now {now.get(pk, 'not listed')}."
        for pk in moved
        if pk in names
    ]
    lines += [f"{len(moved) - len(lines)} more changed."] * (len(moved) > len(lines))
    if (before.race.date, before.race.name) != (after.race.date, after.race.name):
        lines.insert(0, f"Was {before.race}.")
    return " ".join(lines)


def races_changed(changes: Sequence[Change], *, listed: bool = True) -> None:
    """Owes a recompute to the pools that they feed, and lists changes to results as corrections."""
    since: dict[tuple[str, str, str], dt.date] = {}
    corrections, rescored = [], []
    for before, after in changes:
        if (
            before
            and after
            and (RATED_BY(before.race), before.placings) == (RATED_BY(after.race), after.placings)
        ):
            continue
        for race in (state.race for state in (before, after) if state and state.race.final):
            # A race held after 1 July may still belong to the season before.
            date = min(race.date, dt.date(race.season + 1, 6, 30))
            for name in (*SPORTS[race.sport].lists_for(race.discipline, race.technique), FORECAST):
                since[race.sport, race.gender, name] = min(
                    date, since.get((race.sport, race.gender, name), date)
                )
        if before and before.race.final and (text := describe(before, after)):
            race = (after or before).race
            corrections.append(
                Correction(
                    sport=race.sport,
                    subject=str(race),
                    url=race.get_absolute_url() if after else "",
                    change=text,
                )
            )
            rescored.append(race.pk)
    for (sport, gender, name), date in since.items():
        stale.mark(sport, gender, [name], date)
    Correction.objects.bulk_create(corrections if listed else [])
    for predictions in chunks(RacePrediction.objects.all(), "race", rescored):
        predictions.update(score=None)
