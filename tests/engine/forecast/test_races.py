import io
import math
from dataclasses import astuple, replace

import numpy as np
import pytest

from ratings.engine.forecast.outcomes import outcomes
from ratings.engine.forecast.races import RaceForecast, RaceForecastParameters
from ratings.engine.sports import SPORTS
from tests.engine.forecast.invented import TRUE_LEVELS, race, races

EVERYONE = list(range(1, 25))


def fresh(sport="biathlon", **values):
    return RaceForecast(SPORTS[sport], lambda season: RaceForecastParameters(**values))


def replay(model, history):
    views = []
    for run in history:
        views.append((*astuple(model.predict(run)), *astuple(model.starters(run))))
        model.learn(run)
    return views


def trained():
    model = fresh()
    replay(model, races())
    return model


def test_one_race_agrees_with_a_plain_loop_over_duels():
    values = {"unfamiliarity": 0, "race_growth": 0, "pair_contention": 0, "steadiness": 0, "volatility": 0}
    p, model = RaceForecastParameters(**values), fresh(**values)
    spreads = (p.newcomer_spread, p.form_spread, p.weekend_spread, p.specialty_spread)
    strength, variance = [0.0] * 5, [sum(spread**2 for spread in spreads)] * 5
    for places in ([1, 2, 2, 4, 9], [5, 1, 3, 2, 4], [2, 1, 5, 4, 3]):
        after = []
        for i in range(5):
            surprise = slope = curvature = 0
            for j in set(range(5)) - {i}:
                scale = (1 + p.doubt * (variance[i] + variance[j])) ** -0.5
                chance = 1 / (1 + math.exp(scale * (strength[j] - strength[i])))
                error = (places[i] < places[j]) + (places[i] == places[j]) / 2 - chance
                surprise += error / 4
                slope += scale * error / 10
                curvature += scale**2 * chance * (1 - chance) / 10
            damping = 1 + abs(surprise) * (p.bad_day_damping if surprise < 0 else p.good_day_damping)
            posterior = 1 / (1 / variance[i] + p.evidence * p.certainty * curvature)
            after.append((strength[i] + posterior * p.evidence * slope / damping, posterior))
        strength, variance = zip(*after, strict=True)
        run = race(range(1, 6), places)
        model.learn(run)
        assert model.predict(run).rating == pytest.approx(1300 + np.array(strength) * 400 / math.log(10))


def test_finds_the_true_levels():
    view = trained().predict(race(EVERYONE, [], day=40))
    assert np.corrcoef(view.rating, TRUE_LEVELS)[0, 1] > 0.95
    assert view.beats + view.beats.T == pytest.approx(1)
    assert view.win.sum() == pytest.approx(1)
    assert view.win[:6].sum() > 0.7


def test_a_prediction_ignores_its_own_result_and_later_ones():
    history = races()
    changed = [replace(run, places=run.places[::-1], non_finishers=np.array([77])) for run in history]
    real, other = replay(fresh(), history), replay(fresh(), history[:20] + changed[20:])
    np.testing.assert_equal(real[:21], other[:21])
    assert not np.allclose(real[21][0], other[21][0])


def test_row_order_and_ids_do_not_matter():
    history, rng = races(), np.random.default_rng(1)
    ids, orders = rng.permutation(25) * 10**12 + 1, [rng.permutation(16) for _ in history]
    shuffled = [
        replace(r, athletes=ids[r.athletes[o]], places=r.places[o], non_finishers=ids[r.non_finishers[::-1]])
        for r, o in zip(history, orders, strict=True)
    ]
    for real, other, order in zip(replay(fresh(), history), replay(fresh(), shuffled), orders, strict=True):
        for ours, theirs in zip(real, other, strict=True):
            np.testing.assert_allclose(ours[np.ix_(*[order] * ours.ndim)], theirs, rtol=1e-9, atol=1e-12)


@pytest.mark.parametrize("cut", [0, 1, 12, 17, 25])
def test_resumes_bit_for_bit(cut):
    history, first, second, file = races(seasons=(2010, 2011, 2020)), fresh(), fresh(), io.BytesIO()
    for run in history[:cut]:
        first.learn(run)
    np.savez(file, **first.dump())
    file.seek(0)
    second.load(dict(np.load(file)))
    np.testing.assert_equal(replay(second, history[cut:]), replay(fresh(), history)[cut:])


