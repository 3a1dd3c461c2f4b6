"""Publishes replayed ratings, each job's in one transaction."""

import datetime as dt
import logging
from collections.abc import Sequence
from itertools import repeat

import numpy as np
from django.db.models import Max, Q
from django.utils import timezone

from ratings.engine.sports import NHL
from ratings.models import OddsRun, Pool, SeasonTable, Snapshot, Sweep, Yardstick
from ratings.models.storage import insert, locked
from ratings.selectors.replays import NHL_JOB, Job, Replay, replays
from ratings.services.publish import publish
from ratings.services.stale import BEGINNING

log = logging.getLogger(__name__)
FIGURES = ("turn", "event", "competitor", "before", "expected", "actual", "k", "after")


def owed(sport: str | None = None) -> list[Job]:
    pools = Pool.objects.filter(stale_from__isnull=False, **({"sport": sport} if sport else {}))
    found = pools.order_by("pk").values_list("sport", "gender", "list")
    return list(dict.fromkeys(NHL_JOB if job[0] == NHL else job for job in found))


def recompute(sport: str, gender: str, name: str) -> bool:
    """Returns whether it published anything. Results that come in meanwhile get a turn of their own."""
    published = False
    while found := replays((sport, gender, name)):
        published |= _store(found)
    return published


def _store(found: Sequence[Replay]) -> bool:
    """Does nothing, and returns False, if someone else has published these pools since they were read."""
    with locked(shared=True):
        pools = list(
            Pool.objects.filter(pk__in=[each.pool.pk for each in found]).order_by("pk").select_for_update()
        )
        if [pool.computed_at for pool in pools] != [each.pool.computed_at for each in found]:
            return False
        for pool, each in zip(pools, found, strict=True):
            _replace(each)
            pool.last_date = pool.seasontable_set.aggregate(last=Max("last_date"))["last"]
            pool.computed_at, pool.odds_owed = timezone.now(), pool.sport == NHL
            if pool.changes == each.pool.changes:
                pool.stale_from = None
            pool.save()
        first = found[0]
        if first.pool.sport == NHL:
            # These were worked out from what has just changed.
            OddsRun.objects.filter(backfilled=True, date__gte=first.since).delete()
            Yardstick.objects.filter(last_date__gte=first.since).update(score=None)
            Sweep.objects.filter(last_season__gte=first.first).delete()
        publish()
    subject = NHL if first.pool.sport == NHL else first.pool
    log.info("Recomputed %s from %s", subject, "the start" if first.since == BEGINNING else first.since)
    return True


def _replace(found: Replay) -> None:
    pool = found.pool
    later = Q(season__gt=found.first) | Q(date__gte=found.since)
    Snapshot.objects.filter(later, pool=pool, season__gte=found.first).delete()
    pool.seasontable_set.filter(season__gte=found.first).delete()
    pool.seasontable_set.filter(season__lt=found.states_from).exclude(state=b"").update(state=b"")
    SeasonTable.objects.bulk_create([table for table, _ in found.seasons], batch_size=10)
    rows = (row for table, snapshots in found.seasons for row in _rows(table, snapshots))
    insert(Snapshot, ("pool_id", "season", "date", *FIGURES), rows)


def _rows(table: SeasonTable, snapshots: np.ndarray) -> zip:
    dates = {day: dt.date.fromordinal(day).isoformat() for day in np.unique(snapshots["day"]).tolist()}
    columns = (map(dates.get, snapshots["day"].tolist()), *(snapshots[name].tolist() for name in FIGURES))
    return zip(repeat(table.pool_id), repeat(table.season), *columns, strict=False)
