"""Records which ratings are owed, in the same transaction as the change that owes them.

The database is the queue: a task only says that it is worth looking.
"""

import datetime as dt
from collections.abc import Iterable

from django.db.models import F, Value
from django.db.models.functions import Coalesce, Least

from ratings.engine.events import season_label
from ratings.engine.sports import FORECAST, GENDERS, NHL, SPORTS
from ratings.models import Correction, Pool, SeasonTable
from ratings.models.storage import locked
from ratings.selectors import clock
from ratings.selectors.parameters import lists_of
from ratings.services.publish import publish

BEGINNING = dt.date(1800, 1, 1)


def mark(sport: str, gender: str, lists: Iterable[str], since: dt.date) -> None:
    for name in lists:
        pool, _ = Pool.objects.get_or_create(
            sport=sport, gender=gender, list=name, defaults={"stale_from": BEGINNING}
        )
        earliest = Least(Coalesce("stale_from", Value(since)), Value(since))
        Pool.objects.filter(pk=pool.pk).update(stale_from=earliest, changes=F("changes") + 1)


def mark_games(since: dt.date) -> None:
    mark(NHL, "", lists_of(NHL), since)


def mark_sport(sport: str, since: dt.date = BEGINNING, *, only: str = "", without: str = "") -> None:
    lists = (
        [only] if only else [name for name in dict.fromkeys((*lists_of(sport), FORECAST)) if name != without]
    )
    for gender in GENDERS if sport in SPORTS else [""]:
        mark(sport, gender, lists, since)


def settle_finished_seasons() -> None:
    """From 1 July a winter's size is known, so its provisional K gives way to the real one."""
    due = SeasonTable.objects.filter(provisional=True, season__lt=clock.running_season())
    if not due.exists():
        return
    with locked():
        tables = list(due.values_list("pool__sport", "pool__gender", "pool__list", "season"))
        for sport, gender, name, season in tables:
            mark(sport, gender, [name], dt.date(season, 7, 1))
        due.update(provisional=False)
        for sport, season in sorted({(table[0], table[3]) for table in tables}):
            Correction.objects.create(
                sport=sport,
                subject=f"{SPORTS[sport].name}, {season_label(season)}",
                url=f"/{sport}/",
                change="The season is over, so its K was settled and the ratings were replayed.",
            )
        publish()
