"""A winter list's highest peaks, and its time at number one."""

import datetime as dt
from collections import Counter
from dataclasses import dataclass

import numpy as np

from ratings.selectors import people, tables
from ratings.selectors.parameters import chosen_list
from ratings.selectors.rows import Rows, day


@dataclass(frozen=True)
class Peak:
    rank: int
    id: str
    name: str
    nation: str
    peak: float
    date: dt.date
    starts: int
    url: str


@dataclass(frozen=True)
class NumberOne:
    rank: int
    id: str
    name: str
    nation: str
    days: int
    first: dt.date
    last: dt.date
    url: str


def peaks(sport: str, gender: str, name: str | None = None) -> Rows[Peak]:
    ledger = tables.ledger(tables.of_pool(sport, gender, chosen_list(sport, name)).last())
    ledger = ledger[np.argsort(-ledger["peak"], kind="stable")]

    def build(shown: range) -> list[Peak]:
        entries = ledger[shown.start : shown.stop][["id", "peak", "peak_day", "starts"]].tolist()
        found = people.people([entry[0] for entry in entries])
        return [
            Peak(at + 1, *found[pk][1:], peak, day(when), starts, found[pk].url)
            for at, (pk, peak, when, starts) in zip(shown, entries, strict=True)
            if pk in found
        ]

    return Rows(range(len(ledger)), build)


def number_ones(sport: str, gender: str, name: str | None = None) -> list[NumberOne]:
    """Days from taking the lead until losing it, going inactive, or the list's last race. Summers count."""
    seasons = list(
        tables.of_pool(sport, gender, chosen_list(sport, name)).values_list("season", "last_date", "leaders")
    )
    changes = [(start, pk, season) for season, _, leaders in seasons for start, pk in leaders]
    ends = [start for start, _, _ in changes[1:]] + [last.toordinal() + 1 for _, last, _ in seasons[-1:]]
    days, first, last = Counter[int](), dict[int, dt.date](), {}
    for (start, pk, season), end in zip(changes, ends, strict=True):
        end = min(end, dt.date(season + 2, 7, 1).toordinal())
        days[pk] += end - start
        first.setdefault(pk, day(start))
        last[pk] = day(end - 1)
    found = people.people(days)
    ranked = [(pk, count) for pk, count in days.most_common() if pk in found]
    return [
        NumberOne(rank, *found[pk][1:], count, first[pk], last[pk], found[pk].url)
        for rank, (pk, count) in enumerate(ranked, 1)
    ]
