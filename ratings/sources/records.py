"""What every reader returns. A blank or None means that the source did not say."""

import datetime as dt
from collections import Counter
from dataclasses import dataclass, field
from enum import StrEnum

MAX_PROBLEMS = 100


class SourceError(Exception):
    """A whole file or reply cannot be used. The message names the cause and the cure."""


class MissingFacts(SourceError):
    """The file is readable once someone supplies these fields of `Facts`."""

    def __init__(self, message: str, names: list[str]) -> None:
        super().__init__(message)
        self.names = names


@dataclass(frozen=True)
class Facts:
    """What a person says about a file. Used only where the file itself is silent."""

    date_order: str = ""  # dmy or mdy
    date: dt.date | None = None
    sport: str = ""
    gender: str = ""
    discipline: str = ""
    technique: str = ""
    level: str = ""
    venue: str = ""


class GameStatus(StrEnum):
    SCHEDULED = "scheduled"
    POSTPONED = "postponed"
    CANCELLED = "cancelled"
    FINAL = "final"


@dataclass(slots=True)
class GameRecord:
    line: int  # 0 where a format has no lines
    date: dt.date  # the league's date
    season: int
    home: str  # a name or code, as written
    away: str
    source_id: str = ""  # the league's game id
    status: GameStatus = GameStatus.SCHEDULED
    playoff: bool | None = None
    start: dt.datetime | None = None
    home_goals: int | None = None  # set only when final
    away_goals: int | None = None
    decision: str = ""  # REG, OT or SO; blank on a final game too, if the source did not say
    neutral: bool | None = None
    neutral_stated: bool = False  # the product's own CSV said so, which overrules any feed
    point_forfeited: bool | None = None
    home_xg: float | None = None
    away_xg: float | None = None
    xg_source: str = ""  # upload, or model for our own
    maybe_late: bool = False  # dated by a midnight, which may have been the evening before


@dataclass(slots=True)
class XgRecord:
    """Expected goals for a stored game, from either team's side."""

    line: int
    date: dt.date
    season: int
    team: str
    opponent: str
    team_xg: float
    opponent_xg: float
    xg_source: str  # moneypuck or natural-stat-trick
    source_id: str = ""


@dataclass(slots=True)
class EntryRecord:
    line: int
    source_id: str
    name: str
    gender: str  # M or W
    nation: str = ""  # today's three-letter code
    team: str = ""
    place: int | None = None
    status: str = ""  # DNF, DNS, DSQ, LAP, DNQ or UNRANKED; of these only LAP may have a place
    gender_guessed: bool = False  # a stored athlete's gender overrules it


@dataclass(slots=True)
class RaceRecord:
    """A race, holding both genders' entries if it is mixed or they share an id."""

    line: int
    sport: str
    date: dt.date
    season: int
    genders: str  # M, W or MW
    discipline: str  # a key of the sport's disciplines
    final: bool  # otherwise `entries` is a start list, which may be empty
    source_id: str = ""
    start: dt.datetime | None = None
    level: str = ""  # WC, WCH or OWG
    venue: str = ""
    technique: str = ""
    hill_size: int | None = None
    cancelled: bool = False
    entries: list[EntryRecord] = field(default_factory=list)


@dataclass(frozen=True, order=True)
class Problem:
    line: int
    cause: str

    def __str__(self) -> str:
        return f"line {self.line}: {self.cause}" if self.line else self.cause


@dataclass
class Batch:
    """One file or reply. If it has problems, none of it may be stored."""

    format: str  # for people: "Hockey-Reference export"
    source: str  # whose ids these are: csv, nhl, ibu or fis
    games: list[GameRecord] = field(default_factory=list)
    xg: list[XgRecord] = field(default_factory=list)
    races: list[RaceRecord] = field(default_factory=list)
    skipped: Counter[str] = field(default_factory=Counter)  # by reason
    problems: list[Problem] = field(default_factory=list)

    def refuse(self, line: int, cause: str) -> None:
        if len(self.problems) < MAX_PROBLEMS:
            self.problems.append(Problem(line, cause))
