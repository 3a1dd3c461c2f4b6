"""The NHL forecast: a Kalman filter on each team's goal margin."""

import math
from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass

import numpy as np

from ratings.engine.events import Game
from ratings.engine.forecast.parameters import parameter
from ratings.engine.systems import LOGITS_PER_POINT, Outlook, State, Update


@dataclass(frozen=True)
class GameForecastParameters:
    carry_over: float = parameter(0.65, 0, 1, "Share of a team's strength that survives the summer.")
    home_ice: float = parameter(0.2, 0, 1, "Home edge in goals.")
    back_to_back: float = parameter(0.15, 0, 1, "Goals lost by a team that played yesterday.")
    sharpness: float = parameter(0.9, 0.1, 3, "Logits for each goal of expected margin.")


class GameForecast:
    def __init__(self, parameters: Callable[[int], GameForecastParameters]) -> None:
        self._parameters = parameters
        self._season = 0
        self._teams: dict[int, list[float]] = {}

    def start_season(self, season: int, teams: Mapping[int, bool]) -> None:
        self._season = season
        keep = self._parameters(season).carry_over
        for team in self._teams.values():
            team[:2] = team[0] * keep, team[1] * keep**2 + 0.06**2

    def _team(self, team: int) -> list[float]:
        return self._teams.get(team) or [0.0, 0.15, 0.0]

    def rating(self, team: int) -> float:
        return 1505 + self._team(team)[0] * self._parameters(self._season).sharpness / LOGITS_PER_POINT

    def _edge(self, game: Game) -> float:
        p, eve = self._parameters(self._season), game.date.toordinal() - 1
        tired = (self._team(game.away)[2] == eve) - (self._team(game.home)[2] == eve)
        return p.home_ice * (not game.neutral) + p.back_to_back * tired

    def _margin(self, game: Game) -> float:
        return self._team(game.home)[0] - self._team(game.away)[0] + self._edge(game)

    def learn(self, game: Game) -> Update:
        (expected,) = self.chances([game])
        margin = max(-3, min(3, game.home_goals - game.away_goals)) * (1 if game.decision == "REG" else 0.4)
        home, away = self._team(game.home), self._team(game.away)
        surprise, total = margin - self._margin(game), home[1] + away[1] + 5
        for team, (mean, variance, _), sign in ((game.home, home, 1), (game.away, away, -1)):
            gain = variance / total
            after = [mean + sign * gain * surprise, variance * (1 - gain) + 0.03**2]
            self._teams[team] = [*after, game.date.toordinal()]
        return Update(expected, game.result)

    def chances(self, fixtures: Sequence[Game]) -> list[float]:
        sharpness = self._parameters(self._season).sharpness
        return [1 / (1 + math.exp(-sharpness * self._margin(game))) for game in fixtures]

    def outlook(self, teams: Sequence[int], fixtures: Sequence[Game]) -> Outlook:
        p = self._parameters(self._season)
        mean, variance, _ = np.array([self._team(team) for team in teams]).T
        edges = p.sharpness * np.array([self._edge(game) for game in fixtures])
        return Outlook(p.sharpness * mean, p.sharpness * variance**0.5, edges, p.sharpness * p.home_ice, 0)

    def dump(self) -> State:
        values = np.array(list(self._teams.values()))
        return {"season": np.array(self._season), "teams": np.array(list(self._teams)), "values": values}

    def load(self, state: State) -> None:
        self._season = int(state["season"])
        self._teams = dict(zip(state["teams"].tolist(), state["values"].tolist(), strict=True))
