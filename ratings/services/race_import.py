"""Merges a batch of race records into the stored races."""

import datetime as dt
from collections import defaultdict
from copy import copy
from dataclasses import dataclass, replace
from typing import Any

from ratings.engine.sports import SPORTS
from ratings.models import Athlete, Race, RaceId
from ratings.models.storage import in_chunks
from ratings.services import race_changes
from ratings.services.athlete_matching import Directory
from ratings.services.race_changes import Change, Entry, RaceState
from ratings.services.report import Report
from ratings.sources.names import fold
from ratings.sources.records import Batch, EntryRecord, MissingFacts, RaceRecord

OPTIONAL = ("start", "level", "venue", "technique", "hill_size")
DETAILS = ("season", "date", "discipline", *OPTIONAL)


@dataclass
class Half:
    """One gender's part of a record."""

    record: RaceRecord
    gender: str
    stored: Race | None
    entries: list[tuple[Athlete, EntryRecord]]

    @property
    def places(self) -> set[tuple[int, int | None]]:
        return {(athlete.pk, entry.place) for athlete, entry in self.entries}

    def repeats(self, stored: RaceState) -> bool:
        """Whether it says as much as is stored, unlike a calendar entry or a podium."""
        return self.record.final == stored.race.final and self.places == stored.places

    def is_excerpt(self, stored: RaceState) -> bool:
        """Far too short to be the whole result. Under the race's own id, it is given more credit."""
        finishers = sum(entry.place is not None for entry in stored.entries)
        own = self.record.source_id and self.record.source_id == stored.race.source_id
        spare = max(9, finishers / 2) if own else max(1, finishers / 5)
        return bool(self.entries) and self.record.final and finishers - len(self.entries) > spare

    def contradicts_as_excerpt(self, stored: RaceState) -> bool:
        return not stored.race.corrected and self.is_excerpt(stored) and not self.places <= stored.places


