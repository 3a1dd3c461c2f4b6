import datetime as dt
import math

import pytest

from ratings.engine.events import Game
from ratings.engine.game_elo import GameElo
from ratings.engine.parameters import GameParameters, RaceParameters, changed
from ratings.engine.systems import chance


def model(variant="simple", home=1505, away=1505):
    elo = GameElo(variant, GameParameters())
    elo.start_season(2020, {1: False, 2: False})
    elo.ratings |= {1: home, 2: away}
    return elo


def game(home_goals, away_goals, decision="REG", **more):
    return Game(
        1,
        dt.date(2021, 2, 1),
        2020,
        1,
        2,
        home_goals=home_goals,
        away_goals=away_goals,
        decision=decision,
        **more,
    )


def test_chances_from_gaps():
    assert [round(chance(gap), 3) for gap in (100, 200, 50)] == [0.640, 0.760, 0.571]


@pytest.mark.parametrize(
    ("played", "change"), [(game(3, 2, "SO"), 5.142), (game(2, 2), -0.858), (game(0, 9, neutral=True), -6)]
)
def test_simple(played, change):
    elo = model()
    elo.learn(played)
    assert [elo.rating(1) - 1505, 1505 - elo.rating(2)] == pytest.approx([change] * 2, abs=1e-3)


def test_margin_of_victory_damps_the_favourite():
    assert model("mov", 1600, 1500).learn(game(4, 1)).k == pytest.approx(
        12 * (0.6686 * math.log(3) + 0.8048) * 2.05 / 2.2
    )
    assert model("mov", 1600, 1500).learn(game(1, 2)).k == pytest.approx(12 * 0.8048 * 2.05 / 1.9)
    assert model("mov").learn(game(1, 1)).k == pytest.approx(12 * 0.8048)


def test_expected_goals_replace_the_result_where_there_are_any():
    assert model("xg").learn(game(0, 1, home_xg=3.0, away_xg=2.0)).actual == pytest.approx(0.81757, abs=1e-5)
    assert model("xg").learn(game(0, 1)).actual == 0


def test_between_seasons():
    elo = model(home=1600, away=1400)
    elo.start_season(2021, {1: False, 2: False, 3: True})
    assert [elo.rating(team) for team in (1, 2, 3)] == pytest.approx([1571.5, 1431.5, 1490])
    elo.start_season(2023, {1: False})
    assert elo.rating(1) == pytest.approx(1505 + 66.5 * 0.49)


@pytest.mark.parametrize(
    "values",
    [{"k": "nan"}, {"k": "-1"}, {"k": "six"}, {"kay": "6"}, {"runs": "1.5"}, {"shootout_share": "0.5"}],
)
def test_bad_parameters_are_refused_by_name(values):
    with pytest.raises(ValueError, match=next(iter(values))):
        changed(GameParameters(), values)


def test_parameters_are_read_from_text():
    assert changed(RaceParameters(), {"discount_inactive": " False", "k_max": "4"}) == RaceParameters(
        discount_inactive=False, k_max=4
    )