@pytest.mark.parametrize(("athletes", "places"), [([], []), ([3], [1]), ([99], [7]), ([1, 2], [4, 4])])
@pytest.mark.parametrize("discipline", ["pursuit", "relay"])
def test_a_race_in_which_nobody_beat_anybody_teaches_nothing(athletes, places, discipline):
    model, run = trained(), race(athletes, places, 40, discipline, non_finishers=[5])
    before = model.dump()
    assert model.predict(run).win.sum() == pytest.approx(min(len(athletes), 1))
    assert len(outcomes(model.starters(run)).win) == len(athletes)
    model.learn(run)
    np.testing.assert_equal(model.dump(), before)


@pytest.mark.parametrize("sport", SPORTS)
def test_every_discipline_rewards_the_winner(sport):
    for discipline in SPORTS[sport].disciplines:
        for technique in ("", "C"):
            model, run = fresh(sport), race([7, 8], discipline=discipline, technique=technique)
            assert model.predict(run).rating == pytest.approx(1300, abs=100)
            model.learn(run)
            assert 0.5 < model.predict(run).beats[0, 1] < 0.9


def test_an_unknown_athlete_trails_the_best_by_more_than_the_worst():
    model = trained()
    best, worst = (model.predict(race([known, 99], [], day=40)).beats[0, 1] for known in (1, 24))
    assert best > 0.85
    assert best > worst + 0.2


def test_specialists_are_told_apart():
    model = fresh("alpine")
    for day in range(0, 60, 6):
        model.learn(race([1, 2, 3], day=day, discipline="downhill"))
        model.learn(race([3, 2, 1], day=day + 3, discipline="slalom"))
    for discipline, favourite in {"downhill": 0, "super-g": 0, "giant-slalom": 2, "slalom": 2}.items():
        assert model.predict(race([1, 2, 3], [], 70, discipline)).win.argmax() == favourite


def test_a_sprint_win_is_a_head_start_in_the_next_pursuit_only():
    def edge(day, head_start):
        model = fresh(head_start=head_start)
        model.learn(race([1, 2, 3]))
        return model.predict(race([1, 3], [], day, "pursuit")).beats[0, 1]

    assert edge(1, head_start=1) > edge(1, head_start=0)
    assert edge(7, head_start=1) == edge(7, head_start=0)


def test_team_mates_move_together_and_less_than_alone():
    relay, alone = fresh(), fresh()
    relay.learn(race([1, 2, 3, 4], [1, 1, 2, 2], discipline="relay"))
    alone.learn(race([1, 2, 3, 4], [1, 1, 2, 2]))
    team, own = (model.predict(race([1, 2, 3, 4], [], 9)).rating for model in (relay, alone))
    assert team[0] == team[1]
    assert 0 < team[0] - team[2] < own[0] - own[2]


def test_those_who_often_fail_are_less_likely_to_finish():
    model = fresh()
    model.learn(race([1, 2, 3, 4]))
    for day in range(30):
        model.learn(race([1, 2, 3], day=day, non_finishers=[4]))
    steady, erratic, unknown = model.starters(race([1, 4, 99], [], 31)).finishes
    assert erratic < unknown < steady
    assert model.starters(race([99], [], 31)).finishes == pytest.approx(0.75, abs=0.02)


def test_relay_teams_finish_as_often_as_they_have():
    model = fresh()
    for day in range(50):
        model.learn(race(range(1, 7), [1, 1, 2, 2, 3, 3], day, "relay", non_finishers=[7, 8]))
    starters = model.starters(race([11, 12, 13, 14], [], 60, "relay"))
    assert outcomes(starters, np.array([0, 0, 1, 1])).podium == pytest.approx(0.75, abs=0.01)
    assert model.starters(race([11], [], 60)).finishes > 0.97


def test_outcomes_agree_with_the_prediction_when_everyone_finishes():
    model, run = trained(), race([*EVERYONE, 99], [], day=40)
    starters = replace(model.starters(run), finishes=np.ones(25))
    assert outcomes(starters).win == pytest.approx(model.predict(run).win, abs=1e-4)


def test_the_long_retired_are_forgotten():
    model = trained()
    model.learn(race([1, 50], day=3650, season=2030))
    assert sorted(model.dump()["athletes"]) == [1, 50]
