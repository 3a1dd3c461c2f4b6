"""Runs a model through one season and records what it did."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field

import numpy as np

from ratings.engine import ledger as ledgers
from ratings.engine.events import Game, Race
from ratings.engine.forecast.races import RaceForecast
from ratings.engine.race_elo import RaceElo
from ratings.engine.scoring import Scorecard
from ratings.engine.sports import Sport
from ratings.engine.systems import GameModel, RaceModel, RaceView, State


@dataclass(frozen=True)
class RatedSeason:
    snapshots: np.ndarray
    ledger: np.ndarray  # as the season's last event left it
    leaders: list[tuple[int, int]] = field(default_factory=list)  # (day, athlete) at each change
    card: Scorecard = field(default_factory=Scorecard)
    state: State = field(default_factory=dict)


def rate_games(model: GameModel, teams: Mapping[int, bool], games: Sequence[Game]) -> RatedSeason:
    """The ledger covers this season alone, so that its peaks tell one year's team from another's."""
    season = games[0].season
    model.start_season(season, teams)
    rows = []
    for turn, game in enumerate(games):
        home, away, day = model.rating(game.home), model.rating(game.away), game.date.toordinal()
        expected, actual, k = model.learn(game)
        rows.append((game.home, game.id, day, turn, home, expected, actual, k, model.rating(game.home)))
        rows.append(
            (game.away, game.id, day, turn, away, 1 - expected, 1 - actual, k, model.rating(game.away))
        )
    snapshots = np.array(rows, ledgers.SNAPSHOT)
    ledger = ledgers.applied(ledgers.including(ledgers.empty(), np.array(list(teams))), season, snapshots)
    ledger["rating"] = [model.rating(team) for team in ledger["id"].tolist()]
    card = Scorecard()
    card.add_games(snapshots["expected"][0::2], np.array([game.result for game in games]))
    return RatedSeason(snapshots, ledger, card=card, state=model.dump())


def score_race(model: RaceModel, sport: Sport, race: Race, card: Scorecard) -> RaceView | None:
    """Scores the model's prediction, if this is an individual race. Call before `learn`."""
    if sport.disciplines[race.discipline].team:
        return None
    view = model.predict(race)
    card.add_race(view.beats, view.win, race.places)
    return view


def forecast_races(model: RaceForecast, sport: Sport, races: Sequence[Race]) -> RatedSeason:
    """The forecast keeps no snapshots: only its score, and the state that predictions start from."""
    card = Scorecard()
    for race in races:
        score_race(model, sport, race, card)
        model.learn(race)
    return RatedSeason(np.zeros(0, ledgers.SNAPSHOT), ledgers.empty(), card=card)


def resume(elo: RaceElo, ledger: np.ndarray, season: int) -> None:
    elo.season = season
    elo.rating[ledger["id"]] = ledger["rating"]
    elo.last_season[ledger["id"]] = ledger["last_season"]


def rate_races(elo: RaceElo, ledger: np.ndarray, races: Sequence[Race], scored: bool) -> RatedSeason:
    """Every race must have a finisher. The ledger carries on from earlier seasons."""
    season = races[0].season
    athletes = np.concatenate([race.athletes for race in races])
    contenders = np.union1d(athletes, ledger["id"][ledgers.is_active(ledger["last_season"], season)])
    updates, leader_by_day, card = [], {}, Scorecard()
    for race in races:
        if scored:
            score_race(elo, elo.sport, race, card)
        updates.append(elo.learn(race))
        active = contenders[ledgers.is_active(elo.last_season[contenders], season)]
        leader_by_day[race.date.toordinal()] = int(active[elo.rating[active].argmax()])

    snapshots = np.zeros(len(athletes), ledgers.SNAPSHOT)
    snapshots["competitor"] = athletes
    sizes = [len(race.athletes) for race in races]
    snapshots["event"] = np.repeat([race.id for race in races], sizes)
    snapshots["day"] = np.repeat([race.date.toordinal() for race in races], sizes)
    snapshots["turn"] = np.repeat(np.arange(len(races)), sizes)
    snapshots["k"] = np.repeat([update.k for update in updates], sizes)
    for name in ("before", "expected", "actual", "after"):
        snapshots[name] = np.concatenate([getattr(update, name) for update in updates])

    ledger = ledgers.applied(ledger, season, snapshots)
    ledger["rating"] = elo.rating[ledger["id"]]  # those who sat out were discounted too
    leaders: list[tuple[int, int]] = []
    for day, leader in leader_by_day.items():
        if not leaders or leaders[-1][1] != leader:
            leaders.append((day, leader))
    return RatedSeason(snapshots, ledger, leaders, card)
