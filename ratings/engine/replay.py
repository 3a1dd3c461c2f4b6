"""Runs a model through one season and records what it did."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field

import numpy as np

from ratings.engine import ledger as ledgers
from ratings.engine.events import Game, Race
from ratings.engine.race_elo import RaceElo
from ratings.engine.systems import GameModel, State


@dataclass(frozen=True)
class RatedSeason:
    snapshots: np.ndarray
    ledger: np.ndarray  # as the season's last event left it
    leaders: list[tuple[int, int]] = field(default_factory=list)  # (day, athlete) at each change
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
        rows.append((game.away, game.id, day, turn, away, 1 - expected, 1 - actual, k, model.rating(game.away)))
    snapshots = np.array(rows, ledgers.SNAPSHOT)
    ledger = ledgers.applied(ledgers.including(ledgers.empty(), np.array(list(teams))), season, snapshots)
    ledger["rating"] = [model.rating(team) for team in ledger["id"].tolist()]
    return RatedSeason(snapshots, ledger, state=model.dump())


def resume(elo: RaceElo, ledger: np.ndarray, season: int) -> None:
    elo.season = season
    elo.rating[ledger["id"]] = ledger["rating"]
    elo.last_season[ledger["id"]] = ledger["last_season"]


def rate_races(elo: RaceElo, ledger: np.ndarray, races: Sequence[Race]) -> RatedSeason:
    """Every race must have a finisher. The ledger carries on from earlier seasons."""
    season = races[0].season
    athletes = np.concatenate([race.athletes for race in races])
    contenders = np.union1d(athletes, ledger["id"][ledgers.is_active(ledger["last_season"], season)])
    updates, leader_by_day = [], {}
    for race in races:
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
    return RatedSeason(snapshots, ledger, leaders)
