import json
from dataclasses import asdict, fields, replace
from importlib.resources import files

import numpy as np
import pytest

from ratings.engine.forecast.fitting import fit_games, fit_races
from ratings.engine.forecast.games import GameForecastParameters
from ratings.engine.forecast.races import RaceForecast, RaceForecastParameters
from ratings.engine.sports import NHL, SPORT_NAMES, SPORTS
from tests.engine.forecast.invented import TEAMS, games, races

BIATHLON = SPORTS["biathlon"]
MEMBERS = dict.fromkeys(range(2018, 2021), TEAMS)


def pair_loss(parameters, history):
    model, losses = RaceForecast(BIATHLON, lambda season: parameters), []
    for race in history:
        if race.discipline != "relay":
            losses.append(-np.log(model.predict(race).beats[race.places[:, None] < race.places]).mean())
        model.learn(race)
    return np.mean(losses)


def test_fitting_games_finds_a_planted_fatigue():
    history, calls = games(days=150, fatigue=1), []
    fit = fit_games(history, MEMBERS, 2020, GameForecastParameters(), lambda: calls.append(1))
    assert 0.45 < fit.parameters.back_to_back < 1
    assert fit.events == 900
    assert fit.log_loss < np.log(2)
    assert calls


def test_fitting_races_improves_on_unseen_ones():
    start, unseen = RaceForecastParameters(), races(luck=6, seed=2)
    fit = fit_races(BIATHLON, [races(luck=6), []], 2020, start)
    assert pair_loss(fit.parameters, unseen) < pair_loss(start, unseen) - 0.01
    assert fit.parameters.leaning_spread == start.leaning_spread  # biathlon has no such axis


def test_later_seasons_are_not_read():
    history, start = games(days=15), GameForecastParameters()
    assert fit_games(history, MEMBERS, 2019, start) == fit_games(history[:60], MEMBERS, 2019, start)
    pool, start = races(each=3), RaceForecastParameters()
    assert fit_races(BIATHLON, [pool], 2019, start) == fit_races(BIATHLON, [pool[:6]], 2019, start)


def test_a_short_history_stays_near_the_defaults():
    start = GameForecastParameters()
    fit = fit_games(games()[:1], MEMBERS, 2020, replace(start, sharpness=3))
    assert asdict(fit.parameters) == pytest.approx(asdict(start), abs=0.06)


def test_nothing_to_fit_is_refused():
    with pytest.raises(ValueError, match="no results"):
        fit_games(games(), MEMBERS, 2000, GameForecastParameters())
    relays = [race for race in races() if race.discipline == "relay"]
    with pytest.raises(ValueError, match="no results"):
        fit_races(BIATHLON, [relays], 2020, RaceForecastParameters())


@pytest.mark.parametrize("sport", SPORT_NAMES)
def test_defaults_and_shipped_fits_are_complete_and_in_bounds(sport):
    kind = GameForecastParameters if sport == NHL else RaceForecastParameters
    fits = json.loads((files("ratings") / "data/forecast_fits.json").read_text())[sport]
    for values in (asdict(kind()), *fits.values()):
        assert list(values) == [field.name for field in fields(kind)]
        assert all(f.metadata["low"] <= values[f.name] <= f.metadata["high"] for f in fields(kind))


@pytest.mark.parametrize("bound", ["low", "high"])
def test_any_one_race_parameter_at_its_bound_still_gives_chances(bound):
    history = races(each=4)
    for field in fields(RaceForecastParameters):
        assert np.isfinite(pair_loss(RaceForecastParameters(**{field.name: field.metadata[bound]}), history))
