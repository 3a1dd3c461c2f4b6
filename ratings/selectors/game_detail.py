"""What each model made of one game."""

import datetime as dt
from dataclasses import dataclass

from ratings.engine.sports import NHL
from ratings.models import Game, GamePrediction, Pool, Snapshot
from ratings.selectors import games, systems
from ratings.selectors.games import GameRow
from ratings.selectors.parameters import models_of
from ratings.selectors.rows import NotFound


@dataclass(frozen=True)
class ModelView:
    model: str
    p_home: float | None
    home_rating: float | None  # before the game
    away_rating: float | None
    actual: float | None  # what counted as the home side's result
    k: float | None  # with its weight
    home_change: float | None
    away_change: float | None
    frozen_p_home: float | None  # as published before play
    frozen_at: dt.datetime | None


def game(pk: int, model: str | None = None) -> GameRow:
    for row in games.rows(Game.objects.filter(pk=pk), model)[:1]:
        return row
    raise NotFound("There is no such game.")


def model_views(row: GameRow) -> list[ModelView]:
    home, away, season = row.home_club.pk, row.away_club.pk, row.home_club.year
    frozen = {found.model: found for found in GamePrediction.objects.filter(game=row.id, latest=True)}
    pools = dict(Pool.objects.filter(sport=NHL).values_list("list", "pk"))
    rated = Snapshot.objects.filter(pool__in=pools.values(), season=season, date=row.date, event=row.id)
    snapshots = {(snapshot.pool_id, snapshot.competitor): snapshot for snapshot in rated}
    fixtures = games.fixtures_around(season, [row.date]) if row.status in games.TO_PLAY else []
    views = []
    for name in models_of(NHL):
        said = (frozen[name].p_home, frozen[name].made_at) if name in frozen else (None, None)
        own, other = snapshots.get((pools.get(name, 0), home)), snapshots.get((pools.get(name, 0), away))
        if own and other:
            changes = (own.after - own.before, other.after - other.before)
            views.append(
                ModelView(
                    name, own.expected, own.before, other.before, own.actual, own.k or None, *changes, *said
                )
            )
        elif fixtures:
            model = systems.game_model(name, season)
            chance = model.chances(fixtures)[[fixture.id for fixture in fixtures].index(row.id)]
            views.append(
                ModelView(name, chance, model.rating(home), model.rating(away), None, None, None, None, *said)
            )
    return views
