"""The two narrow interfaces that every rating system implements."""

import math
from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from typing import NamedTuple, Protocol

import numpy as np

from ratings.engine.events import Floats, Game, Race

LOGITS_PER_POINT = math.log(10) / 400

State = dict[str, np.ndarray]


def chance(gap: float) -> float:
    """The chance of winning for the side that is `gap` Elo points ahead."""
    return 1 / (1 + 10 ** (-gap / 400))


class Update(NamedTuple):
    """What a model made of a game, from the home side's view."""

    expected: float  # the home win chance, from before the game
    actual: float
    k: float = 0.0  # with its weight; 0 for a model that has no K


@dataclass(frozen=True)
class Outlook:
    """A model's view of the rest of a season, in logits, as the simulation needs it.

    The home side of fixture `g` wins with chance `logistic(home - away + edges[g])`.
    """

    strength: Floats  # one for each team
    spread: Floats  # each run draws a team's strength with this standard deviation
    edges: Floats  # one for each fixture: home ice, rest
    playoff_edge: float
    k: float  # a simulated result moves each strength by k * (result - chance)


class GameModel(Protocol):
    def start_season(self, season: int, teams: Mapping[int, bool]) -> None:
        """Called before a season's first game. `teams` says of each member whether it is a new franchise."""

    def rating(self, team: int) -> float:
        """Strength on the Elo scale."""

    def learn(self, game: Game) -> Update:
        """Predict a final game, then take in its result. Games come in order."""

    def chances(self, fixtures: Sequence[Game]) -> list[float]:
        """Home win chances for the season's remaining games, given in order. Changes nothing."""

    def outlook(self, teams: Sequence[int], fixtures: Sequence[Game]) -> Outlook: ...

    def dump(self) -> State:
        """Plain arrays from which `load` resumes exactly."""

    def load(self, state: State) -> None: ...


@dataclass(frozen=True)
class RaceView:
    """A model's view of a race's `athletes` before the start."""

    rating: Floats  # on the Elo scale
    beats: Floats  # beats[i, j] is the chance that i finishes ahead of j
    win: Floats  # each one's chance of finishing first among them


@dataclass(frozen=True)
class Starters:
    """What drawing finishing orders needs, for each of a race's `athletes`."""

    strength: Floats  # in logits
    spread: Floats  # the standard deviation of that strength
    finishes: Floats  # the chance of getting a place at all


class RaceModel(Protocol):
    """One sport and gender. Races come in order, and a model notices a new season by itself."""

    def predict(self, race: Race) -> RaceView:
        """Reads neither `places` nor `non_finishers`, and changes nothing."""

    def starters(self, race: Race) -> Starters: ...

    def learn(self, race: Race) -> object: ...
