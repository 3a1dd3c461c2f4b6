"""What cannot have happened. Readers and the admin's forms ask the same questions."""

import datetime as dt

from ratings.engine.events import season_label, winter_season
from ratings.sources.league import FIRST_SEASON, LOCKOUT_SEASON, nhl_season

MAX_GOALS = 30  # the record is 16
MAX_XG = 30.0
FIRST_WINTER_SEASON = 1900
_SHOOTOUTS_FROM = 2005
_SUDDEN_DEATH_FROM = 1943  # until then, overtime was played to its end


def score_problem(
    season: int, playoff: bool | None, home_goals: int, away_goals: int, decision: str
) -> str | None:
    """Why a final score is impossible, if it is. A blank decision is one that is not known."""
    score, margin = f"{home_goals}-{away_goals}", abs(home_goals - away_goals)
    if not (0 <= home_goals <= MAX_GOALS and 0 <= away_goals <= MAX_GOALS):
        return f"the score {score} is impossible: goals run from 0 to {MAX_GOALS}"
    if margin == 0 and season >= _SHOOTOUTS_FROM:
        return f"the score {score} is a tie, and games have not ended tied since 2005-06"
    if decision == "SO":
        if season < _SHOOTOUTS_FROM:
            return "there were no shootouts before 2005-06"
        if margin != 1:
            return f"a shootout is won by exactly one goal, not {score}"
        # The round robin of the 2020 playoffs used regular-season overtime.
        if playoff and season != 2019:
            return "a playoff game cannot end in a shootout"
    if decision == "OT" and margin > 1 and season >= _SUDDEN_DEATH_FROM:
        return f"overtime is won by exactly one goal, not {score}"
    return None


def season_problem(date: dt.date, season: int, nhl: bool) -> str | None:
    """Why an event on this date cannot belong to this season, if it cannot."""
    if nhl:
        fits = season == nhl_season(date)
    else:
        # A southern winter may close the season before, as the August 1966 World Championships did.
        fits = season == winter_season(date) or (7 <= date.month <= 9 and season == date.year - 1)
    if not fits:
        return f"the date {date} is not in the {season_label(season)} season"
    if season < (FIRST_SEASON if nhl else FIRST_WINTER_SEASON):
        return f"the date {date} is before the first season"
    if nhl and season == LOCKOUT_SEASON:
        return f"the date {date} is in the 2004-05 season, which was not played"
    return None


def start_problem(start: dt.datetime | None, date: dt.date) -> str | None:
    """In UTC, an evening start may be on the next day."""
    far = start and abs((start.date() - date).days) > 1
    return f"the start {start:%Y-%m-%d %H:%M} is not on the date {date}" if far else None


def future_problem(date: dt.date, today: dt.date) -> str | None:
    """Why nothing on this date can have a result yet. A day's grace allows for time zones."""
    return f"a result is dated {date}, which is in the future" if (date - today).days > 1 else None
