"""Expected goals: a logistic model of whether an unblocked shot goes in."""

from dataclasses import dataclass
from typing import NamedTuple

import numpy as np

from ratings.engine.events import Floats, Ints

GOAL_LINE = 89.0  # feet from centre ice
SHOT_TYPES = ("snap", "slap", "backhand", "tip", "wrap")  # any other counts as a wrist shot
STRENGTHS = ("5v4", "4v5", "4v4", "3v3")  # the shooter's side first
RIDGE = 1.0  # keeps the weight of a rare kind of shot finite


class Shot(NamedTuple):
    """Seen from the shooter's side: the net attacked is at x = 89, y = 0."""

    game: int
    x: float
    y: float
    kind: str = "wrist"
    strength: str = "5v5"
    rebound: bool = False
    empty_net: bool = False
    goal: bool = False


@dataclass(frozen=True)
class ShotModel:
    weights: dict[str, float]  # log odds, by feature

    def chances(self, shots: list[Shot]) -> Floats:
        return _logistic(sum(self.weights[name] * values for name, values in features(shots).items()))


@dataclass(frozen=True)
class ShotFit:
    """A model fitted on every shot, and how it did on games held out of the fit."""

    model: ShotModel
    auc: float
    xg_per_goal: float
    games: int
    shots: int
    goals: int


def features(shots: list[Shot]) -> dict[str, Floats]:
    def column(name: str) -> np.ndarray:
        return np.array([getattr(shot, name) for shot in shots])

    depth, width = GOAL_LINE - column("x"), np.abs(column("y"))
    distance = np.hypot(depth, width) / 10
    angle = np.arctan2(width, depth)  # 0 from straight out, over π/2 from behind the net
    kind, strength, empty_net = column("kind"), column("strength"), column("empty_net")
    values = {
        "intercept": np.ones(len(shots)),
        "distance": distance,
        "log_distance": np.log1p(distance),
        "angle": angle,
        "angle_squared": angle**2,
        **{name: kind == name for name in SHOT_TYPES},
        "rebound": column("rebound"),
        **{name: strength == name for name in STRENGTHS},
        "other_strength": ~np.isin(strength, ("5v5", *STRENGTHS)),
        "empty_net": empty_net,
        "empty_net_distance": empty_net * distance,
    }
    return {name: np.asarray(value, dtype=float) for name, value in values.items()}


def fit(shots: list[Shot], folds: int = 5) -> ShotFit:
    """Fit, and cross-validate with whole games held out, since one game's shots are not independent."""
    columns = features(shots)
    matrix = np.column_stack(list(columns.values()))
    goals = np.array([shot.goal for shot in shots], dtype=int)
    games, game_index = np.unique([shot.game for shot in shots], return_inverse=True)
    if len(games) < folds or not 0 < goals.sum() < len(goals):
        raise ValueError(f"a fit needs goals and saves from at least {folds} games")
    held_out = np.empty(len(shots))
    for fold in range(folds):
        test = game_index % folds == fold
        held_out[test] = _logistic(matrix[test] @ _newton(matrix[~test], goals[~test]))
    model = ShotModel(dict(zip(columns, _newton(matrix, goals).tolist(), strict=True)))
    xg_per_goal = float(held_out.sum() / goals.sum())
    return ShotFit(model, auc(held_out, goals), xg_per_goal, len(games), len(shots), int(goals.sum()))


def auc(chances: Floats, goals: Ints) -> float:
    """How often a goal was given a higher chance than a miss, ties counting half."""
    scored, missed = chances[goals == 1], np.sort(chances[goals == 0])
    below = np.searchsorted(missed, scored, "left") + np.searchsorted(missed, scored, "right")
    return float(below.mean() / 2 / len(missed))


def _logistic(log_odds: Floats | float) -> Floats:
    return np.asarray((1 + np.tanh(log_odds / 2)) / 2)


def _newton(matrix: Floats, goals: Ints) -> Floats:
    weights = np.zeros(matrix.shape[1])
    penalty = np.diag([1e-6, *[RIDGE] * (len(weights) - 1)])  # the intercept is left free
    for _ in range(50):
        chance = _logistic(matrix @ weights)
        curvature = (matrix.T * (chance * (1 - chance))) @ matrix + penalty
        step = np.linalg.solve(curvature, matrix.T @ (goals - chance) - penalty @ weights)
        weights += step
        if np.abs(step).max() < 1e-9:
            break
    return weights
