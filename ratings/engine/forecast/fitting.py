"""Fits the forecast parameters by replaying past seasons, predicting each event before learning it."""

from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass
from itertools import groupby
from typing import Generic

import numpy as np

from ratings.engine.events import Floats, Game, Ints, Race
from ratings.engine.forecast.games import BLOWOUT, SCORE_NOISE, GameForecast, GameForecastParameters
from ratings.engine.forecast.optimiser import P, minimise
from ratings.engine.forecast.races import RaceForecast, RaceForecastParameters
from ratings.engine.sports import Sport

HALF_LIFE = 6  # seasons after which an event counts half
# Older events would weigh next to nothing, and each one costs time.
LATEST_GAMES, LATEST_RACES = 20_000, 1_200
# Margins tell more than wins alone, so predicting them as well steadies the fit.
MARGIN_SHARE = 0.7
# At the start of a replay everyone is a newcomer, so this share of the races is learnt but not scored.
WARM_UP = 0.2
# A race's pairs are far from independent: it is worth about this many, beside its one winner.
PAIRS_WORTH, SAMPLED_PAIRS = 25, 500


@dataclass(frozen=True)
class Fit(Generic[P]):
    parameters: P
    log_loss: float  # unweighted, on the very events that were fitted; of pairs, for races
    events: int


def fit_games(
    games: Sequence[Game],
    members: Mapping[int, Mapping[int, bool]],
    through: int,
    start: GameForecastParameters,
    progress: Callable[[], object] = lambda: None,
) -> Fit[GameForecastParameters]:
    """Calls `progress` after each replay. Raises ValueError if there is nothing to fit."""
    past = [game for game in games if game.season <= through and game.decision][-LATEST_GAMES:]
    weights = _recency([game.season for game in past])
    results = np.array([game.result for game in past])
    margins = np.clip([(g.home_goals - g.away_goals) * (g.decision != "SO") for g in past], -BLOWOUT, BLOWOUT)

    def losses(parameters: GameForecastParameters) -> Floats:
        model, chances = GameForecast(lambda _: parameters), []
        for season, played in groupby(past, lambda game: game.season):
            model.start_season(season, members.get(season, {}))
            chances += [model.learn(game).expected for game in played]
        progress()
        clipped = np.clip(chances, 1e-12, 1 - 1e-12)
        logits = np.log(clipped / (1 - clipped))
        goals_per_logit = (weights * logits) @ margins / ((weights * logits) @ logits + 1e-12)
        misses = (margins - goals_per_logit * logits) / SCORE_NOISE
        return np.concatenate([np.logaddexp(0, logits) - results * logits, misses**2 / 2])

    best = minimise(losses, np.concatenate([weights * (1 - MARGIN_SHARE), weights * MARGIN_SHARE]), start)
    return Fit(best, float(losses(best)[: len(past)].mean()), len(past))


def fit_races(
    sport: Sport,
    pools: Sequence[Sequence[Race]],
    through: int,
    start: RaceForecastParameters,
    progress: Callable[[], object] = lambda: None,
) -> Fit[RaceForecastParameters]:
    """Calls `progress` after each replay. Raises ValueError if there is nothing to fit."""
    past = [(pool, race) for pool, races in enumerate(pools) for race in races if race.season <= through]
    past = sorted(past, key=lambda entry: entry[1].season)[-LATEST_RACES:]
    scored = {
        index: race
        for index, (_, race) in enumerate(past)
        if index >= WARM_UP * len(past) and not sport.disciplines[race.discipline].team
        if len(np.unique(race.places)) > 1
    }
    recency = _recency([race.season for race in scored.values()])

    def replay(parameters: RaceForecastParameters, pairs: Mapping[int, Ints]) -> list[Floats]:
        """For each scored race, the losses of its pairs and then the loss of its winner."""
        models, losses = [RaceForecast(sport, lambda _: parameters) for _ in pools], []
        for index, (pool, race) in enumerate(past):
            field = models[pool].field(race)
            if index in scored:
                winner = np.log(field.win()[race.places == race.places.min()] + 1e-300).mean()
                losses.append(-np.append(np.log(field.beats(*pairs[index])), winner))
            models[pool].finish(race, field)
        progress()
        return losses

    every = {index: _pairs(race.places) for index, race in scored.items()}
    rng = np.random.default_rng(0)
    sample = {index: rng.permutation(pairs, axis=1)[:, :SAMPLED_PAIRS] for index, pairs in every.items()}
    shares = [np.append(np.full(len(ahead), PAIRS_WORTH / len(ahead)), 1) for ahead, _ in sample.values()]
    weights = np.concatenate([weight * share for weight, share in zip(recency, shares, strict=True)])
    best = minimise(lambda parameters: np.concatenate(replay(parameters, sample)), weights, start)
    return Fit(best, float(np.mean([losses[:-1].mean() for losses in replay(best, every)])), len(scored))


def _recency(seasons: Sequence[int]) -> Floats:
    if not seasons:
        raise ValueError("There are no results to fit in or before that season.")
    return 0.5 ** ((max(seasons) - np.array(seasons)) / HALF_LIFE)


def _pairs(places: Ints) -> Ints:
    """The indices of the one ahead and the one behind in every untied pair, by place and not by row."""
    order = np.argsort(places, kind="stable")
    return order[np.array(np.nonzero(places[order, None] < places[order]))]
