import datetime as dt

import numpy as np
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from ratings.engine.events import Race
from ratings.engine.parameters import RaceParameters
from ratings.engine.race_elo import RaceElo, discounted, season_ks
from ratings.engine.sports import SPORTS

fields = st.lists(st.tuples(st.floats(800, 2200), st.integers(1, 12)), min_size=1, max_size=25)
quick = settings(max_examples=60, derandomize=True, database=None, deadline=None)


def rate(ratings, places, k=3.0, discipline="sprint", order=None):
    elo = RaceElo(SPORTS["biathlon"], RaceParameters(), {2020: k}, len(ratings))
    elo.season, elo.rating = 2020, np.array(ratings, float)
    order = np.arange(len(ratings)) if order is None else order
    update = elo.learn(
        Race(1, dt.date(2021, 1, 1), 2020, discipline, "", order, np.array(places)[order], order[:0])
    )
    return update, elo.rating - ratings


def plain_changes(ratings, places, k):
    """The rule as it is written, pair by pair."""
    changes = []
    for i, (own, place) in enumerate(zip(ratings, places, strict=True)):
        rivals = [pair for j, pair in enumerate(zip(ratings, places, strict=True)) if j != i]
        expected = sum(1 / (1 + 10 ** ((rating - own) / 400)) for rating, _ in rivals)
        actual = sum((other > place) + 0.5 * (other == place) for _, other in rivals)
        changes.append(k * (actual - expected))
    return changes


def test_the_worked_example():
    update, changes = rate([1500, 1450, 1400, 1350], [1, 2, 3, 4])
    assert update.expected == pytest.approx([1.915, 1.640, 1.360, 1.085], abs=5e-4)
    assert changes == pytest.approx([3.255, 1.080, -1.080, -3.255], abs=1e-3)


@quick
@given(fields)
def test_it_matches_the_plain_rule_and_sums_to_zero(field):
    ratings, places = zip(*field, strict=True)
    _, changes = rate(ratings, places)
    assert changes == pytest.approx(plain_changes(ratings, places, 3), abs=1e-9)
    assert changes.sum() == pytest.approx(0, abs=1e-9)


@quick
@given(fields, st.randoms(use_true_random=False))
def test_row_order_does_not_matter(field, random):
    ratings, places = zip(*field, strict=True)
    shuffled = np.array(random.sample(range(len(field)), len(field)))
    assert rate(ratings, places, order=shuffled)[1] == pytest.approx(rate(ratings, places)[1], abs=1e-9)


def test_both_ways_of_numbering_ties_agree():
    assert (
        rate([1300] * 4, [1, 2, 2, 3])[0].actual.tolist()
        == rate([1300] * 4, [1, 2, 2, 4])[0].actual.tolist()
        == [3, 1.5, 1.5, 0]
    )


@pytest.mark.parametrize(
    ("discipline", "k"), [("relay", 1), ("mixed-relay", 1), ("single-mixed-relay", 2), ("pursuit", 4)]
)
def test_team_events_get_a_share_of_k(discipline, k):
    assert rate([1300, 1300], [1, 2], 4, discipline)[0].k == k


def test_k_by_season():
    sizes = {2018: 50, 2019: 400, 2020: 1000, 2021: 500, 2022: 3000}
    assert season_ks(sizes, 2022, RaceParameters()) == {2018: 5, 2019: 2.5, 2020: 1, 2021: 2, 2022: 2}
    assert season_ks({2022: 10}, 2022, RaceParameters()) == {2022: 5}


def test_between_seasons():
    ratings, last = np.array([1600.0, 1400, 1300, 1200]), np.array([2020, 2019, 2020, 2020])
    assert discounted(ratings, last, 2020, 2021, RaceParameters()) == pytest.approx([1555, 1385, 1300, 1215])
    assert discounted(ratings, last, 2020, 2025, RaceParameters(discount_inactive=False)) == pytest.approx(
        [1555, 1400, 1300, 1215]
    )


def test_there_are_33_lists_and_every_one_is_fed():
    assert sum(len(sport.lists) for sport in SPORTS.values()) == 33
    for sport in SPORTS.values():
        assert {
            name for slug in sport.disciplines for style in "CF" for name in sport.lists_for(slug, style)
        } == set(sport.lists)
    assert SPORTS["cross-country"].lists_for("skiathlon", "C") == ("overall", "distance")
