"""Fits the forecast and shot models to this site's data."""

import dataclasses
import datetime as dt
from collections.abc import Callable
from pathlib import Path
from typing import TYPE_CHECKING

from ratings.engine.sports import FORECAST, GENDERS, NHL, SPORTS
from ratings.models import Fit
from ratings.models.storage import consistent, locked
from ratings.selectors import events
from ratings.selectors.parameters import forecast_parameters
from ratings.selectors.rows import Invalid
from ratings.services import stale

if TYPE_CHECKING:
    from ratings.engine.forecast import fitting
    from ratings.engine.shots import ShotFit


def fit_forecast(sport: str, through: int, progress: Callable[[], object], *, store: bool) -> "fitting.Fit":
    """Only the seasons after `through` use the result."""
    from ratings.engine.forecast import fitting

    with consistent():
        start, members = forecast_parameters(sport)(through), events.members()
        games = events.results(season__lte=through) if sport == NHL else []
        pools = [
            events.races(events.pool_races(sport, gender, FORECAST).filter(season__lte=through))
            for gender in GENDERS
            if sport != NHL
        ]
    if not games and not any(pools):
        raise Invalid("There are no results up to that season.")
    try:
        fitted = (
            fitting.fit_games(games, members, through, start, progress)
            if games
            else fitting.fit_races(SPORTS[sport], pools, through, start, progress)
        )
    except ValueError as error:
        raise Invalid(str(error)) from error
    if store:
        with locked():
            Fit.objects.update_or_create(
                subject=sport, through=through, defaults={"values": dataclasses.asdict(fitted.parameters)}
            )
            stale.mark_sport(sport, dt.date(through + 1, 7, 1), only=FORECAST)
    return fitted


def fit_shot_model(path: Path, *, store: bool) -> "ShotFit":
    """Games that are synced from now on use the result."""
    from ratings.sources.shots import fit_shots

    fitted = fit_shots(path)
    if store:
        Fit.objects.update_or_create(subject=Fit.SHOTS, through=0, defaults={"values": fitted.model.weights})
    return fitted
