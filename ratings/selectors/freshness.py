"""How old each sport's data is."""

import datetime as dt
from dataclasses import dataclass

from django.db import connection
from django.db.models import Count, Max

from ratings.engine.events import winter_season
from ratings.engine.sports import NHL, SPORT_NAMES
from ratings.models import Feed, Game, Pool, Publication, Race, SportSetting
from ratings.models.races import TO_RUN
from ratings.selectors import clock
from ratings.selectors.moment import asked_once
from ratings.sources.records import GameStatus

FEEDS = {"nhl": NHL, "ibu": "biathlon"}
GRACE = dt.timedelta(days=2)  # before a missing result counts as late
QUIET = dt.timedelta(days=30)  # no sport rests this long in mid-winter


@dataclass(frozen=True)
class Freshness:
    sport: str
    name: str
    results_through: dt.date | None
    updated_at: dt.datetime | None
    updating: bool  # results are in, and the ratings are about to follow
    overdue: int  # events whose date has passed with no result
    source_down: bool
    stale: bool
    sample: bool  # the athletes are invented


def version() -> str:
    """Asked on every request, so it skips the ORM."""
    with connection.cursor() as cursor:
        cursor.execute(f"SELECT version FROM {Publication._meta.db_table}")
        return cursor.fetchone()[0]


@asked_once
def sample_sports() -> set[str]:
    return set(SportSetting.objects.filter(sample=True).values_list("sport", flat=True))


@asked_once
def freshness() -> dict[str, Freshness]:
    today = clock.today()
    pools = Pool.objects.values_list("sport").annotate(
        Max("last_date"), Max("computed_at"), Count("stale_from")
    )
    rated = {sport: rest for sport, *rest in pools}
    late = Race.objects.filter(TO_RUN, date__range=(today - QUIET, today - GRACE))
    overdue = dict(late.values_list("sport").annotate(Count("pk")))
    overdue[NHL] = Game.objects.filter(status=GameStatus.SCHEDULED, date__lte=today - GRACE).count()
    failing = Feed.objects.exclude(error="").values_list("name", flat=True)
    down = {FEEDS[name] for name in failing}
    samples = sample_sports()
    found = {}
    for sport, name in SPORT_NAMES.items():
        last, updated, pending = rated.get(sport, (None, None, 0))
        missing, is_down, sample = overdue.get(sport, 0), sport in down, sport in samples
        stale = bool(missing or is_down or (last and not sample and _too_quiet(last, today)))
        found[sport] = Freshness(sport, name, last, updated, bool(pending), missing, is_down, stale, sample)
    return found


def _too_quiet(last: dt.date, today: dt.date) -> bool:
    in_winter = today.month in (1, 2, 3)
    return today - last > QUIET if in_winter else winter_season(last) < today.year - 1


@asked_once
def last_rated(sport: str) -> dt.date | None:
    return Pool.objects.filter(sport=sport).aggregate(last=Max("last_date"))["last"]
