"""The parameters in force, and which models each sport has."""

import dataclasses
import json
from collections.abc import Callable, Mapping
from functools import cache
from importlib.resources import files
from typing import TYPE_CHECKING, Any

from ratings.engine.forecast.games import GameForecastParameters
from ratings.engine.forecast.races import RaceForecastParameters
from ratings.engine.game_elo import VARIANTS
from ratings.engine.parameters import changed, defaults
from ratings.engine.sports import FORECAST, NHL, SPORT_NAMES, SPORTS
from ratings.models import Fit, Parameter, SportSetting
from ratings.selectors.moment import asked_once
from ratings.selectors.rows import Invalid

if TYPE_CHECKING:
    from ratings.engine.shots import ShotModel


def models_of(sport: str) -> tuple[str, ...]:
    """The first is the default."""
    return (*VARIANTS, FORECAST) if sport == NHL else ("elo", FORECAST)


def lists_of(sport: str) -> tuple[str, ...]:
    """The first is the default."""
    if sport not in SPORT_NAMES:
        raise Invalid(f"There is no sport '{sport}'. Choose from {', '.join(SPORT_NAMES)}.")
    return models_of(NHL) if sport == NHL else SPORTS[sport].lists


def chosen_list(sport: str, name: str | None) -> str:
    lists = lists_of(sport)
    if name and name not in lists:
        raise Invalid(f"{SPORT_NAMES[sport]} has no list '{name}'. Choose from {', '.join(lists)}.")
    return name or lists[0]


@asked_once
def chosen_model(sport: str, name: str | None) -> str:
    """The one asked for, or else the one that the editors lead with."""
    models = models_of(sport)
    if name and name not in models:
        raise Invalid(f"{SPORT_NAMES[sport]} has no model '{name}'. Choose from {', '.join(models)}.")
    return name or SportSetting.objects.get(sport=sport).lead_model


@asked_once
def elo_parameters(sport: str) -> Any:
    """GameParameters for the NHL, and RaceParameters for the rest."""
    return changed(defaults(sport), dict(Parameter.objects.filter(sport=sport).values_list("name", "value")))


def forecast_defaults(sport: str) -> Any:
    return GameForecastParameters() if sport == NHL else RaceForecastParameters()


def forecast_parameters(sport: str, overrides: Mapping[str, str] | None = None) -> Callable[[int], Any]:
    """Each season gets the latest fit that saw only earlier seasons."""
    fits = _fits(sport)

    @cache
    def in_force(season: int) -> Any:
        through = max((through for through in fits if through < season), default=0)
        return changed(
            dataclasses.replace(forecast_defaults(sport), **fits.get(through, {})), overrides or {}
        )

    return in_force


def values_in_force(sport: str, model: str, season: int) -> dict[str, float]:
    """What is stored beside a frozen prediction."""
    return dataclasses.asdict(
        forecast_parameters(sport)(season) if model == FORECAST else elo_parameters(sport)
    )


def shot_model() -> "ShotModel | None":
    """This site's own fit, if it has one."""
    from ratings.engine.shots import ShotModel

    fit = Fit.objects.filter(subject=Fit.SHOTS).order_by("made_at").last()
    return ShotModel(fit.values) if fit else None


@asked_once
def _fits(sport: str) -> dict[int, dict[str, float]]:
    """By the last season that each saw. The site's own replace the built-in ones."""
    built_in = {int(through): values for through, values in _built_in_fits().get(sport, {}).items()}
    return built_in | dict(Fit.objects.filter(subject=sport).values_list("through", "values"))


@cache
def _built_in_fits() -> dict[str, dict[str, dict[str, float]]]:
    return json.loads((files("ratings") / "data" / "forecast_fits.json").read_text())
