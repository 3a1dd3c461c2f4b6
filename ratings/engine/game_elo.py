"""NHL Elo, in three variants that differ only in what counts as the result and how much."""

import math
from collections.abc import Mapping, Sequence

import numpy as np

from ratings.engine.events import Game
from ratings.engine.parameters import GameParameters
from ratings.engine.systems import LOGITS_PER_POINT, Outlook, State, Update, chance

VARIANTS = ("simple", "mov", "xg")


class GameElo:
    def __init__(self, variant: str, parameters: GameParameters) -> None:
        self.variant = variant
        self.parameters = parameters
        self.season = 0
        self.ratings: dict[int, float] = {}

    def start_season(self, season: int, teams: Mapping[int, bool]) -> None:
        p = self.parameters
        kept = (1 - p.regression) ** (season - self.season)  # twice over a lockout
        self.ratings = {team: p.mean + kept * (rating - p.mean) for team, rating in self.ratings.items()}
        for team, is_new in teams.items():
            self.ratings.setdefault(team, p.expansion if is_new else p.mean)
        self.season = season

    def rating(self, team: int) -> float:
        return self.ratings[team]

    def learn(self, game: Game) -> Update:
        gap = self._gap(game)
        expected, actual, weight = chance(gap), game.result, 1.0
        if self.variant == "mov":
            weight = self._margin_weight(game, gap)
        elif self.variant == "xg" and game.home_xg is not None and game.away_xg is not None:
            actual = 1 / (1 + math.exp(-self.parameters.xg_slope * (game.home_xg - game.away_xg)))
        k = self.parameters.k * weight
        self.ratings[game.home] += k * (actual - expected)
        self.ratings[game.away] -= k * (actual - expected)
        return Update(expected, actual, k)

    def chances(self, fixtures: Sequence[Game]) -> list[float]:
        return [chance(self._gap(game)) for game in fixtures]

    def outlook(self, teams: Sequence[int], fixtures: Sequence[Game]) -> Outlook:
        p = self.parameters
        return Outlook(
            strength=np.array([self.ratings[team] - p.mean for team in teams]) * LOGITS_PER_POINT,
            spread=np.zeros(len(teams)),
            edges=np.array([self._home_ice(game) for game in fixtures]) * LOGITS_PER_POINT,
            playoff_edge=p.home_ice * LOGITS_PER_POINT,
            k=p.k * LOGITS_PER_POINT,
        )

    def dump(self) -> State:
        teams, ratings = zip(*self.ratings.items(), strict=True)
        return {"season": np.array(self.season), "teams": np.array(teams), "ratings": np.array(ratings)}

    def load(self, state: State) -> None:
        self.season = int(state["season"])
        self.ratings = dict(zip(state["teams"].tolist(), state["ratings"].tolist(), strict=True))

    def _home_ice(self, game: Game) -> float:
        return self.parameters.home_ice * (not game.neutral)

    def _gap(self, game: Game) -> float:
        return self.ratings[game.home] - self.ratings[game.away] + self._home_ice(game)

    def _margin_weight(self, game: Game, gap: float) -> float:
        p = self.parameters
        margin = game.home_goals - game.away_goals
        if margin == 0:
            return p.mov_base
        # Favourites win big anyway; undamped, their ratings would run away.
        edge = gap if margin > 0 else -gap
        damping = p.mov_damping / max(p.mov_edge * edge + p.mov_damping, 0.1)
        return (p.mov_slope * math.log(abs(margin)) + p.mov_base) * damping
