"""Athletes and races."""

import datetime as dt
from typing import Any

from ratings.api.endpoints import Detail, Listing, detail, listing
from ratings.api.schema import hints_of
from ratings.selectors import athletes, compare, race_predictions, races
from ratings.selectors.parameters import chosen_list
from ratings.selectors.rows import as_dict
from ratings.views import queries as q

TAG = "winter"


@listing(
    TAG,
    athletes.AthleteRow,
    sport=q.winter_sport(),
    gender=q.gender(None),
    nation=q.text("A nation's code or name."),
    name=q.text("Words that begin the words of a name, in any order and with or without accents."),
    source_id=q.text("Any id that a source has used, as in rankings."),
)
def athlete_list(**where: Any) -> Listing:
    """Athletes, in the order that they were first imported."""
    return Listing(athletes.matching(**where), where["sport"] or "")


@detail(TAG, athletes.AthleteRow, {"honours": athletes.Honours, "lists": list[athletes.ListStanding]})
def athlete(id: int) -> Detail:
    """An athlete's honours, and rank and peak in each list. An id from before a merge still works."""
    found = athletes.athlete(id)
    return Detail(
        athletes.row(found),
        found.sport,
        {"honours": athletes.honours(found), "lists": athletes.list_standings(found)},
    )


@listing(TAG, athletes.ListStanding)
def athlete_lists(id: int) -> Listing:
    """An athlete's rank and peak in each list."""
    found = athletes.athlete(id)
    return Listing(athletes.list_standings(found), found.sport)


@listing(TAG, athletes.Start, list=q.rating_list())
def athlete_races(id: int, list: str) -> Listing:
    """Every race of an athlete's that counts toward a list, latest first."""
    found = athletes.athlete(id)
    return Listing(athletes.starts(found, chosen_list(found.sport, list)), found.sport)


@listing(TAG, compare.Meeting, other=q.number("The other athlete's id.", required=True))
def athlete_meetings(id: int, other: int) -> Listing:
    """The individual races in which two athletes both got a place, latest first."""
    found = athletes.athlete(id)
    return Listing(compare.meetings(found, athletes.athlete(other)), found.sport)


@listing(
    TAG,
    races.RaceRow,
    sport=q.winter_sport(),
    gender=q.gender(None),
    season=q.season(),
    discipline=q.text("As in the replies: `sprint`, `giant-slalom`."),
    date=q.date("Only this day's races."),
    start=q.date("From this day."),
    end=q.date("Up to this day."),
)
def race_list(start: dt.date | None, end: dt.date | None, **where: Any) -> Listing:
    """The calendar and the archive, in order."""
    return Listing(races.rows(races.matching(date__gte=start, date__lte=end, **where)), where["sport"] or "")


@detail(TAG, races.RaceRow, {"lists": list[str], "results": list[races.ResultRow]}, list=q.rating_list())
def race(id: int, list: str) -> Detail:
    """A race, with its result or start list."""
    found = races.race(id)
    return Detail(
        races.row(found),
        found.sport,
        {"lists": races.lists_fed(found), "results": races.results(found, list)},
    )


@listing(TAG, races.ResultRow, list=q.rating_list())
def race_results(id: int, list: str) -> Listing:
    """A race's result, with the arithmetic behind each rating change."""
    found = races.race(id)
    return Listing(races.results(found, list), found.sport)


@listing(
    TAG, race_predictions.Contender, hints_of(race_predictions.RaceOdds), model=q.choice(("elo", "forecast"))
)
def race_odds(id: int, model: str | None) -> Listing:
    """Chances to win, reach the podium and make the top ten. After the race, those frozen before it."""
    found = races.race(id)
    odds = race_predictions.race_odds(found, model)
    return Listing(odds.rows, found.sport, as_dict(odds))
