"""The NHL's clubs, divisions and seasons, and the few games that its rules single out."""

import datetime as dt
from dataclasses import dataclass
from zoneinfo import ZoneInfo

from ratings.sources.builtin import DATA, built_in

BUILT_IN_GAMES = DATA / "games.csv.gz"
LEAGUE_ZONE = ZoneInfo("America/New_York")
FIRST_SEASON = 1917
LOCKOUT_SEASON = 2004

# Codes and spellings that other sources use, by the franchise's latest code.
_OTHER_NAMES = {
    "ANA": ("ANH", "MDA", "Anaheim Mighty Ducks", "Anaheim Ducks"),
    "BRK": ("BRO",),
    "CBJ": ("CLB", "CLS"),
    "CGY": ("CAL", "ATF"),
    "CAR": ("HAR",),
    "CHI": ("CBH", "Chicago Blackhawks", "Chicago Black Hawks"),
    "CLE": ("CSE", "California Seals"),
    "DET": ("DTC", "DTF"),
    "FLA": ("FLO",),
    "HAM": ("QBC", "Quebec Athletic Club"),
    "LAK": ("L.A", "LA", "LA Kings", "L.A. Kings"),
    "MMR": ("MTM",),
    "MTL": ("MON",),
    "MWN": ("MTW",),
    "NJD": ("N.J", "NJ", "NJ Devils"),
    "NSH": ("NAS",),
    "NYI": ("NY Islanders", "N.Y. Islanders"),
    "NYR": ("NY Rangers", "N.Y. Rangers"),
    "QUA": ("PTP", "PHQ"),
    "SJS": ("S.J", "SJ"),
    "SLE": ("OTS", "STE"),
    "STL": ("Saint Louis Blues",),
    "TBL": ("T.B", "TB"),
    "TOR": ("TRA", "TRS", "Toronto St. Pats"),
    "UTA": ("ARI", "PHX", "PHO", "UTAH", "Utah HC", "Utah Hockey Club", "Utah Mammoth"),
    "VGK": ("VEG", "VGS", "Las Vegas Golden Knights"),
    "WSH": ("WAS",),
}
ALIASES = {name: franchise for franchise, names in _OTHER_NAMES.items() for name in names}

_LAKE_TAHOE = {(dt.date(2021, 2, 20), "COL", "VGK"), (dt.date(2021, 2, 21), "BOS", "PHI")}
_TOP_OF_2020 = {"BOS", "TBL", "WSH", "PHI", "STL", "COL", "VGK", "DAL"}
_FORFEITED_POINTS = {(dt.date(2024, 3, 30), "MIN", "VGK")}


@dataclass(frozen=True)
class Club:
    """A franchise as it was in one season."""

    franchise: str  # its latest code
    season: int
    code: str
    name: str
    nickname: str
    colour: str
    second_colour: str
    conference: str
    division: str


@dataclass(frozen=True)
class SeasonRules:
    season: int
    games_per_team: int
    regular_start: dt.date | None  # from 2005-06
    regular_end: dt.date | None
    tiebreak: str  # wins, row or rw; blank before 2005-06
    playoff_format: str  # conference, wild-card, divisional or stopped; blank before 2005-06


def seasons() -> list[SeasonRules]:
    def day(text: str) -> dt.date | None:
        return dt.date.fromisoformat(text) if text else None

    return [
        SeasonRules(
            int(row["season"]),
            int(row["games_per_team"]),
            day(row["regular_start"]),
            day(row["regular_end"]),
            row["tiebreak"],
            row["playoff_format"],
        )
        for row in built_in("seasons")
    ]


def clubs() -> list[Club]:
    played = [rules.season for rules in seasons()]

    def span(row: dict[str, str]) -> list[int]:
        return [season for season in played if int(row["first"]) <= season <= int(row["last"] or season)]

    alignment = {
        (franchise, season): (row["conference"], row["division"])
        for row in built_in("divisions")
        for season in span(row)
        for franchise in row["franchises"].split()
    }
    return [
        Club(
            row["franchise"],
            season,
            row["code"],
            row["name"],
            row["nickname"],
            row["colour"],
            row["second_colour"],
            *alignment.get((row["franchise"], season), ("", "")),
        )
        for row in built_in("clubs")
        for season in span(row)
    ]


def nhl_season(date: dt.date) -> int:
    """Seasons turn on 1 August, but the 2020 playoffs ran until the end of September."""
    return date.year - (date.month < (10 if date.year == 2020 else 8))


def always_neutral(date: dt.date, playoff: bool, home_franchise: str, away_franchise: str) -> bool:
    """The neutral sites in North America, which no source marks reliably."""
    return (playoff and nhl_season(date) == 2019) or (date, home_franchise, away_franchise) in _LAKE_TAHOE


def round_robin(date: dt.date, home_franchise: str) -> bool:
    """The games that seeded the top eight of the 2020 playoffs, and belonged to no series."""
    return dt.date(2020, 8, 1) < date < dt.date(2020, 8, 10) and home_franchise in _TOP_OF_2020


def forfeited_point(date: dt.date, home_franchise: str, away_franchise: str) -> bool:
    """Whether the loser pulled its goalie in overtime, and so took no point."""
    return (date, home_franchise, away_franchise) in _FORFEITED_POINTS
