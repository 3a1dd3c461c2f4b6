"""Turns a simulation's counts into an odds run, which a caller may show or store."""

import datetime as dt
from typing import Any

import numpy as np
from django.utils import timezone

from ratings.engine import certainty
from ratings.engine.matchups import matchups
from ratings.engine.simulation import PRIZES, STAGES, Tally
from ratings.engine.sports import NHL
from ratings.models import OddsRun, TeamOdds
from ratings.selectors import clock
from ratings.selectors.parameters import values_in_force
from ratings.selectors.scenarios import Situation

MAGIC_FROM = 40  # a larger magic number only says that it is early
RANGE = (0.05, 0.95)
WEEK = dt.timedelta(days=7)


def summarise(situation: Situation, tally: Tally) -> tuple[OddsRun, list[TeamOdds]]:
    scenario, runs = situation.scenario, situation.runs
    run = OddsRun(
        season_id=situation.season,
        model=situation.model,
        date=situation.date,
        made_at=timezone.now(),
        runs=runs,
        seed=situation.seed,
        parameters=values_in_force(NHL, situation.model, situation.season),
        fingerprint=situation.fingerprint,
        stand_ins=sum(not game.id for game in scenario.fixtures),
        bracket=[
            {**vars(found.series), "slot": found.slot, "seeds": found.seeds, "projected": found.projected}
            for found in matchups(scenario)
        ],
        stakes=_game_stakes(situation, tally) + _series_stakes(situation, tally),
    )
    settled, magic = certainty.settled(scenario), certainty.magic_numbers(scenario)
    rows = []
    for at, team in enumerate(scenario.league.teams):
        counts = tally["points"][at]
        low, high = counts.cumsum().searchsorted(np.multiply(RANGE, runs)).tolist()
        reached = np.flatnonzero(counts)
        row = TeamOdds(
            team_id=team,
            points_now=int(scenario.table[0].points[at]),
            points=float(counts @ np.arange(len(counts)) / runs),
            points_low=low,
            points_high=high,
            magic_number=magic[at]
            if scenario.whole and "playoffs" not in settled[at] and (magic[at] or 0) <= MAGIC_FROM
            else None,
            certain=[prize for prize in PRIZES if prize in settled[at]],
            seeds=(tally["seeds"][at] / runs).tolist(),
            finishes=np.column_stack([reached, counts[reached], tally["points_in"][at, reached]]).tolist(),
            **{prize: float(tally[prize][at] / runs) for prize in PRIZES},
        )
        rows.append(row)
    return run, rows


def _stake(
    game: int, prize: str, runs: int, home_wins: int, after_win: list[int], in_all: list[int]
) -> list[dict[str, Any]]:
    """`after_win` and `in_all` count the runs in which the home side, then the away side, won the prize."""
    if not 0 < home_wins < runs:
        return []
    if_win = [count / home_wins for count in after_win]
    if_loss = [(total - count) / (runs - home_wins) for total, count in zip(in_all, after_win, strict=True)]
    if not all(0 <= chance <= 1 for chance in if_win + if_loss):
        return []  # a later round's fixtures are in before an earlier round's results
    return [{"game": game, "prize": prize, "chances": [if_win[0], if_loss[0], if_loss[1], if_win[1]]}]


def _game_stakes(situation: Situation, tally: Tally) -> list[dict[str, Any]]:
    """For the next week of the schedule, and for the week ahead if results are running late."""
    fixtures, index, today = (
        situation.scenario.fixtures,
        situation.scenario.league.index,
        clock.league_today(),
    )
    stakes, got_in = [], tally["playoffs"].tolist()
    for game, (home_wins, *after_win) in zip(fixtures, tally["game_stakes"].tolist(), strict=True):
        if game.id and (game.date <= fixtures[0].date + WEEK or today <= game.date <= today + WEEK):
            in_all = [got_in[index[game.home]], got_in[index[game.away]]]
            stakes += _stake(game.id, "playoffs", situation.runs, home_wins, after_win, in_all)
    return stakes


def _series_stakes(situation: Situation, tally: Tally) -> list[dict[str, Any]]:
    stakes, runs = [], situation.runs
    for series, (won_next, won_both) in zip(
        situation.scenario.series, tally["series_stakes"].tolist(), strict=True
    ):
        pair = {series.host, series.visitor}
        game = next((game for game in situation.playoff_fixtures if {game.home, game.away} == pair), None)
        if not game or series.winner:
            continue
        won = int(tally[STAGES[series.round + 1]][situation.scenario.league.index[series.host]])
        if game.home != series.host:
            won_next, won_both, won = runs - won_next, runs - won_next - (won - won_both), runs - won
        stakes += _stake(
            game.id, "series", runs, won_next, [won_both, won_next - won_both], [won, runs - won]
        )
    return stakes
