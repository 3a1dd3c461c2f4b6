"""Keeps the slower parts of the accuracy page ready: the parameter sweep and the yardsticks' scores."""

import dataclasses
from typing import Any

import numpy as np

from ratings.engine.events import by_season
from ratings.engine.game_elo import GameElo
from ratings.engine.scoring import Scorecard
from ratings.engine.sports import NHL
from ratings.models import Pool, Sweep, Yardstick
from ratings.models.storage import fetch, locked
from ratings.selectors import clock, events, snapshots, tables
from ratings.selectors.backtest import game_chances
from ratings.selectors.parameters import elo_parameters, models_of
from ratings.services.publish import publish
from ratings.sources.league import nhl_season

KS = (4, 5, 6, 7, 8, 10, 12, 16)
HOME_ICES = (0, 20, 30, 40, 50, 70)
SWEEP_SEASONS, WARM_UP = 16, 5


def evaluate() -> None:
    with locked(shared=True):
        # Holding the pool keeps a recompute, and a second caller, out until this is done.
        if Pool.objects.filter(sport=NHL, list="simple", stale_from=None).select_for_update().first():
            unscored = list(Yardstick.objects.filter(score__isnull=True))
            for yardstick in unscored:
                _score(yardstick)
            if _sweep() or unscored:
                publish()


def _sweep() -> bool:
    """The running season is left out, so that a night's games do not redo the sweep."""
    finished = tables.of_pool(NHL, "", "simple").filter(season__lt=nhl_season(clock.league_today()))
    seasons = list(finished.values_list("season", flat=True))
    scored = seasons[-SWEEP_SEASONS:]
    if not scored or Sweep.objects.filter(first_season=scored[0], last_season=scored[-1]).exists():
        return False
    games = events.results(season__gte=scored[0] - WARM_UP, season__lte=scored[-1])
    # The model is plain arithmetic, so arrays of parameters replay the whole grid at once.
    ks: Any
    ks, ices = (grid.ravel() for grid in np.meshgrid(KS, HOME_ICES, indexing="ij"))
    model = GameElo("simple", dataclasses.replace(elo_parameters(NHL), k=ks, home_ice=ices))
    chances = np.array(game_chances(model, games, range(scored[0], scored[-1] + 1)))
    results = np.array([game.result for game in games if game.season >= scored[0]])
    cells = []
    for k, ice, column in zip(ks.tolist(), ices.tolist(), chances.T, strict=True):
        card = Scorecard()
        card.add_games(column, results)
        cells.append([k, ice, card.sums[1] / card.sums[0]])
    Sweep.objects.all().delete()
    Sweep.objects.create(first_season=scored[0], last_season=scored[-1], cells=cells)
    return True


def _score(yardstick: Yardstick) -> None:
    theirs = {int(game): chance for game, chance in yardstick.chances.items()}
    covered = by_season(game for game in events.results(date__lte=yardstick.last_date) if game.id in theirs)
    score = []
    for model in ("", *models_of(NHL)):
        rated = snapshots.matching(NHL, "", model, season__in=covered).values_list(
            "event", "competitor", "expected"
        )
        ours = {(event, team): chance for event, team, chance in fetch(rated)} if model and covered else {}
        dumps = {}
        for season, games in covered.items():
            card = Scorecard()
            chances = [ours[game.id, game.home] if model else theirs[game.id] for game in games]
            card.add_games(np.array(chances), np.array([game.result for game in games]))
            dumps[season] = card.dump()
        score.append([model, dumps])
    yardstick.score = score
    yardstick.save(update_fields=["score"])
