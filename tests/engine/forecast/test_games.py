import io
import math

import numpy as np
import pytest

from ratings.engine.forecast.games import GameForecast, GameForecastParameters
from tests.engine.forecast.invented import TEAMS, TRUE_GOALS, game, games

P = GameForecastParameters()


def fresh(teams=TEAMS, **values):
    model = GameForecast(lambda season: GameForecastParameters(**values))
    model.start_season(2020, teams)
    return model


def replay(model, history, season=None):
    chances = []
    for played in history:
        if played.season != season:
            season = played.season
            model.start_season(season, TEAMS)
        chances.append(model.learn(played).expected)
    return chances


def trained():
    model = GameForecast(lambda season: P)
    replay(model, games())
    return model


def plain_chances(history):
    """The textbook filter, with the score and xG as one observation of two correlated numbers."""
    size = 3 + 3 * len(TEAMS)
    mean = np.array([P.home_ice] + [0.0] * (size - 1))
    cov = np.diag([0.01, 0, 0.01] + [0.45**2, P.form_spread**2, P.finishing_spread**2] * len(TEAMS))
    for number, now in enumerate(history):
        before = history[max(number - 1, 0)]
        days = (now.date - before.date).days
        if now.season == before.season:
            keep, home = [1, math.exp(-days / 30), 1], 0
            added = [days * P.daily_drift**2, P.form_spread**2 * (1 - keep[1] ** 2), 0]
        else:
            keep, home = [P.carry_over, 0, P.finishing_carry_over], P.home_ice_drift**2
            added = [P.summer_spread**2, P.form_spread**2, P.finishing_spread**2 * (1 - keep[2] ** 2)]
        move = np.diag([1, 1, 1] + keep * len(TEAMS))
        mean, cov = move @ mean, move @ cov @ move.T + np.diag([home, 0, home] + added * len(TEAMS))

        row, rest = np.zeros(size), 0
        row[:3] = 1
        for team, sign in ((now.home, 1), (now.away, -1)):
            row[3 * team : 3 * team + 3] = sign
            ago = [(now.date - g.date).days for g in history[:number] if team in (g.home, g.away)]
            rest -= sign * (P.back_to_back * (1 in ago) + P.busy_week * sum(gap <= 6 for gap in ago))
        yield 1 / (1 + math.exp(-P.sharpness * (row @ mean + rest)))

        margin = now.home_goals - now.away_goals
        worth = [0, P.one_goal_win, P.two_goal_win] + [3 + n * P.extra_goal for n in range(4)]
        worth = {"REG": worth[min(abs(margin), 6)], "OT": P.overtime_win, "SO": P.shootout_win}[now.decision]
        rows, seen, noise = np.array([row]), [math.copysign(worth, margin)], [[2.25**2]]
        if now.home_xg is not None:
            rows = np.array([row, row * ([1, 1, 0] * (size // 3))])
            seen.append(P.xg_scale * (now.home_xg - now.away_xg))
            shared = P.xg_shared_luck * 2.25 * P.xg_noise
            noise = [[2.25**2, shared], [shared, P.xg_noise**2]]
        gain = cov @ rows.T @ np.linalg.inv(rows @ cov @ rows.T + noise)
        mean, cov = mean + gain @ (seen - rows @ mean - rest), cov - gain @ rows @ cov


def test_agrees_with_the_textbook_filter():
    history = games(days=25)
    assert replay(GameForecast(lambda season: P), history) == pytest.approx(list(plain_chances(history)))


def test_finds_the_true_strengths():
    ratings = list(map(trained().rating, TEAMS))
    assert np.corrcoef(ratings, list(TRUE_GOALS.values()))[0, 1] > 0.9
    assert np.mean(ratings) == pytest.approx(1505)


def test_a_prediction_ignores_its_own_result_and_later_ones():
    history = games()
    flipped = [g._replace(home_goals=g.away_goals, away_goals=g.home_goals, home_xg=None) for g in history]
    real, changed = (replay(GameForecast(lambda s: P), h) for h in (history, history[:200] + flipped[200:]))
    assert real[:201] == changed[:201]
    assert real[201:] != changed[201:]


@pytest.mark.parametrize("cut", [0, 1, 120, 175])
def test_resumes_bit_for_bit(cut):
    def parameters(season):
        return GameForecastParameters(sharpness=season - 2017.5)

    history, first, second, file = games(), GameForecast(parameters), GameForecast(parameters), io.BytesIO()
    replay(first, history[:cut])
    np.savez(file, **first.dump())
    file.seek(0)
    second.load(dict(np.load(file)))
    season = history[cut - 1].season if cut else None
    assert replay(second, history[cut:], season) == replay(GameForecast(parameters), history)[cut:]


def test_looking_ahead_changes_nothing_and_matches_the_next_prediction():
    model, fixtures = trained(), [game(0, 1, 2), game(1, 2, 99), game(40, 3, 1)]
    before = model.dump()
    chances = model.chances([fixture.unplayed() for fixture in fixtures])
    model.outlook([*TEAMS, 99], fixtures)
    np.testing.assert_equal(model.dump(), before)
    assert model.learn(fixtures[0]).expected == chances[0]


def test_fixtures_tire_teams():
    model = fresh(home_ice=0.2, back_to_back=0.3, busy_week=0.1, sharpness=1)
    fixtures = [game(0, 1, 2), game(1, 3, 2), game(3, 1, 4), game(20, 1, 2, neutral=True)]
    margins = np.array([0.2, 0.2 + 0.3 + 0.1, 0.2 - 0.1, 0])
    assert model.chances(fixtures) == pytest.approx(1 / (1 + np.exp(-margins)))


def test_the_outlook_gives_the_same_chances():
    model, teams = trained(), [5, 2, 8, 1]
    fixtures = [game(0, 5, 2), game(1, 2, 8), game(90, 1, 5, neutral=True)]
    outlook = model.outlook(teams, fixtures)
    logits = outlook.strength[[0, 1, 3]] - outlook.strength[[1, 2, 0]] + outlook.edges
    assert 1 / (1 + np.exp(-logits)) == pytest.approx(model.chances(fixtures))
    assert (outlook.spread > 0).all()
    assert model.outlook(teams, []).edges.shape == (0,)


def test_a_summer_pulls_teams_together_and_adds_doubt_and_a_lost_season_counts_twice():
    outlooks = []
    for season in (2020, 2021, 2022):
        model = trained()
        model.start_season(season, TEAMS)
        outlooks.append(model.outlook(list(TEAMS), []))
    assert outlooks[0].strength.std() > outlooks[1].strength.std() > outlooks[2].strength.std()
    assert outlooks[0].spread.mean() < outlooks[1].spread.mean() < outlooks[2].spread.mean()


def test_a_new_franchise_starts_below_average():
    model = fresh({1: False, 2: True}, expansion_gap=0.5, sharpness=math.log(10) / 2)
    assert [model.rating(team) for team in (1, 2, 99)] == pytest.approx([1505, 1405, 1505])


@pytest.mark.parametrize("decision", ["REG", "OT"])
def test_a_tie_between_equals_moves_nothing(decision):
    model = fresh()
    assert model.learn(game(0, 1, 2, 2, 2, neutral=True, decision=decision))[:2] == (0.5, 0.5)
    assert model.rating(1) == model.rating(2) == 1505
