"""The race forecast: a Kalman filter on each athlete's level."""

from collections.abc import Callable
from dataclasses import dataclass

import numpy as np

from ratings.engine.events import Floats, Race
from ratings.engine.forecast.outcomes import win_chances
from ratings.engine.forecast.parameters import parameter
from ratings.engine.sports import Sport
from ratings.engine.systems import LOGITS_PER_POINT, RaceView, Starters, State


@dataclass(frozen=True)
class RaceForecastParameters:
    newcomer_gap: float = parameter(2.0, 0, 6, "Logits by which a newcomer trails the field.")
    evidence: float = parameter(4.0, 0.2, 20, "How many independent duels a race is worth.")


class RaceForecast:
    def __init__(self, sport: Sport, parameters: Callable[[int], RaceForecastParameters]) -> None:
        self._sport, self._parameters = sport, parameters
        self._athletes: dict[int, list[float]] = {}

    def _prior(self, race: Race) -> Floats:
        new = [-self._parameters(race.season).newcomer_gap, 2.0]
        return np.array([self._athletes.get(a, new) for a in race.athletes.tolist()]).reshape(-1, 2).T

    def predict(self, race: Race) -> RaceView:
        mean, _ = self._prior(race)
        beats = 1 / (1 + np.exp(mean - mean[:, None]))
        return RaceView(1300 + mean / LOGITS_PER_POINT, beats, win_chances(mean, np.zeros(len(mean))))

    def starters(self, race: Race) -> Starters:
        mean, _ = self._prior(race)
        return Starters(mean, np.zeros(len(mean)), np.full(len(mean), 0.97))

    def learn(self, race: Race) -> None:
        if len(race.athletes) < 2 or self._sport.disciplines[race.discipline].team:
            return
        mean, variance = self._prior(race)
        beats, evidence = self.predict(race).beats, self._parameters(race.season).evidence
        result = (1 + np.sign(race.places - race.places[:, None])) / 2
        variance = 1 / (1 / variance + evidence * (beats * (1 - beats)).mean(axis=1))
        after = np.c_[mean + variance * evidence * (result - beats).mean(axis=1), variance + 0.05]
        self._athletes.update(zip(race.athletes.tolist(), after.tolist(), strict=True))

    def dump(self) -> State:
        return {"athletes": np.array(list(self._athletes)), "values": np.array(list(self._athletes.values()))}

    def load(self, state: State) -> None:
        self._athletes = dict(zip(state["athletes"].tolist(), state["values"].tolist(), strict=True))
