"""The models' record."""

import datetime as dt
from dataclasses import dataclass
from typing import Any

from ratings.api.endpoints import Listing, listing
from ratings.engine.sports import NHL
from ratings.selectors import accuracy
from ratings.views import queries as q

TAG = "accuracy"


@dataclass(frozen=True)
class Calibration:
    kind: str
    model: str
    low: float  # the band runs from here to 0.05 higher
    count: int
    predicted: float
    observed: float


def _scope() -> dict[str, Any]:
    return {
        "sport": q.sport(),
        "start": q.season(),
        "end": q.season(),
        "kind": q.choice(("live", "backtest", "yardstick")),
        "model": q.text("Only this model's rows."),
    }


def _rows(
    sport: str, start: int | None, end: int | None, kind: str | None, model: str
) -> list[accuracy.AccuracyRow]:
    seasons = range(start or 0, (end or dt.MAXYEAR) + 1)
    rows = accuracy.live_record(sport, seasons) if kind in (None, "live") else []
    rows += accuracy.backtests(sport, seasons) if kind in (None, "backtest") else []
    rows += accuracy.yardsticks(seasons) if kind in (None, "yardstick") and sport == NHL else []
    return [row for row in rows if model in ("", row.model)]


@listing(TAG, accuracy.AccuracyRow, **_scope())
def scores(**scope: Any) -> Listing:
    """Each model over all the seasons, then in each. `kind` is `live` for predictions frozen before play,
    `backtest` for a replay, or the name of the yardstick whose games were scored."""
    return Listing(_rows(**scope), scope["sport"])


@listing(TAG, Calibration, **_scope())
def calibration(**scope: Any) -> Listing:
    """How often each band of predictions came true."""
    overall = (row for row in _rows(**scope) if row.season == accuracy.ALL)
    return Listing(
        [Calibration(row.kind, row.model, **vars(band)) for row in overall for band in row.calibration],
        scope["sport"],
    )


@listing(TAG, accuracy.SweepCell, {"seasons": str})
def sweep() -> Listing:
    """The log loss of `simple` Elo for other values of K and home ice."""
    seasons, cells = accuracy.sweep()
    return Listing(cells, NHL, {"seasons": seasons})


@listing(
    TAG,
    accuracy.FrozenChance,
    season=q.season(),
    game=q.number("A game's id."),
    model=q.choice(q.models_of(NHL)),
)
def frozen_predictions(**where: Any) -> Listing:
    """Every game prediction as published, with its time and parameters. The `latest` are scored."""
    return Listing(accuracy.frozen_chances(**where), NHL)
