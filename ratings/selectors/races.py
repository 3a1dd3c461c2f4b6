"""The calendar, and one race's arithmetic."""

import datetime as dt
from dataclasses import dataclass

from django.db.models import Q, QuerySet

from ratings.engine.events import season_label
from ratings.engine.sports import GENDERS, OVERALL, SPORTS
from ratings.models import Race, Result
from ratings.models.races import TO_RUN
from ratings.selectors import clock, snapshots
from ratings.selectors.rows import Invalid, NotFound, Rows


@dataclass(frozen=True)
class RaceRow:
    id: int
    race_id: str  # the source's
    date: dt.date
    start: dt.datetime | None
    season: str
    sport: str
    gender: str
    name: str
    discipline: str
    technique: str
    hill_size: int | None
    level: str
    venue: str
    final: bool
    cancelled: bool
    winner: str
    url: str


@dataclass(frozen=True)
class ResultRow:
    place: int | None
    status: str
    athlete: int
    id: str
    name: str
    nation: str
    team: str
    before: float | None
    expected: float | None  # opponents that the athlete was expected to beat
    actual: float | None
    k: float | None
    change: float | None
    after: float | None


def race(pk: int) -> Race:
    if found := Race.objects.filter(pk=pk).first():
        return found
    raise NotFound("There is no such race.")


def matching(**where: object) -> QuerySet[Race]:
    races = Race.objects.filter(**{key: value for key, value in where.items() if value not in (None, "")})
    return races.order_by("date", "gender", "pk")


def coming(sport: str) -> QuerySet[Race]:
    return matching(sport=sport, date__gte=clock.today()).filter(TO_RUN)


def other_half(race: Race) -> list[Race]:
    """The other gender's part of a mixed team event, if it has one."""
    same_event = Q() if "mixed" in race.discipline else Q(source_id=race.source_id) & ~Q(source_id="")
    halves = Race.objects.filter(same_event, sport=race.sport, date=race.date, discipline=race.discipline)
    return list(halves.exclude(gender=race.gender)[:1])


def seasons(sport: str) -> list[int]:
    return list(
        Race.objects.filter(sport=sport).order_by("-season").values_list("season", flat=True).distinct()
    )


def rows(races: QuerySet[Race]) -> Rows[RaceRow]:
    return Rows(races, _build)


def row(found: Race) -> RaceRow:
    return _build([found])[0]


def _build(chosen: QuerySet[Race] | list[Race]) -> list[RaceRow]:
    races = {found.pk: found for found in chosen}
    winners: dict[int, set[str]] = {pk: set() for pk in races}
    won = Result.objects.filter(race__in=races, place=1).values_list(
        "race_id", "athlete__name", "team", "nation"
    )
    for pk, name, team, nation in won:
        is_team = SPORTS[races[pk].sport].disciplines[races[pk].discipline].team
        winners[pk].add((team or nation or name) if is_team else name)
    return [
        RaceRow(
            id=pk,
            race_id=found.source_id,
            date=found.date,
            start=found.start,
            season=season_label(found.season),
            sport=found.sport,
            gender=GENDERS[found.gender],
            name=found.name,
            discipline=found.discipline,
            technique=found.technique,
            hill_size=found.hill_size,
            level=found.level,
            venue=found.venue,
            final=found.final,
            cancelled=found.cancelled,
            winner=", ".join(sorted(winners[pk])),
            url=found.get_absolute_url(),
        )
        for pk, found in races.items()
    ]


def lists_fed(found: Race) -> tuple[str, ...]:
    return SPORTS[found.sport].lists_for(found.discipline, found.technique)


def results(found: Race, name: str | None = None) -> list[ResultRow]:
    """By place, then the non-finishers."""
    name = name or OVERALL
    if name not in lists_fed(found):
        raise Invalid(f"This race counts toward {', '.join(lists_fed(found))}, not '{name}'.")
    rated = snapshots.matching(
        found.sport, found.gender, name, season=found.season, date=found.date, event=found.pk
    )
    moves = {
        pk: (before, expected, actual, k, after - before, after)
        for pk, before, expected, actual, k, after in rated.values_list(
            "competitor", "before", "expected", "actual", "k", "after"
        )
    }
    entries = found.results.values_list(
        "place", "status", "athlete_id", "athlete__source_id", "athlete__name", "nation", "team"
    )
    built = [ResultRow(*entry, *moves.get(entry[2], (None,) * 6)) for entry in entries]
    return sorted(
        built, key=lambda entry: (entry.place is None, entry.place, entry.status, entry.team, entry.name)
    )
