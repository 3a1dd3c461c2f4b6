"""Decides which athlete each entry of an import is."""

import datetime as dt
from collections import defaultdict
from collections.abc import Mapping, Sequence
from typing import Any

from ratings.engine.sports import GENDERS
from ratings.models import Athlete, AthleteId, AthleteName
from ratings.models.storage import in_chunks
from ratings.sources.names import fold, name_key
from ratings.sources.records import EntryRecord, RaceRecord

NO_ID = "noid-"  # begins the id that we make up for someone known only by name
# How each source's ids begin. One person may have an id from each, so a new id is matched by name.
ID_PREFIXES = {"fis": "fis-", "ibu": "BT"}
CAREER_GAP = dt.timedelta(days=8 * 365)  # after this long, a name alone is no longer the same person
TRACKED = ("source_id", "name", "nation", "last_seen", "several_nations", "in_a_table")


class Directory:
    """The athletes of one sport whom a batch may mean. Nothing is written until `store`."""

    def __init__(self, sport: str, source: str, races: Sequence[RaceRecord]) -> None:
        self.sport, self.source = sport, source
        entries = {(entry.source_id, entry.name) for race in races for entry in race.entries}
        ids, keys = {entry[0] for entry in entries}, {name_key(entry[1]) for entry in entries}
        of_sport = {"athlete__sport": sport}
        wanted = {
            *in_chunks(Athlete.objects.filter(sport=sport).values_list("pk", flat=True), "source_id", ids)
        }
        wanted |= {
            *in_chunks(AthleteId.objects.filter(**of_sport).values_list("athlete", flat=True), "value", ids)
        }
        wanted |= {
            *in_chunks(AthleteName.objects.filter(**of_sport).values_list("athlete", flat=True), "key", keys)
        }
        self.by_id: dict[str, Athlete] = {}
        self.by_name: dict[str, list[Athlete]] = defaultdict(list)
        # These two are keyed by identity, because a new athlete has no primary key yet.
        self.ids: dict[int, set[str]] = defaultdict(set)
        self.names: dict[int, set[str]] = defaultdict(set)
        self.stored: dict[int, Athlete] = {}
        self.before: dict[int, list[Any]] = {}
        self.new: list[Athlete] = []
        self.new_ids: list[AthleteId] = []
        self.new_names: list[AthleteName] = []
        self.load(wanted)
        if source not in ID_PREFIXES:
            for known in ids & self.by_id.keys():
                self.by_id[known].in_a_table = True

    def load(self, pks: set[int]) -> None:
        pks = pks - self.stored.keys()
        for athlete in in_chunks(Athlete.objects.all(), "pk", pks):
            self.stored[athlete.pk], self.before[athlete.pk] = athlete, _tracked(athlete)
            self._add_id(athlete, athlete.source_id)
        for pk, value in in_chunks(AthleteId.objects.values_list("athlete", "value"), "athlete", pks):
            self._add_id(self.stored[pk], value)
        for pk, name in in_chunks(AthleteName.objects.values_list("athlete", "name"), "athlete", pks):
            self._add_name(self.stored[pk], name)

    def find(self, entry: EntryRecord, date: dt.date, field: Mapping[int, int | None]) -> Athlete:
        """`field` has the places in the stored copy of this race, if there is one. Raises ValueError."""
        athlete = self.by_id.get(entry.source_id) or self._by_name(entry, date, field) or self._create(entry)
        if athlete.gender != entry.gender and not entry.gender_guessed:
            raise ValueError(
                f"{entry.name} ({athlete.source_id}) races with the {GENDERS[athlete.gender]} elsewhere"
            )
        if entry.source_id and entry.source_id not in self.by_id:
            other = entry.source_id
            if athlete.source_id.startswith(NO_ID) or self.source not in ID_PREFIXES:
                athlete.source_id, other = other, athlete.source_id
            self.new_ids.append(AthleteId(athlete=athlete, value=other))
            self._add_id(athlete, entry.source_id)
        athlete.in_a_table |= bool(entry.source_id) and self.source not in ID_PREFIXES
        self._observe(athlete, entry, date)
        return athlete

    def might_be(self, entry: EntryRecord) -> set[int]:
        athletes = [self.by_id.get(entry.source_id), *self.by_name.get(name_key(entry.name), ())]
        return {athlete.pk for athlete in athletes if athlete}

    def store(self) -> dict[str, Any]:
        """Returns what an undo needs."""
        changed = [athlete for pk, athlete in self.stored.items() if _tracked(athlete) != self.before[pk]]
        for athlete in changed:
            athlete.save(update_fields=TRACKED)
        created = Athlete.objects.bulk_create(sorted(self.new, key=lambda athlete: athlete.source_id))
        return {
            "athletes": [athlete.pk for athlete in created],
            "athletes_before": [
                [athlete.pk, self.before[athlete.pk], _tracked(athlete)] for athlete in changed
            ],
            "athlete_ids": [row.pk for row in AthleteId.objects.bulk_create(self.new_ids)],
            "athlete_names": [row.pk for row in AthleteName.objects.bulk_create(self.new_names)],
        }

    def _by_name(self, entry: EntryRecord, date: dt.date, field: Mapping[int, int | None]) -> Athlete | None:
        named = self.by_name.get(name_key(entry.name), [])
        if entry.source_id and self.source in ID_PREFIXES:
            # The same place in the same race, under a longer or shorter name.
            words = set(fold(entry.name).split())
            level = (self.stored[pk] for pk, place in field.items() if place and place == entry.place)
            named = named or [athlete for athlete in level if words & set(fold(athlete.name).split())]
        possible = [athlete for athlete in named if self._may_be(athlete, entry, date, field)]
        for better in (lambda one: one.pk in field, lambda one: entry.nation and one.nation == entry.nation):
            possible = list(filter(better, possible)) or possible
        if len(possible) > 1 and not entry.source_id:
            options = " or ".join(sorted(athlete.source_id for athlete in possible))
            raise ValueError(f"more than one athlete is called {entry.name}: give the athlete_id, {options}")
        return possible[0] if len(possible) == 1 else None

    def _may_be(
        self, athlete: Athlete, entry: EntryRecord, date: dt.date, field: Mapping[int, int | None]
    ) -> bool:
        if athlete.gender != entry.gender and not entry.gender_guessed:
            return False
        if entry.source_id:
            # Two ids from one source are two people, and the ids in tables are all one source.
            prefix = ID_PREFIXES.get(self.source)
            if (
                any(known.startswith(prefix) for known in self.ids[id(athlete)])
                if prefix
                else athlete.in_a_table
            ):
                return False
            if athlete.pk in field:
                return True
            if athlete.last_seen and abs(date - athlete.last_seen) > CAREER_GAP:
                return False
        return (
            athlete.several_nations or not (entry.nation and athlete.nation) or entry.nation == athlete.nation
        )

    def _create(self, entry: EntryRecord) -> Athlete:
        source_id = entry.source_id
        if not source_id:
            stem = (
                f"{NO_ID}{'-'.join(f'{name_key(entry.name)} {entry.nation} {entry.gender}'.lower().split())}"[
                    :60
                ]
            )
            taken = Athlete.objects.filter(sport=self.sport, source_id__startswith=stem).values_list(
                "source_id", flat=True
            )
            used = {*taken, *self.by_id} if stem in self.by_id or taken else set()
            source_id = next(
                made
                for number in range(1, 999)
                if (made := f"{stem}-{number}".removesuffix("-1")) not in used
            )
        athlete = Athlete(sport=self.sport, gender=entry.gender, source_id=source_id, name=entry.name)
        self.new.append(athlete)
        self._add_id(athlete, source_id)
        return athlete

    def _observe(self, athlete: Athlete, entry: EntryRecord, date: dt.date) -> None:
        """The latest race gives the name and nation, whatever order the files came in."""
        if new_spelling := entry.name not in self.names[id(athlete)]:
            self._add_name(athlete, entry.name)
            self.new_names.append(AthleteName(athlete=athlete, name=entry.name, key=name_key(entry.name)))
        latest = not athlete.last_seen or date >= athlete.last_seen
        if entry.nation and entry.nation != athlete.nation:
            athlete.several_nations |= bool(athlete.nation)
            if not athlete.corrected and (latest or not athlete.nation):
                athlete.nation = entry.nation
        # The same file again must not bring back a spelling that a merge has put aside.
        if latest and (new_spelling or date != athlete.last_seen):
            athlete.last_seen = date
            # Timing systems drop accents, which is no reason to drop ours.
            if entry.name != athlete.name and not athlete.corrected:
                respelled = name_key(entry.name) == name_key(athlete.name) and entry.name.isascii()
                athlete.name = athlete.name if respelled else entry.name

    def _add_id(self, athlete: Athlete, value: str) -> None:
        self.by_id[value] = athlete
        self.ids[id(athlete)].add(value)

    def _add_name(self, athlete: Athlete, name: str) -> None:
        self.names[id(athlete)].add(name)
        namesakes = self.by_name[name_key(name)]
        if not any(other is athlete for other in namesakes):
            namesakes.append(athlete)


def _tracked(athlete: Athlete) -> list[Any]:
    return [getattr(athlete, name) for name in TRACKED]
