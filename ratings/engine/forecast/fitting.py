"""Fits the forecast parameters by replaying past seasons."""

from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass
from typing import Generic, TypeVar

from ratings.engine.events import Game, Race
from ratings.engine.forecast.games import GameForecastParameters
from ratings.engine.forecast.races import RaceForecastParameters
from ratings.engine.sports import Sport

P = TypeVar("P", GameForecastParameters, RaceForecastParameters)


@dataclass(frozen=True)
class Fit(Generic[P]):
    parameters: P
    log_loss: float
    events: int


def fit_games(
    games: Sequence[Game],
    members: Mapping[int, Mapping[int, bool]],
    through: int,
    start: GameForecastParameters,
    progress: Callable[[], object] = lambda: None,
) -> Fit[GameForecastParameters]:
    raise NotImplementedError


def fit_races(
    sport: Sport,
    pools: Sequence[Sequence[Race]],
    through: int,
    start: RaceForecastParameters,
    progress: Callable[[], object] = lambda: None,
) -> Fit[RaceForecastParameters]:
    raise NotImplementedError
