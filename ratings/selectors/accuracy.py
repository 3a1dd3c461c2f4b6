"""How well the models have done: the live record, and the backtests kept apart from it."""

import datetime as dt
from collections import defaultdict
from dataclasses import dataclass

import numpy as np

from ratings.engine.events import season_label
from ratings.engine.scoring import CalibrationBin, Scorecard
from ratings.engine.sports import FORECAST, NHL, OVERALL
from ratings.models import GamePrediction, RacePrediction, SeasonTable, Sweep, Yardstick
from ratings.selectors import clock
from ratings.selectors.backtest import EVERY_SEASON
from ratings.selectors.moment import asked_once
from ratings.selectors.parameters import lists_of, models_of
from ratings.selectors.rows import Rows, columns, for_pages

# By model and season, totals that a Scorecard can add up.
Cards = dict[str, dict[int, list[list[float]]]]
ALL = "all"
HOME_RATE_SEASONS = 10


@dataclass(frozen=True)
class AccuracyRow:
    kind: str  # live, backtest, or the name of the yardstick whose games these are
    model: str
    season: str  # or all
    events: int
    log_loss: float
    brier: float
    accuracy: float
    winner_log_loss: float | None
    calibration: list[CalibrationBin] = for_pages()


@dataclass(frozen=True)
class SweepCell:
    k: float
    home_ice: float
    log_loss: float


@dataclass(frozen=True)
class FrozenChance:
    game: int | None
    event: str
    model: str
    made_at: dt.datetime
    p_home: float
    latest: bool
    parameters: dict[str, float]


def scored(kind: str, model: str, season: str, card: Scorecard) -> list[AccuracyRow]:
    """One row, or none if nothing was scored."""
    score, calibration = card.score(), card.calibration() if season == ALL else []
    return [AccuracyRow(kind, model, season, **vars(score), calibration=calibration)] if score else []


def scored_seasons(sport: str) -> list[int]:
    stored = SeasonTable.objects.filter(pool__sport=sport, pool__list=lists_of(sport)[0])
    return sorted(set(stored.values_list("season", flat=True)))


@asked_once
def backtests(sport: str, seasons: range = EVERY_SEASON) -> list[AccuracyRow]:
    """Each model over all of `seasons` and then season by season, with simple baselines."""
    lists_of(sport)
    names = {name: name for name in models_of(NHL)} if sport == NHL else {OVERALL: "elo", FORECAST: FORECAST}
    cards: Cards = {model: defaultdict(list) for model in names.values()}
    stored = SeasonTable.objects.filter(pool__sport=sport, pool__list__in=names).order_by("season")
    stored = stored.filter(season__gte=seasons.start - HOME_RATE_SEASONS, season__lt=seasons.stop)
    for name, season, score in stored.values_list("pool__list", "season", "score"):
        cards[names[name]][season].append(score or [])
    return _rows("backtest", cards | _baselines(sport, cards[models_of(sport)[0]]), seasons)


def live_record(sport: str, seasons: range = EVERY_SEASON) -> list[AccuracyRow]:
    """Only predictions that were frozen before play."""
    cards: Cards = {model: defaultdict(list) for model in models_of(sport)}
    if sport != NHL:
        races = RacePrediction.objects.filter(race__sport=sport, latest=True, score__isnull=False)
        for model, season, score in races.values_list("model", "race__season", "score"):
            cards[model][season].append(score or [])
        return _rows("live", cards, seasons)
    found = defaultdict(list)
    frozen = GamePrediction.objects.filter(latest=True)
    names = ("model", "made_at", "p_home", "game__season", "game__date", "game__start")
    for model, made_at, chance, season, date, start, home, away in frozen.values_list(
        *names, "game__home_goals", "game__away_goals"
    ):
        # A correction may have moved the game to before its prediction.
        if home is not None and made_at < clock.game_deadline(date, start):
            found[model, season].append((chance, home > away))
    for (model, season), pairs in found.items():
        card = Scorecard()
        card.add_games(*np.array(pairs, float).T)
        cards[model][season].append(card.dump())
    return _rows("live", cards, seasons)


def frozen_chances(season: int | None, game: int | None, model: str | None) -> Rows[FrozenChance]:
    where = {"game__season": season, "game": game, "model": model}
    frozen = GamePrediction.objects.filter(
        **{name: value for name, value in where.items() if value}
    ).order_by("pk")
    return Rows(
        frozen.values_list(*columns(FrozenChance)), lambda chosen: [FrozenChance(*row) for row in chosen]
    )


def yardsticks(seasons: range = EVERY_SEASON) -> list[AccuracyRow]:
    """Each yardstick, and our models on just the games that it covers."""
    rows = []
    for name, score in (
        Yardstick.objects.filter(score__isnull=False).order_by("name").values_list("name", "score")
    ):
        cards: Cards = {
            model or name: {int(season): [dump] for season, dump in dumps.items()}
            for model, dumps in score or ()
        }
        rows += _rows(name, cards, seasons)
    return rows


@asked_once
def sweep() -> tuple[str, list[SweepCell]]:
    """The seasons swept, and the grid."""
    found = Sweep.objects.first()
    if not found:
        return "", []
    span = f"{season_label(found.first_season)} to {season_label(found.last_season)}"
    return span, [SweepCell(*cell) for cell in found.cells]


def _rows(kind: str, cards: Cards, seasons: range) -> list[AccuracyRow]:
    overall, each = [], []
    for model, by_season in cards.items():
        chosen = {
            season: Scorecard(*dumps) for season, dumps in sorted(by_season.items()) if season in seasons
        }
        overall += scored(kind, model, ALL, Scorecard(*(card.dump() for card in chosen.values())))
        each += [
            row for season, card in chosen.items() for row in scored(kind, model, season_label(season), card)
        ]
    return overall + each


def _baselines(sport: str, played: dict[int, list[list[float]]]) -> Cards:
    """A coin flip, and for games the home win rate of the last ten seasons."""
    coin, home, history = {}, {}, [(2.0, 1.0)]
    for season, dumps in played.items():
        card = Scorecard(*dumps)
        events, wins = card.sums[0], card.bins[2].sum()
        if not events:
            continue
        coin[season] = [Scorecard.constant(0.5, events, events / 2).dump()]
        seen, won = np.sum(history[-HOME_RATE_SEASONS:], axis=0)
        home[season] = [Scorecard.constant((won + 1) / (seen + 2), events, wins).dump()]
        history.append((events, wins))
    return {"home win rate": home, "coin flip": coin} if sport == NHL else {"coin flip": coin}
