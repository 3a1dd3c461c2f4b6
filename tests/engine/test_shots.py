import math

import numpy as np
import pytest

from ratings.engine.shots import Shot, ShotModel, auc, features, fit


def test_geometry():
    values = features([Shot(0, 59, 40), Shot(0, 59, -40), Shot(0, 99, 0)])
    assert values["distance"] == pytest.approx([5, 5, 1])  # tens of feet
    assert values["angle"] == pytest.approx([math.asin(0.8), math.asin(0.8), math.pi])


def test_a_chance_is_the_logistic_of_the_weighted_features():
    shot = Shot(0, 69, 0, kind="slap")
    weights = dict.fromkeys(features([shot]), 0.0) | {"intercept": -1, "distance": -0.5, "slap": 0.25}
    assert ShotModel(weights).chances([shot]) == pytest.approx([1 / (1 + math.exp(1.75))])


def test_auc_counts_pairs_and_halves_ties():
    assert auc(np.array([0.9, 0.4, 0.4, 0.1]), np.array([1, 1, 0, 0])) == 3.5 / 4


def test_a_fit_finds_the_chances_that_made_the_goals():
    random = np.random.default_rng(1)

    def truth(x):
        return 1 / (1 + math.exp(0.5 + (89 - x) / 15))

    spots = random.uniform(30, 85, 20_000)
    result = fit([Shot(at % 200, x, 0, goal=random.random() < truth(x)) for at, x in enumerate(spots)])
    assert result.model.chances([Shot(0, 75, 0), Shot(0, 45, 0)]) == pytest.approx(
        [truth(75), truth(45)], rel=0.15
    )
    assert result.xg_per_goal == pytest.approx(1, abs=0.01)


def test_a_games_own_shots_do_not_help_to_predict_it():
    shots = [Shot(game, 60, 0, goal=at < 2) for game in range(4) for at in range(20)]
    shots += [Shot(4, 60, 0, kind="slap", goal=True)] * 20
    assert fit(shots).auc < 0.5


def test_too_little_to_fit():
    with pytest.raises(ValueError, match="at least 5 games"):
        fit([Shot(0, 60, 0)])
