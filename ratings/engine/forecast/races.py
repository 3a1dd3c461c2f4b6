"""The race forecast: a small Kalman filter for each athlete.

Strength in a race is the sum of a lasting level, a spell of form, how the weekend suits, a leaning along
the sport's axis and a specialty in the event. `courses` weighs those parts, `careers` moves them through
time, and `field` turns them into chances and learns from the result.
"""

from collections.abc import Callable
from functools import cache, partial

import numpy as np

from ratings.engine.events import Race
from ratings.engine.forecast.careers import Careers
from ratings.engine.forecast.courses import SPECIALTIES, course, events
from ratings.engine.forecast.field import Field
from ratings.engine.forecast.finishing import Finishing
from ratings.engine.forecast.race_parameters import RaceForecastParameters
from ratings.engine.forecast.roster import Roster
from ratings.engine.sports import Sport
from ratings.engine.systems import LOGITS_PER_POINT, RaceView, Starters, State

__all__ = ["RaceForecast", "RaceForecastParameters"]

AVERAGE_RATING = 1300
MEMORY = 5  # seasons away after which an athlete returns as a newcomer
USUAL_RATE = 0.1  # the usual level of a field remembers about ten races
TEAM_SHARPNESS = 1.25  # luck partly cancels over a team's legs


class RaceForecast:
    def __init__(self, sport: Sport, parameters: Callable[[int], RaceForecastParameters]) -> None:
        count = len(events(sport))
        self._parameters = cache(parameters)
        self._careers = cache(partial(Careers, parts=SPECIALTIES + count))
        self._course = cache(partial(course, sport))
        self._roster = Roster(SPECIALTIES + count, count + 1)
        self._season = self._races = 0
        self._usual_level = 0.0
        self._finishing = Finishing(count + 1)
        self._predicted: tuple[Race, Field] | None = None  # `learn` usually follows, and needs the same field

    def predict(self, race: Race) -> RaceView:
        field, everyone = self.field(race), np.arange(len(race.athletes))
        self._predicted = race, field
        rating = AVERAGE_RATING + field.strength / LOGITS_PER_POINT
        return RaceView(rating, field.beats(everyone[:, None], everyone), field.win())

    def starters(self, race: Race) -> Starters:
        field = self.field(race)
        strength = field.win_strength * (TEAM_SHARPNESS if field.course.team else 1)
        return Starters(strength, field.spread, self._finishing.chances(field))

    def learn(self, race: Race) -> None:
        self.finish(
            race, self._predicted[1] if self._predicted and self._predicted[0] is race else self.field(race)
        )

    def field(self, race: Race) -> Field:
        """The first half of `learn`. Changes nothing."""
        p, athletes = self._parameters(race.season), self._roster.fetch(race.athletes)
        level = self._careers(p).advance(athletes, race, self._usual_level)
        return Field(athletes, self._course(race.discipline, race.technique), self._races, p, level)

    def finish(self, race: Race, field: Field) -> None:
        """The second half of `learn`."""
        self._predicted = None
        if len(set(race.places.tolist())) < 2:
            return  # nobody beat anybody
        field.learn(race.places)
        if not field.course.team:
            self._careers(self._parameters(race.season)).gain_experience(field.athletes, field.course.event)
            self._usual_level += USUAL_RATE * (field.level - self._usual_level)
        self._finishing.learn(race, field, self._roster)
        self._roster.store(race.athletes, field.athletes.table)
        self._races += 1
        if race.season > self._season:
            self._season = race.season
            self._roster.forget(race.season - MEMORY)

    def dump(self) -> State:
        return self._roster.dump() | {
            "clock": np.array([self._season, self._races]),
            "usual_level": np.array(self._usual_level),
            "failure_rates": self._finishing.rates.copy(),
        }

    def load(self, state: State) -> None:
        self._predicted = None
        self._roster.load(state)
        self._season, self._races = state["clock"].tolist()
        self._usual_level = float(state["usual_level"])
        self._finishing.rates = state["failure_rates"].copy()
