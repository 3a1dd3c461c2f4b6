"""Rating systems, fresh or as they stood on a date."""

import datetime as dt
from collections.abc import Mapping

import numpy as np
from django.db.models import Max

from ratings.engine import replay
from ratings.engine.forecast.games import GameForecast
from ratings.engine.forecast.races import RaceForecast
from ratings.engine.game_elo import GameElo
from ratings.engine.parameters import changed
from ratings.engine.race_elo import RaceElo
from ratings.engine.sports import FORECAST, NHL, OVERALL, SPORTS
from ratings.engine.systems import GameModel, RaceModel
from ratings.models import Athlete
from ratings.models.storage import unpack
from ratings.selectors import events, tables
from ratings.selectors.parameters import elo_parameters, forecast_parameters


def new_game_model(name: str, overrides: Mapping[str, str] | None = None) -> GameModel:
    if name == FORECAST:
        return GameForecast(forecast_parameters(NHL, overrides))
    return GameElo(name, changed(elo_parameters(NHL), overrides or {}))


def game_model(name: str, season: int, date: dt.date | None = None) -> GameModel:
    """The model at the end of `date`, made ready for the games of `season`."""
    model = new_game_model(name)
    table = (
        tables.of_pool(NHL, "", name).filter(season__lte=season, first_date__lte=date or dt.date.max).last()
    )
    if table and date and date < table.last_date:
        if earlier := tables.before(table):
            model.load(unpack(earlier.state))
        model.start_season(table.season, events.members(season=table.season)[table.season])
        for game in events.results(season=table.season, date__lte=date):
            model.learn(game)
    elif table:
        model.load(unpack(table.state))
    if not table or table.season < season:
        model.start_season(season, events.members(season=season).get(season, {}))
    return model


def athlete_ids_end(ledger: np.ndarray | None = None) -> int:
    """Past every athlete's id, and past any in a ledger that is older than a merge."""
    last = Athlete.objects.aggregate(last=Max("pk"))["last"] or 0
    return max(last, 0 if ledger is None else int(ledger["id"].max(initial=0))) + 1


def race_model(sport: str, gender: str, name: str) -> RaceModel:
    """The model after the last race. Elo predicts from the overall list."""
    table = tables.of_pool(sport, gender, FORECAST if name == FORECAST else OVERALL).last()
    if name == FORECAST:
        forecast = RaceForecast(SPORTS[sport], forecast_parameters(sport))
        if table:
            forecast.load(unpack(table.state))
        return forecast
    ledger = tables.ledger(table)
    elo = RaceElo(SPORTS[sport], elo_parameters(sport), {}, athlete_ids_end(ledger))
    replay.resume(elo, ledger, table.season if table else 0)
    return elo
