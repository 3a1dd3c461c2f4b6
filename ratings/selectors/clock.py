"""What day it is, and when it is too late to predict an event."""

import datetime as dt
from zoneinfo import ZoneInfo

from django.utils import timezone

from ratings.engine.events import winter_season
from ratings.sources.league import LEAGUE_ZONE

EARLIEST_ZONE = ZoneInfo("Asia/Tokyo")


def today() -> dt.date:
    return timezone.localdate()


def league_today() -> dt.date:
    return timezone.localdate(timezone=LEAGUE_ZONE)


def running_season() -> int:
    return winter_season(today())


def game_deadline(date: dt.date, start: dt.datetime | None) -> dt.datetime:
    """With no start time, the earliest that a game has begun: the morning, for those in Europe."""
    return start or dt.datetime.combine(date, dt.time(7), LEAGUE_ZONE)


def race_deadline(date: dt.date, start: dt.datetime | None) -> dt.datetime:
    return start or dt.datetime.combine(date, dt.time(7), EARLIEST_ZONE)
