from dataclasses import astuple
from itertools import permutations

import numpy as np
import pytest

from ratings.engine.forecast.outcomes import outcomes, win_chances
from ratings.engine.systems import Starters


def starters(strength, spread=0.0, finishes=1.0):
    return Starters(*np.broadcast_arrays(np.array(strength, float), spread, finishes))


def test_without_spread_it_is_plackett_luce():
    weights, podium = np.array([9, 5, 3, 2, 0.9, 0.1]), np.zeros(6)
    for top in map(list, permutations(range(6), 3)):
        first, second, third = weights[top]
        podium[top] += first / 20 * second / (20 - first) * third / (20 - first - second)
    found = outcomes(starters(np.log(weights)))
    assert found.win == pytest.approx(weights / 20, abs=1e-5)
    assert found.podium == pytest.approx(podium, abs=1e-5)
    assert found.top_ten == pytest.approx(1, abs=1e-5)


def test_agrees_with_drawn_races():
    rng, shape = np.random.default_rng(0), (100_000, 20)
    strength, spread, finishes = rng.normal(0, 2, 20), rng.uniform(0.3, 2.5, 20), rng.uniform(0.5, 1, 20)
    performance = strength + rng.gumbel(size=shape) + np.log(rng.gamma(spread**-2, spread**2, shape))
    finished = rng.random(shape) < finishes
    places = np.where(finished, -performance, np.inf).argsort().argsort() + 1
    found = outcomes(Starters(strength, spread, finishes))
    for chances, last in zip(astuple(found), (1, 3, 10), strict=True):
        assert chances == pytest.approx((finished & (places <= last)).mean(axis=0), abs=0.006)


@pytest.mark.parametrize("spread", [0, 1.5, 3])
@pytest.mark.parametrize("scale", [0, 3, 400])
def test_places_add_up_in_a_large_field(scale, spread):
    field = starters(np.linspace(-scale, scale, 100), spread)
    found = outcomes(field)
    assert [chances.sum() for chances in astuple(found)] == pytest.approx([1, 3, 10], abs=1e-3)
    assert (np.diff(astuple(found), axis=0) >= 0).all()
    assert win_chances(field.strength, field.spread) == pytest.approx(found.win, abs=1e-4)


def test_a_lone_starter_need_only_finish():
    assert np.ravel(astuple(outcomes(starters([2], 1, 0.8)))) == pytest.approx(0.8)


def test_a_team_is_its_average_member_and_needs_all_to_finish():
    field = starters([np.log(9), 0, 0, 0, 0], finishes=np.array([1, 0.5, 1, 0.8, 1]))
    found = outcomes(field, np.array([1, 0, 1, 0, 0]))
    assert found.win == pytest.approx([0.4 * 0.25, 0.6 + 0.4 * 0.75], abs=1e-5)
    assert found.podium == pytest.approx([0.4, 1], abs=1e-5)
