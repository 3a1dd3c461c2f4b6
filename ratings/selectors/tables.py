"""Season tables and snapshots: where every published rating is read from."""

import datetime as dt
from typing import Any

import numpy as np
from django.db.models import F, QuerySet

from ratings.engine.ledger import LEDGER, SNAPSHOT
from ratings.models import Pool, SeasonTable, Snapshot
from ratings.models.storage import fetch
from ratings.selectors.moment import asked_once


@asked_once
def pool_ids(sport: str, gender: str) -> dict[str, int]:
    """By list. With the id in hand, a query needs no join, and takes half as long to build and plan."""
    return dict(Pool.objects.filter(sport=sport, gender=gender).values_list("list", "pk"))


def of_pool(sport: str, gender: str, name: str) -> QuerySet[SeasonTable]:
    return SeasonTable.objects.filter(pool=pool_ids(sport, gender).get(name)).order_by("season")


@asked_once
def begun_by(sport: str, gender: str, name: str, date: dt.date | None) -> SeasonTable | None:
    """The table of the latest season that had an event by then."""
    return of_pool(sport, gender, name).filter(first_date__lte=date or dt.date.max).defer("score").last()


def latest(**where: Any) -> list[SeasonTable]:
    """Each pool's last table, for its ledger."""
    last = SeasonTable.objects.filter(last_date=F("pool__last_date"), **where)
    return list(last.select_related("pool").defer("score", "leaders", "state"))


def before(table: SeasonTable) -> SeasonTable | None:
    return SeasonTable.objects.filter(pool=table.pool_id, season__lt=table.season).order_by("season").last()


def ledger(table: SeasonTable | None) -> np.ndarray:
    return np.frombuffer(table.ledger if table else b"", LEDGER).copy()


def moves(table: SeasonTable, **where: Any) -> np.ndarray:
    """A season's snapshots in order, with only what says how ratings moved."""
    rows = Snapshot.objects.filter(pool=table.pool_id, season=table.season, **where)
    found = fetch(rows.values_list("turn", "competitor", "before", "after", "date"))
    snapshots = np.zeros(len(found), SNAPSHOT)
    if found:
        *numbers, dates = zip(*found, strict=True)
        snapshots["turn"], snapshots["competitor"], snapshots["before"], snapshots["after"] = numbers
        snapshots["day"] = [date.toordinal() for date in dates]
    return snapshots[snapshots["turn"].argsort(kind="stable")]


def recent(snapshots: np.ndarray, date: dt.date, competitor: int) -> tuple[float, list[float]]:
    """The change over the week up to `date`, and the line that the rating took through `snapshots`."""
    own = snapshots[np.flatnonzero(snapshots["competitor"] == competitor)]
    week = own[own["day"] > date.toordinal() - 7]
    return float((week["after"] - week["before"]).sum()), own["before"][:1].tolist() + own["after"].tolist()
