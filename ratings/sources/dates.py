"""Dates in any usual spelling, with the order of day and month settled once for a whole file."""

import datetime as dt
import re
from collections.abc import Callable, Iterable
from contextlib import suppress
from functools import cached_property
from zoneinfo import ZoneInfo

from dateutil import parser

from ratings.sources.parsing import check, quoted, tidy
from ratings.sources.records import MissingFacts, SourceError
from ratings.sources.rules import start_problem

LAST_YEAR = 2100
# Whatever the text leaves out is filled from a default, so two defaults show up a partial date.
_DEFAULTS = (dt.datetime(2000, 1, 1), dt.datetime(2004, 3, 3))  # noqa: DTZ001
_NUMERIC = re.compile(r"^\D*(\d\d?)[-/.] ?(\d\d?)[-/.] ?\d")
_YEAR_FIRST = re.compile(r"\D*\d{4}")


class Dates:
    """Reads one column. `column` yields all of it, and is called only if some date is ambiguous.

    With a `zone`, a timestamp that names its own is an instant, and gives the date that it was there.
    """

    def __init__(
        self, column: Callable[[], Iterable[str]], order: str = "", zone: dt.tzinfo | None = None
    ) -> None:
        self._zone = zone
        self._column = column
        self._stated = order
        self._order = ""
        self._known: dict[str, dt.date] = {}

    def read(self, text: str) -> dt.date:
        if text not in self._known and (instant := self.instant(text)):
            self._known[text] = instant.astimezone(self._zone).date()
        if text not in self._known:
            readings = _readings(text)
            if len(set(readings.values())) > 1:
                self._order = self._order or self._settle(text)
            self._known[text] = readings.get(self._order) or next(iter(readings.values()))
        return self._known[text]

    def instant(self, text: str) -> dt.datetime | None:
        found = _instant(text) if self._zone else None
        return found if found and self._timed else None

    def maybe_late(self, text: str) -> bool:
        """Whether a midnight was taken for a plain date."""
        return bool(_instant(text)) and not self._timed

    @cached_property
    def _timed(self) -> bool:
        """Some programs write every plain date as its midnight."""
        return any(found and found.time() != dt.time() for found in map(_instant, self._column()))

    def _settle(self, doubtful: str) -> str:
        proofs: dict[str, str] = {}
        for text in dict.fromkeys(self._column()):
            with suppress(ValueError):
                if len(readings := _readings(text)) == 1:
                    proofs.setdefault(next(iter(readings)), text)
        if len(proofs) == 2:
            raise SourceError(
                f"The file mixes day-first dates ({quoted(proofs['dmy'])}) with month-first ones "
                f"({quoted(proofs['mdy'])}), so {quoted(doubtful)} could be either. Write them all one way."
            )
        if (order := next(iter(proofs), self._stated)) not in ("dmy", "mdy"):
            raise MissingFacts(
                f"Day and month cannot be told apart in {quoted(doubtful)} or any other date in the file. "
                "Say whether the date order is dmy or mdy.",
                ["date_order"],
            )
        return order


def _instant(text: str) -> dt.datetime | None:
    if ":" in text:
        with suppress(ValueError):
            found = dt.datetime.fromisoformat(tidy(text).replace(" UTC", "Z"))
            if found.tzinfo and 1800 < found.year <= LAST_YEAR:
                return found
    return None


def utc_today() -> dt.date:
    return dt.datetime.now(dt.UTC).date()


def parse_date(text: str) -> dt.date:
    """A date that stands alone, and so must be clear by itself."""
    if len(days := set(_readings(text).values())) > 1:
        raise ValueError(f"day and month cannot be told apart in {quoted(text)}")
    return days.pop()


def parse_start(text: str, day: dt.date, zone: dt.tzinfo = dt.UTC) -> dt.datetime | None:
    """An instant near `day`, from a timestamp or a time of day. `zone` applies unless it names its own."""
    if not (text := tidy(text)):
        return None
    try:
        if not re.search(r"(?i)\d(:\d| ?[ap]m)", text):
            raise ValueError("no time of day")
        starts = [_parse(text, dt.datetime.combine(day, dt.time()), first) for first in (False, True)]
        start = min(starts, key=lambda start: abs(start.date() - day))
        start = (start if start.tzinfo else start.replace(tzinfo=zone)).astimezone(dt.UTC)
    except (ValueError, ArithmeticError):
        raise ValueError(f"{quoted(text)} is not a start time: write it like 2024-10-09T23:00Z") from None
    check(start_problem(start, day))
    return start


def _zone(name: str | None, offset: int | None) -> dt.tzinfo | None:
    if offset is not None:
        return dt.timezone(dt.timedelta(seconds=offset))
    if name is None:
        return None
    if name in ("ET", "EST", "EDT"):
        return ZoneInfo("America/New_York")
    if name in ("CET", "CEST"):
        return ZoneInfo("Europe/Zurich")
    raise ValueError(f"unknown time zone {name}")


def _parse(text: str, default: dt.datetime, day_first: bool) -> dt.datetime:
    with suppress(ValueError):
        return dt.datetime.fromisoformat(text)
    day_first = day_first and not _YEAR_FIRST.match(text)
    return parser.parse(text[:80], default=default, dayfirst=day_first, tzinfos=_zone)


def _readings(text: str) -> dict[str, dt.date]:
    """What the text means in each date order that it fits."""
    if not (text := tidy(text)):
        raise ValueError("the date is missing")
    text = re.sub(r"^(\d{8})\.0$", r"\1", text)
    if re.fullmatch(r"\d{5}([.,]\d+)?", text):
        raise ValueError(f"the date {text} is a spreadsheet's day number: format that column as dates")
    if re.fullmatch(r"\d\d-\d\d-\d\d|\d{6}", text):
        raise ValueError(f"the year in {quoted(text)} could be first or last: write it with four digits")
    try:
        month_first = _parse(text, _DEFAULTS[0], False).date()
        day_first = _parse(text, _DEFAULTS[1], True).date()
        complete = month_first == _parse(text, _DEFAULTS[1], False).date()
    except (ValueError, ArithmeticError):
        complete = False
    if not complete or not 1800 < month_first.year <= LAST_YEAR:
        raise ValueError(f"{quoted(text)} is not a date: write it like 2024-10-09")
    if (numbers := _NUMERIC.search(text)) and month_first.day > 12:
        if month_first.day not in map(int, numbers.groups()):
            raise ValueError(f"{quoted(text)} is not a date: write it like 2024-10-09")
        return {"dmy" if int(numbers[1]) > 12 else "mdy": month_first}
    return {"dmy": day_first, "mdy": month_first}
