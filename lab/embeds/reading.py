"""What embeds ask of the ratings. One Reading serves a page, and asks each question once."""

from collections.abc import Callable
from dataclasses import dataclass
from typing import Any, NamedTuple, TypeVar

from ratings.engine.league import NoOdds
from ratings.engine.sports import FORECAST, GENDER_CODES, NHL, SPORT_NAMES
from ratings.models import Athlete
from ratings.selectors import accuracy, athletes, clock, parameters, teams
from ratings.selectors.athlete_rankings import athlete_rankings
from ratings.selectors.backtest import EVERY_SEASON
from ratings.selectors.freshness import sample_sports
from ratings.selectors.odds import Odds, odds
from ratings.selectors.rows import Invalid
from ratings.selectors.search import name_filter
from ratings.selectors.team_rankings import team_rankings

T = TypeVar("T")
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


class Reading:
    def __init__(self) -> None:
        self.answers: dict[tuple, Any] = {}

    def once(self, select: Callable[..., T], *arguments: Any) -> T:
        key = (select, *arguments)
        if key not in self.answers:
            self.answers[key] = select(*arguments)
        return self.answers[key]

    def is_sample(self, sport: str) -> bool:
        return sport != NHL and sport in self.once(sample_sports)

    def model(self, values: Values) -> str:
        """Elo unless the tag says otherwise, so that a change of lead model cannot falsify the prose."""
        sport = values.get("sport", NHL)
        return parameters.chosen_model(sport, values.get("model") or parameters.models_of(sport)[0])

    def parameters(self, values: Values) -> Any:
        sport = values.get("sport", NHL)
        if self.model(values) == FORECAST:
            return self.once(parameters.forecast_parameters, sport)(clock.running_season())
        return self.once(parameters.elo_parameters, sport)

    def pool(self, values: Values) -> tuple[str, str, str]:
        sport = values["sport"]
        if sport == NHL and "gender" in values:
            raise Invalid("The NHL has no 'gender' option.")
        gender = "" if sport == NHL else GENDER_CODES[values.get("gender", "men")]
        return sport, gender, parameters.chosen_list(sport, values.get("list"))

    def rankings(self, values: Values) -> Any:
        """TeamRankings or AthleteRankings, with at least one row."""
        (sport, gender, name), date = self.pool(values), values.get("date")
        found: Any = (
            self.once(team_rankings, name, date)
            if sport == NHL
            else self.once(athlete_rankings, sport, gender, name, date)
        )
        if not len(found.rows):
            raise NoFigures(f"{SPORT_NAMES[sport]} has no ratings for this yet.")
        return found

    def odds(self, values: Values) -> Odds:
        try:
            return self.once(odds, self.model(values))
        except NoOdds as error:
            raise NoFigures(f"There are no Cup odds to show. {error}") from None

    def backtests(self, values: Values) -> list[accuracy.AccuracyRow]:
        seasons = range(values.get("from", 0), values.get("to", EVERY_SEASON.stop) + 1)
        if rows := self.once(accuracy.backtests, values["sport"], seasons):
            return rows
        raise NoFigures(f"{SPORT_NAMES[values['sport']]} has no results to score for these seasons yet.")

    def backtest(self, values: Values) -> accuracy.AccuracyRow:
        model = self.model(values)
        for row in self.backtests(values):
            if (row.model, row.season) == (model, accuracy.ALL):
                return row
        raise NoFigures("That model has not been scored yet.")

    def sweep(self) -> tuple[str, list[accuracy.SweepCell]]:
        span, cells = self.once(accuracy.sweep)
        if not cells:
            raise NoFigures("The grid of K and home ice appears once a finished NHL season is stored.")
        return span, cells

    def competitor(self, sport: str, who: str) -> Competitor:
        if sport != NHL:
            return self.once(_athlete, sport, who)
        club = self.once(teams.franchise, who)[-1]
        return Competitor(club.pk, club.name)


def _athlete(sport: str, who: str) -> Competitor:
    everyone = Athlete.objects.filter(sport=sport).order_by("pk")
    found = list(athletes.with_id(everyone, who)) or list(everyone.filter(name_filter(who))[:4])
    if not found:
        raise Invalid(f"{SPORT_NAMES[sport]} has no athlete '{who}'.")
    if len(found) > 1:
        raise Invalid(f"'{who}' could be {' or '.join(map(str, found))}. Use the id.")
    return Competitor(found[0].pk, found[0].name, found[0].gender)
