"""Replays results through a model, predicting each event before learning from it. Stores nothing."""

import datetime as dt
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass

import numpy as np

from ratings.engine import replay
from ratings.engine.events import Game, by_season
from ratings.engine.forecast.races import RaceForecast
from ratings.engine.parameters import changed, fields
from ratings.engine.race_elo import RaceElo, rated_results, season_ks
from ratings.engine.scoring import Scorecard
from ratings.engine.sports import FORECAST, GENDERS, SPORTS
from ratings.engine.systems import GameModel, RaceModel
from ratings.models import Athlete, Race
from ratings.selectors import clock, events, systems, teams
from ratings.selectors.parameters import elo_parameters, forecast_defaults, forecast_parameters
from ratings.selectors.rows import Invalid

Overrides = Mapping[str, str]
EVERY_SEASON = range(dt.MAXYEAR)
GAME_COLUMNS = ("date", "home", "away", "p_home")
RACE_COLUMNS = ("race_id", "athlete_id", "rating", "p_win")


@dataclass
class Backtest:
    model: str
    card: Scorecard
    predictions: Iterator[tuple]  # built only if someone reads them


def split_overrides(sport: str, models: Sequence[str], overrides: Overrides) -> dict[str, Overrides]:
    """Gives each model the values that it has a parameter for, and refuses any that none has."""
    in_force = {
        name: forecast_defaults(sport) if name == FORECAST else elo_parameters(sport) for name in models
    }
    known = {field: None for parameters in in_force.values() for field in fields(parameters)}
    for unknown in overrides.keys() - known:
        raise Invalid(f"There is no parameter '{unknown}'. Choose from {', '.join(known)}.")
    split = {
        name: {key: overrides[key] for key in overrides.keys() & fields(in_force[name])} for name in models
    }
    try:
        for name in models:
            changed(in_force[name], split[name])
    except ValueError as error:
        raise Invalid(str(error)) from error
    return dict(split)


def game_chances(model: GameModel, games: Sequence[Game], seasons: range) -> list[float]:
    """The home win chance of each of the `games` in `seasons`."""
    members, chances = events.members(), []
    for season, played in by_season(games).items():
        model.start_season(season, members[season])
        expected = [model.learn(game).expected for game in played]
        chances += expected if season in seasons else []
    return chances


def backtest_games(overrides: Mapping[str, Overrides], seasons: range) -> Iterator[Backtest]:
    games = events.results(season__lt=seasons.stop)
    scored = [game for game in games if game.season in seasons]
    for name, values in overrides.items():
        chances, card = game_chances(systems.new_game_model(name, values), games, seasons), Scorecard()
        card.add_games(np.array(chances), np.array([game.result for game in scored]))
        yield Backtest(name, card, _game_predictions(scored, chances))


def _game_predictions(games: Sequence[Game], chances: Sequence[float]) -> Iterator[tuple]:
    clubs = teams.clubs_in(game.season for game in games)
    for game, chance in zip(games, chances, strict=True):
        yield game.date, clubs[game.season, game.home].code, clubs[game.season, game.away].code, chance


def backtest_races(
    sport: str, list_name: str, overrides: Mapping[str, Overrides], seasons: range
) -> Iterator[Backtest]:
    """The forecast learns from every race, and is scored on those of the list."""
    table = SPORTS[sport]
    pools = [events.races(events.pool_races(sport, gender, FORECAST)) for gender in GENDERS]
    for name, values in overrides.items():
        card, views = Scorecard(), []
        for races in pools:
            in_list = {
                race.id for race in races if list_name in table.lists_for(race.discipline, race.technique)
            }
            if name != FORECAST:
                races = [race for race in races if race.id in in_list]
            model = _race_model(sport, name, values, races)
            for race in (race for race in races if race.season < seasons.stop):
                if (
                    race.season in seasons
                    and race.id in in_list
                    and (view := replay.score_race(model, table, race, card))
                ):
                    views.append((race.id, race.athletes, view.rating, view.win))
                model.learn(race)
        yield Backtest(name, card, _race_predictions(sport, views))


def _race_model(sport: str, name: str, values: Overrides, races: Sequence) -> RaceModel:
    if name == FORECAST:
        return RaceForecast(SPORTS[sport], forecast_parameters(sport, values))
    parameters = changed(elo_parameters(sport), values)
    ks = season_ks(rated_results(races), clock.running_season(), parameters)
    return RaceElo(SPORTS[sport], parameters, ks, systems.athlete_ids_end())


def _race_predictions(sport: str, views: Sequence[tuple]) -> Iterator[tuple]:
    race_ids = dict(Race.objects.filter(sport=sport).values_list("pk", "source_id"))
    athlete_ids = dict(Athlete.objects.filter(sport=sport).values_list("pk", "source_id"))
    for race, *columns in views:
        for athlete, rating, win in zip(*(column.tolist() for column in columns), strict=True):
            yield race_ids[race] or race, athlete_ids[athlete], rating, win