class RaceImport:
    """One sport's races. `choice` lists the stored races that someone picked where several matched."""

    def __init__(self, batch: Batch, sport: str, report: Report, choice: str = "") -> None:
        self.batch, self.sport, self.report = batch, sport, report
        self.chosen = {name.strip() for name in choice.split(",")}
        records = [record for record in batch.races if record.sport == sport]
        # Those with ids claim their races first, and nothing depends on the order of the rows.
        self.records = sorted(
            records,
            key=lambda record: (not record.source_id, record.date, record.source_id, record.discipline),
        )
        self.directory = Directory(sport, batch.source, records)
        own_ids = RaceId.objects.filter(source=batch.source, race__sport=sport)
        known = in_chunks(own_ids.select_related("race"), "value", {record.source_id for record in records})
        self.by_id = {(found.value, found.race.gender): found.race for found in known}
        self.by_day: dict[tuple, list[Race]] = defaultdict(list)
        for race in in_chunks(Race.objects.filter(sport=sport), "date", {record.date for record in records}):
            self.by_day[race.date, race.gender].append(race)
        # A source goes on knowing a race by what it said before an editor's correction.
        for race in Race.objects.filter(sport=sport, listed_as__isnull=False):
            if (date := dt.date.fromisoformat((race.listed_as or {})["date"])) != race.date:
                self.by_day[date, race.gender].append(race)
        nearby = {race.pk for races in (self.by_id.values(), *self.by_day.values()) for race in races}
        self.has_own_id = set(in_chunks(own_ids.values_list("race", flat=True), "race", nearby))
        self.entries = race_changes.stored_entries(nearby)
        self.claimed = {race.pk for race in self.by_id.values()}
        self.halves: list[Half] = []

    def plan(self) -> None:
        matches = [
            (record, {gender: self._match(record, gender) for gender in record.genders})
            for record in self.records
        ]
        found: dict[int, Athlete] = {}
        # A name alone is matched once every id in the file is known.
        for with_id in (True, False):
            for record, stored in matches:
                field = {
                    entry.athlete_id: entry.place
                    for race in stored.values()
                    if race
                    for entry in self.entries[race.pk]
                }
                self.directory.load(set(field))
                for entry in record.entries:
                    if bool(entry.source_id) == with_id:
                        try:
                            found[id(entry)] = self.directory.find(entry, record.date, field)
                        except ValueError as error:
                            self.batch.refuse(entry.line, str(error))
        for record, stored in matches:
            self._split(
                record, stored, [(found[id(entry)], entry) for entry in record.entries if id(entry) in found]
            )

    def store(self, import_id: int) -> dict[str, Any]:
        """Returns what an undo needs."""
        undo = self.directory.store()
        self.report.new_athletes += len(undo["athletes"])
        changes: list[Change] = []
        races, repeated = [], defaultdict(list)
        for half in self.halves:
            before = RaceState(half.stored, self.entries[half.stored.pk]) if half.stored else None
            after = self._merged(half, before)
            races.append(after.race)
            if before and before.same_as(after):
                self.report.unchanged += 1
                if half.repeats(before):
                    repeated[tuple(name for name in OPTIONAL if getattr(half.record, name))].append(
                        before.race.pk
                    )
                continue
            after.race.last_import_id = import_id
            changes.append((before, after))
            self.report.add(lambda: _summary(before, after), new=not before)  # noqa: B023
        race_changes.save([after for _, after in changes if after])
        race_changes.races_changed(changes)
        ids = RaceId.objects.bulk_create(
            RaceId(race=race, source=self.batch.source, value=half.record.source_id)
            for half, race in zip(self.halves, races, strict=True)
            if half.record.source_id and race.pk not in self.has_own_id
        )
        return undo | {
            "races": [after.race.pk for _, after in changes if after],
            "races_repeated": list(repeated.items()),
            "race_ids": [row.pk for row in ids],
            "races_before": [
                [before.race.pk, before.race.last_import_id, before.row(), sorted(before.entries)]
                for before, _ in changes
                if before
            ],
        }

    def _match(self, record: RaceRecord, gender: str) -> Race | None:
        if (race := self.by_id.get((record.source_id, gender))) or record.cancelled:
            return race
        same_day = [
            race
            for race in self.by_day[record.date, gender]
            if race.pk not in self.claimed and not (record.source_id and race.pk in self.has_own_id)
        ]
        found = [
            race
            for race in same_day
            if record.discipline in (race.discipline, (race.listed_as or {}).get("discipline"))
        ]
        if not found and self.batch.source != "csv":
            # What one source calls a parallel giant slalom, another calls a giant slalom.
            found = [
                race for race in same_day if self._family(race.discipline) == self._family(record.discipline)
            ]
        found = [race for race in found if not self._elsewhere(race, record)]
        found = [race for race in found if not race.cancelled] or found
        found = [race for race in found if record.start and race.start == record.start] or found
        if len(found) > 1:
            names = {race.source_id or str(race.pk): race for race in found}
            if len(chosen := names.keys() & self.chosen) != 1:
                where = f"line {record.line}: " if record.line else ""
                raise MissingFacts(
                    f"{where}more than one stored race is {found[0]}. Say which: {' or '.join(names)}.",
                    ["race"],
                )
            found = [names[chosen.pop()]]
        self.claimed.update(race.pk for race in found)
        return found[0] if found else None

    def _elsewhere(self, race: Race, record: RaceRecord) -> bool:
        """Another venue and not one athlete in common, so replacing it would lose a real race."""
        if not (race.venue and record.venue and record.entries) or fold(race.venue) == fold(record.venue):
            return False
        stored = {entry.athlete_id for entry in self.entries[race.pk]}
        return bool(stored) and not any(stored & self.directory.might_be(entry) for entry in record.entries)

    def _family(self, discipline: str) -> tuple:
        kind = SPORTS[self.sport].disciplines[discipline]
        return kind.lists[:1], kind.share

    def _split(
        self, record: RaceRecord, stored: dict[str, Race | None], entries: list[tuple[Athlete, EntryRecord]]
    ) -> None:
        once: dict[int, tuple[Athlete, EntryRecord]] = {}
        for athlete, entry in entries:
            first = once.setdefault(id(athlete), (athlete, entry))[1]
            if (first.place, first.status) != (entry.place, entry.status):
                self.batch.refuse(
                    entry.line, f"{athlete.name} is in this race twice, also on line {first.line}"
                )
        for gender in sorted({athlete.gender for athlete, _ in once.values()} or record.genders):
            race = stored[gender] if gender in stored else self._match(record, gender)
            if race and record.cancelled:
                record = replace(record, date=race.date, season=race.season)
            half = Half(record, gender, race, [pair for pair in once.values() if pair[0].gender == gender])
            # A year can be corrected, but sheets numbered from 1 must not overwrite each other.
            other_season = race and race.final and race.season != record.season
            if race and other_season and not half.repeats(RaceState(race, self.entries[race.pk])):
                self.batch.refuse(record.line, f"the id {record.source_id} belongs to {race}")
            elif race and half.contradicts_as_excerpt(RaceState(race, self.entries[race.pk])):
                counts = f"{len(half.entries)} of the {len(self.entries[race.pk])} entrants"
                advice = "import the whole result, or correct the race in the admin"
                self.batch.refuse(record.line, f"this would change {race} and leave only {counts}: {advice}")
            if race or not record.cancelled:
                self.halves.append(half)
            else:
                self.report.skip("cancelled races")

    def _merged(self, half: Half, before: RaceState | None) -> RaceState:
        record = half.record
        if before and before.race.corrected and not _overtaken(before, record):
            if record.final:
                self.report.skip("an editor's correction was kept")
            return before
        if before and before.race.final and (not record.final or half.is_excerpt(before)):
            return before
        race = copy(before.race) if before else Race(sport=self.sport, gender=half.gender)
        # Its own source may correct a race. Another only fills its gaps.
        own = not before or not race.final or race.source_id == record.source_id
        race.source_id, race.final = race.source_id or record.source_id, record.final
        race.cancelled, race.corrected = record.cancelled, False
        for name in DETAILS:
            if getattr(record, name) and (own or not getattr(race, name)):
                setattr(race, name, getattr(record, name))
        if before and not half.entries:
            return RaceState(race, before.entries)
        known = {entry.athlete_id: entry for entry in before.entries} if before else {}
        entries = frozenset(
            _entry(athlete.pk, entry, known.get(athlete.pk)) for athlete, entry in half.entries
        )
        after = RaceState(race, entries)
        if before and not own and after.placings.items() < before.placings.items():
            return RaceState(race, before.entries)  # another source's top ten corrects nothing
        return after


def _overtaken(corrected: RaceState, record: RaceRecord) -> bool:
    """An editor's word on a coming race holds until it is run, or its source comes to agree."""
    race = corrected.race
    if race.final or any(entry.place for entry in corrected.entries):
        return False
    return record.final or (record.date, record.cancelled) == (race.date, race.cancelled)


def _entry(athlete: int, record: EntryRecord, known: Entry | None) -> Entry:
    """A source that does not say why someone has no place, or for whom they raced, erases neither."""
    status = (
        known.status
        if known and known.status and not known.place and record.status == "UNRANKED"
        else record.status
    )
    return Entry(athlete, record.nation or (known.nation if known else ""), record.team, record.place, status)


def _summary(before: RaceState | None, after: RaceState) -> str:
    if after.race.cancelled:
        return f"{after.race}: cancelled"
    size = f"{len(after.entries)} {'results' if after.race.final else 'on the start list'}"
    if before and before.race.final:
        return f"{after.race}: {race_changes.describe(before, after) or 'details only; the places stand'}"
    return f"{after.race}: {size}"
