"""What the rating systems read. A season is named by the year it starts in: 2025 is 2025-26."""

import datetime as dt
from collections.abc import Iterable
from dataclasses import dataclass
from typing import NamedTuple, TypeVar

import numpy as np
from numpy.typing import NDArray

Floats = NDArray[np.floating]
Ints = NDArray[np.integer]


class Game(NamedTuple):
    """A result, or a fixture while `decision` is blank. Teams are franchise ids."""

    id: int
    date: dt.date
    season: int
    home: int
    away: int
    playoff: bool = False
    neutral: bool = False
    home_goals: int = 0
    away_goals: int = 0
    decision: str = ""  # REG, OT or SO
    home_xg: float | None = None
    away_xg: float | None = None
    point_forfeited: bool = False

    @property
    def result(self) -> float:
        """1 for a home win, 0 for a loss, 0.5 for a tie."""
        return 0.5 if self.home_goals == self.away_goals else float(self.home_goals > self.away_goals)

    def unplayed(self) -> "Game":
        return Game(*self[:7])


@dataclass(frozen=True, slots=True)
class Race:
    """One gender's race. Athletes are database ids: any positive integers, in no particular order."""

    id: int
    date: dt.date
    season: int
    discipline: str
    technique: str  # C, F or blank
    athletes: Ints  # the rated entrants, or the starters of a race not yet run
    places: Ints  # empty before the race
    non_finishers: Ints  # started, but have no rated place


Event = TypeVar("Event", Game, Race)


def by_season(events: Iterable[Event]) -> dict[int, list[Event]]:
    seasons: dict[int, list[Event]] = {}
    for event in events:
        seasons.setdefault(event.season, []).append(event)
    return seasons


def season_label(season: int) -> str:
    return f"{season}-{(season + 1) % 100:02}"


def winter_season(day: dt.date) -> int:
    """Winter seasons turn on 1 July."""
    return day.year - (day.month < 7)
