"""What is proven, whatever the remaining games bring. Sampling can never show that.

A team has clinched if it gets in when it loses out, every rival wins out, and every tie goes
against it. Rivals cannot all win out, so the proof is safe but may come a day or two late.
"""

from dataclasses import replace

import numpy as np

from ratings.engine import seeding
from ratings.engine.events import Ints
from ratings.engine.league import League
from ratings.engine.simulation import STAGES, Scenario
from ratings.engine.standings import TEAM_MASK, Records, merit


def settled(scenario: Scenario) -> list[set[str]]:
    """For each team, the prizes that it is certain to win or certain to miss."""
    league, size = scenario.league, len(scenario.league.teams)
    everyone = np.arange(size)
    if not scenario.whole:
        sure, possible = {"playoffs": np.zeros(size, bool)}, {"playoffs": np.ones(size, bool)}
    elif scenario.fixtures:
        floor, ceiling = (merit(league, table) for table in _extremes(scenario))
        sure = _prizes(league, everyone, 2 * floor - 1, 2 * ceiling)
        possible = _prizes(league, everyone, 2 * ceiling + 1, 2 * floor)
    else:
        standing = -np.argsort(scenario.table[1])
        sure = possible = _prizes(league, everyone, standing, standing)
    known = [{prize for prize in sure if sure[prize][team] or not possible[prize][team]} for team in everyone]

    openers = sum(series.round == 0 for series in scenario.series)
    in_series = {team for series in scenario.series for team in (series.host, series.visitor)}
    for position, team in enumerate(league.teams):
        if team not in in_series and (openers >= 8 or not possible["playoffs"][position]):
            known[position].update(STAGES)
    for series in scenario.series:
        for team in (series.host, series.visitor):
            decided = {None: series.round + 1, team: series.round + 2}.get(series.winner, len(STAGES))
            known[league.index[team]].update(STAGES[:decided])
    return known


def magic_numbers(scenario: Scenario) -> list[int | None]:
    """The points that guarantee each team a playoff place, or None if it needs help."""
    league, left = scenario.league, scenario.left
    worst, best = _extremes(scenario)
    teams = np.repeat(np.arange(len(left)), 2 * left + 1)
    extra = np.concatenate([np.arange(2 * games + 1) for games in left])
    own = merit(league, replace(worst, points=worst.points + extra[:, None]))[np.arange(len(teams)), teams]
    safe = _prizes(league, teams, 2 * own - 1, 2 * merit(league, best))["playoffs"]
    enough = [extra[safe & (teams == team)] for team in range(len(left))]
    return [int(points.min()) if len(points) else None for points in enough]


def _extremes(scenario: Scenario) -> tuple[Records, Records]:
    """Final records after losing out, and after winning out, in regulation."""
    table, left = scenario.table[0], scenario.left
    worst = replace(table, games=table.games + left)
    wins = {name: getattr(table, name) + left for name in ("wins", "row", "rw")}
    return worst, replace(worst, points=table.points + 2 * left, **wins)


def _prizes(league: League, teams: Ints, own: Ints, others: Ints) -> dict[str, np.ndarray]:
    """What each of `teams` wins with its `own` merit when the rest have `others`."""
    keys = np.tile(others, (len(teams), 1))
    keys[np.arange(len(teams)), teams] = own
    order = np.argsort(-keys, axis=1)
    entrants = seeding.unseeded(order)
    winners = {
        "playoffs": seeding.seed(league, entrants),
        "division": seeding.division_winners(league, entrants),
        "presidents": order[:, :1],
    }
    return {prize: ((who & TEAM_MASK) == teams[:, None]).any(axis=1) for prize, who in winners.items()}
