import math

import numpy as np
import pytest

from ratings.engine.scoring import Scorecard


def test_games():
    card = Scorecard()
    card.add_games(np.array([0.8, 0.6]), np.array([1.0, 0.0]))
    score = card.score()
    assert (score.events, score.accuracy) == (2, 0.5)
    assert (score.log_loss, score.brier) == pytest.approx((-math.log(0.8 * 0.4) / 2, (0.04 + 0.36) / 2))
    assert [(band.low, band.count, band.observed) for band in card.calibration()] == [
        (0.6, 1, 0),
        (0.8, 1, 1),
    ]


def test_a_race_is_its_untied_pairs():
    card = Scorecard()
    beats = np.array([[0.5, 0.9, 0.4], [0.1, 0.5, 0.7], [0.6, 0.3, 0.5]])
    card.add_race(beats, np.array([0.5, 0.25, 0.25]), np.array([1, 2, 2]))
    card.add_race(beats, np.ones(3), np.array([1, 1, 1]))
    score = card.score()
    assert (score.events, score.accuracy) == (1, 0.5)
    assert (score.log_loss, score.winner_log_loss) == pytest.approx((-math.log(0.9 * 0.4) / 2, math.log(2)))


def test_a_constant_chance():
    score = Scorecard.constant(0.6, 10, 7).score()
    assert (score.log_loss, score.brier, score.accuracy) == pytest.approx(
        (-0.7 * math.log(0.6) - 0.3 * math.log(0.4), 0.22, 0.7)
    )
