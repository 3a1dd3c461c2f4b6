"""What embeds ask of the ratings."""

from dataclasses import dataclass
from typing import Any, NamedTuple

from ratings.engine.league import NoOdds
from ratings.engine.sports import FORECAST, GENDER_CODES, NHL, SPORT_NAMES
from ratings.models import Athlete
from ratings.selectors import accuracy, athletes, clock, teams
from ratings.selectors.athlete_rankings import athlete_rankings
from ratings.selectors.backtest import EVERY_SEASON
from ratings.selectors.freshness import sample_sports
from ratings.selectors.moment import asked_once
from ratings.selectors.odds import Odds
from ratings.selectors.odds import odds as cup_odds
from ratings.selectors.parameters import (
    chosen_list,
    chosen_model,
    elo_parameters,
    forecast_parameters,
    models_of,
)
from ratings.selectors.rows import Invalid
from ratings.selectors.search import name_filter
from ratings.selectors.team_rankings import team_rankings

Values = dict[str, Any]


class NoFigures(Exception):
    """The tag is right, but the site has no data for it yet."""


class Competitor(NamedTuple):
    pk: int
    name: str
    gender: str = ""


@dataclass(frozen=True)
class Panel:
    """A table or chart: a template, and the words around it."""

    title: str
    template: str  # of the table; blank where the context has a ready `chart`
    context: dict[str, Any]
    note: str = ""
    url: str = ""  # of the page that has more


def is_sample(sport: str) -> bool:
    return sport != NHL and sport in sample_sports()


def model(values: Values) -> str:
    """Elo unless the tag says otherwise, so that a change of lead model cannot falsify the prose."""
    sport = values.get("sport", NHL)
    return chosen_model(sport, values.get("model") or models_of(sport)[0])


def parameters(values: Values) -> Any:
    sport = values.get("sport", NHL)
    if model(values) == FORECAST:
        return forecast_parameters(sport)(clock.running_season())
    return elo_parameters(sport)


def pool(values: Values) -> tuple[str, str, str]:
    sport = values["sport"]
    if sport == NHL and "gender" in values:
        raise Invalid("The NHL has no 'gender' option.")
    gender = "" if sport == NHL else GENDER_CODES[values.get("gender", "men")]
    return sport, gender, chosen_list(sport, values.get("list"))


def rankings(values: Values) -> Any:
    """TeamRankings or AthleteRankings, with at least one row."""
    (sport, gender, name), date = pool(values), values.get("date")
    found: Any = team_rankings(name, date) if sport == NHL else athlete_rankings(sport, gender, name, date)
    if not len(found.rows):
        raise NoFigures(f"{SPORT_NAMES[sport]} has no ratings for this yet.")
    return found


def odds(values: Values) -> Odds:
    try:
        return cup_odds(model(values))
    except NoOdds as error:
        raise NoFigures(f"There are no Cup odds to show. {error}") from None


def backtests(values: Values) -> list[accuracy.AccuracyRow]:
    seasons = range(values.get("from", 0), values.get("to", EVERY_SEASON.stop) + 1)
    if rows := accuracy.backtests(values["sport"], seasons):
        return rows
    raise NoFigures(f"{SPORT_NAMES[values['sport']]} has no results to score for these seasons yet.")


def backtest(values: Values) -> accuracy.AccuracyRow:
    name = model(values)
    for row in backtests(values):
        if (row.model, row.season) == (name, accuracy.ALL):
            return row
    raise NoFigures("That model has not been scored yet.")


def sweep() -> tuple[str, list[accuracy.SweepCell]]:
    span, cells = accuracy.sweep()
    if not cells:
        raise NoFigures("The grid of K and home ice appears once a finished NHL season is stored.")
    return span, cells


def competitor(sport: str, who: str) -> Competitor:
    if sport != NHL:
        return _athlete(sport, who)
    club = teams.franchise(who)[-1]
    return Competitor(club.pk, club.name)


@asked_once
def _athlete(sport: str, who: str) -> Competitor:
    everyone = Athlete.objects.filter(sport=sport).order_by("pk")
    found = list(athletes.with_id(everyone, who)) or list(everyone.filter(name_filter(who))[:4])
    if not found:
        raise Invalid(f"{SPORT_NAMES[sport]} has no athlete '{who}'.")
    if len(found) > 1:
        raise Invalid(f"'{who}' could be {' or '.join(map(str, found))}. Use the id.")
    return Competitor(found[0].pk, found[0].name, found[0].gender)
