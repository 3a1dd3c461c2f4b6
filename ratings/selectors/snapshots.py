"""Rating history."""

import datetime as dt
from dataclasses import dataclass
from functools import partial

from django.db.models import QuerySet

from ratings.engine.events import season_label
from ratings.engine.sports import NHL
from ratings.models import Snapshot
from ratings.models.storage import fetch
from ratings.selectors import people, tables, teams
from ratings.selectors.rows import Rows


@dataclass(frozen=True)
class SnapshotRow:
    date: dt.date
    season: str
    event: int  # a game's or a race's id
    id: str
    name: str
    before: float
    expected: float
    actual: float
    k: float
    after: float


def matching(sport: str, gender: str, name: str, **where: object) -> QuerySet[Snapshot]:
    given = {key: value for key, value in where.items() if value is not None}
    return Snapshot.objects.filter(pool=tables.pool_ids(sport, gender).get(name), **given)


def history(
    sport: str, gender: str, name: str, competitor: int, since: int | None = None, until: int | None = None
) -> list[tuple[dt.date, float]]:
    """One competitor's rating after each event, from the season `since` to `until`."""
    found = matching(sport, gender, name, competitor=competitor, season__gte=since, season__lte=until)
    return [(date, rating) for date, _, rating in sorted(fetch(found.values_list("date", "turn", "after")))]


def rows(
    sport: str, gender: str, name: str, date: dt.date | None = None, **where: object
) -> Rows[SnapshotRow]:
    snapshots = matching(sport, gender, name, date=date, **where)
    if date:
        snapshots = snapshots.filter(season__in=(date.year - 1, date.year))  # lets the index find the day
    figures = ("before", "expected", "actual", "k", "after")
    ordered = snapshots.order_by("season", "date", "turn", "competitor")
    return Rows(
        ordered.values_list("date", "season", "event", "competitor", *figures), partial(_build, sport)
    )


def _build(sport: str, chosen: QuerySet) -> list[SnapshotRow]:
    found = list(chosen)
    if sport == NHL:
        names = {key: (club.code, club.name) for key, club in teams.clubs_in(row[1] for row in found).items()}
    else:
        athletes = people.people({row[3] for row in found})
        names = {(row[1], row[3]): athletes[row[3]][1:3] for row in found if row[3] in athletes}
    return [
        SnapshotRow(date, season_label(season), event, *names.get((season, competitor), ("", "")), *figures)
        for date, season, event, competitor, *figures in found
    ]
