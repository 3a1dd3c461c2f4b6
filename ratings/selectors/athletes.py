"""One athlete's career."""

import datetime as dt
from dataclasses import dataclass

import numpy as np
from django.db.models import Count, Q, QuerySet

from ratings.engine.ledger import is_active, ranks
from ratings.engine.sports import GENDERS, OVERALL, SPORTS
from ratings.models import Athlete, Merge, Result
from ratings.models.races import race_name
from ratings.selectors import snapshots, tables
from ratings.selectors.athlete_rankings import standing
from ratings.selectors.freshness import last_rated
from ratings.selectors.parameters import elo_parameters
from ratings.selectors.rows import NotFound, Rows, day
from ratings.selectors.search import name_filter
from ratings.sources.nations import nation_code


@dataclass(frozen=True)
class AthleteRow:
    id: int
    source_id: str
    name: str
    sport: str
    gender: str
    nation: str
    url: str


@dataclass(frozen=True)
class ListStanding:
    list: str
    rank: int | None  # among active athletes
    rating: float
    peak: float
    peak_date: dt.date
    starts: int


@dataclass(frozen=True)
class Honours:
    """In individual races, but for the last two."""

    starts: int
    wins: int
    podiums: int
    team_wins: int
    team_podiums: int


@dataclass(frozen=True)
class Start:
    date: dt.date
    race: int
    name: str
    venue: str
    level: str
    nation: str
    place: int | None
    status: str
    rating: float | None  # after the race, in the list asked for
    change: float | None


def athlete(pk: int) -> Athlete:
    """An id from before a merge still finds the person."""
    found = Athlete.objects.filter(pk=pk).first()
    found = found or Athlete.objects.filter(pk__in=Merge.objects.filter(removed_pk=pk).values("kept")).first()
    if not found:
        raise NotFound("There is no such athlete.")
    return found


def row(found: Athlete) -> AthleteRow:
    gender = GENDERS[found.gender]
    return AthleteRow(
        found.pk, found.source_id, found.name, found.sport, gender, found.nation, found.get_absolute_url()
    )


def matching(
    sport: str = "", gender: str = "", nation: str = "", name: str = "", source_id: str = ""
) -> Rows[AthleteRow]:
    where = {"sport": sport, "gender": gender, "nation": nation_code(nation or "")}
    athletes = Athlete.objects.filter(**{key: value for key, value in where.items() if value})
    if name:
        athletes = athletes.filter(name_filter(name))
    if source_id:
        athletes = with_id(athletes, source_id)
    return Rows(athletes.order_by("pk"), lambda chosen: list(map(row, chosen)))


def with_id(athletes: QuerySet[Athlete], source_id: str) -> QuerySet[Athlete]:
    return athletes.filter(Q(source_id=source_id) | Q(other_ids__value=source_id)).distinct()


def list_standings(found: Athlete) -> list[ListStanding]:
    date, parameters, rows = last_rated(found.sport), elo_parameters(found.sport), []
    latest = {
        table.pool.list: table for table in tables.latest(pool__sport=found.sport, pool__gender=found.gender)
    }
    for name in SPORTS[found.sport].lists:
        if not date or name not in latest:
            continue
        ledger, season = standing(latest[name], parameters, date)
        active = ledger[is_active(ledger["last_season"], season)]
        for _, rating, starts, _, _, peak, when in ledger[ledger["id"] == found.pk].tolist():
            place = ranks(active["rating"])[np.flatnonzero(active["id"] == found.pk)].tolist()
            rows.append(ListStanding(name, place[0] if place else None, rating, peak, day(when), starts))
    return rows


def honours(found: Athlete) -> Honours:
    in_team = ~Q(race__discipline__in=SPORTS[found.sport].individual)
    counts = Result.objects.filter(athlete=found, race__final=True).aggregate(
        starts=Count("pk", filter=~in_team & ~Q(status="DNS")),
        wins=Count("pk", filter=~in_team & Q(place=1)),
        podiums=Count("pk", filter=~in_team & Q(place__lte=3)),
        team_wins=Count("pk", filter=in_team & Q(place=1)),
        team_podiums=Count("pk", filter=in_team & Q(place__lte=3)),
    )
    return Honours(**counts)


def starts(found: Athlete, name: str = OVERALL) -> list[Start]:
    """The races that count toward a list, latest first."""
    rated = snapshots.matching(found.sport, found.gender, name, competitor=found.pk)
    moves = {
        race: (after, after - before) for race, before, after in rated.values_list("event", "before", "after")
    }
    results = Result.objects.filter(athlete=found, race__final=True).order_by("-race__date", "-race_id")
    names = ("race__date", "race_id", "race__discipline", "race__technique", "race__venue", "race__level")
    return [
        Start(
            date,
            race,
            race_name(found.sport, found.gender, discipline, technique),
            *rest,
            *moves.get(race, (None, None)),
        )
        for date, race, discipline, technique, *rest in results.values_list(
            *names, "nation", "place", "status"
        )
        if name in SPORTS[found.sport].lists_for(discipline, technique)
    ]
