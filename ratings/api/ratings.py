"""Rankings, rating history and all-time lists, for every sport."""

import datetime as dt
from typing import Any

from ratings.api.endpoints import Detail, Listing, detail, listing
from ratings.engine.sports import GENDERS, NHL
from ratings.selectors import all_time, athletes, corrections, snapshots, teams
from ratings.selectors.athlete_rankings import AthleteRanking, NationRow, athlete_rankings, nation_rankings
from ratings.selectors.compare import Comparison, compare
from ratings.selectors.parameters import chosen_list, models_of
from ratings.selectors.rows import Invalid
from ratings.selectors.team_rankings import TeamRanking, team_rankings
from ratings.views import queries as q

TAG = "ratings"
ABOUT_RANKINGS: dict[str, Any] = {
    "sport": str,
    "gender": str | None,
    "list": str,
    "date": dt.date | None,
    "season": str,
}
ABOUT_RANKINGS |= {"xg_share": float | None, "k": float | None, "k_provisional": bool}


def winter_list() -> dict[str, Any]:
    return {"sport": q.winter_sport(required=True), "gender": q.gender(), "list": q.rating_list()}


@listing(
    TAG,
    TeamRanking | AthleteRanking,
    ABOUT_RANKINGS,
    sport=q.sport(),
    gender=q.gender(),
    list=q.rating_list(),
    model=q.choice((*models_of(NHL), "elo"), default=None, help_text="For the NHL, the same as `list`."),
    date=q.date("As of the end of this day. The day of the last rated event, unless given."),
    nation=q.text("A nation's code or name."),
    all=q.flag("Include inactive athletes."),
)
def rankings(
    sport: str, gender: str, list: str, model: str | None, date: dt.date | None, nation: str, all: bool
) -> Listing:
    """One ranking list on any date, best first."""
    found: Any
    list = list or ("" if model == "elo" else model or "")
    if sport == NHL:
        if nation or gender != "M":
            raise Invalid("The NHL has no lists by nation or gender.")
        found = team_rankings(list, date)
        about = {"gender": None, "xg_share": found.xg_share, "k": None, "k_provisional": False}
    else:
        found = athlete_rankings(sport, gender, list, date, everyone=all, nation=nation)
        about = {
            "gender": GENDERS[gender],
            "xg_share": None,
            "k": found.k,
            "k_provisional": found.k_provisional,
        }
    about = {"sport": sport, "list": found.list, "date": found.date, "season": found.season, **about}
    return Listing(found.rows, sport, about, TeamRanking if sport == NHL else AthleteRanking)


@listing(
    TAG,
    snapshots.SnapshotRow,
    sport=q.choice(q.SPORT_NAMES, default=None, help_text="The athlete's sport, or the NHL, unless given."),
    gender=q.gender(),
    list=q.rating_list(),
    season=q.season(),
    date=q.date("Only this day's."),
    team=q.text("A team's code."),
    athlete=q.number("An athlete's id."),
)
def rating_snapshots(
    sport: str | None, gender: str, list: str, team: str, athlete: int | None, **where: Any
) -> Listing:
    """What each game or race did to each rating, in order."""
    competitor = None
    if athlete:
        found = athletes.athlete(athlete)
        sport, gender, competitor = found.sport, found.gender, found.pk
    elif team:
        sport, competitor = NHL, teams.franchise(team)[0].pk
    sport = sport or NHL
    rows = snapshots.rows(
        sport, "" if sport == NHL else gender, chosen_list(sport, list), competitor=competitor, **where
    )
    return Listing(rows, sport)


@listing(TAG, all_time.Peak, **winter_list())
def peaks(sport: str, gender: str, list: str) -> Listing:
    """Each athlete's highest rating."""
    return Listing(all_time.peaks(sport, gender, list), sport)


@listing(TAG, all_time.NumberOne, **winter_list())
def number_ones(sport: str, gender: str, list: str) -> Listing:
    """Days spent as the best-rated active athlete."""
    return Listing(all_time.number_ones(sport, gender, list), sport)


@listing(TAG, NationRow, **winter_list(), date=q.date())
def nations(sport: str, gender: str, list: str, date: dt.date | None) -> Listing:
    """Nations, by the mean rating of their best five active athletes."""
    return Listing(nation_rankings(sport, gender, list, date), sport)


SIDE = "A team's code or name, or an athlete's id or name."


@detail(
    TAG,
    Comparison,
    a=q.text(SIDE, required=True),
    b=q.text(SIDE, required=True),
    discipline=q.text("For athletes' chances."),
)
def comparison(a: str, b: str, discipline: str) -> Detail:
    """Two teams or athletes: their head-to-head record, and the first one's chance of winning today."""
    found = compare(a, b, discipline)
    return Detail(found, found.sport)


@listing(TAG, corrections.CorrectionRow, sport=q.choice(q.SPORT_NAMES))
def published_corrections(sport: str | None) -> Listing:
    """Changes to results and ratings that had been published, latest first."""
    return Listing(corrections.corrections(sport), sport or "")
