"""Whole seasons, from the remaining schedule to the Cup.

Runs come in parts of a fixed size, each with a seed of its own, and a part returns only counts.
So a seed gives the same odds however many processes share the work.
"""

from collections.abc import Callable, Iterable, Mapping, Sequence
from dataclasses import dataclass, field
from functools import cached_property, partial

import numpy as np

from ratings.engine import bracket, regular_season, seeding
from ratings.engine.bracket import Series
from ratings.engine.events import Game, Ints
from ratings.engine.league import League
from ratings.engine.standings import TEAM_MASK, Meetings, Records, league_order, merit, standings
from ratings.engine.systems import Outlook

PART = 10_000
STAGES = ("playoffs", "round_2", "conference_final", "final", "cup")
PRIZES = (*STAGES, "division", "presidents")

# Counts of runs, by name:
#   each of PRIZES   [teams]
#   points           [teams, points], and points_in for the runs that made the playoffs
#   seeds            [teams, seeds]
#   game_stakes      [fixtures, 3]: home wins, and those after which the home and the away side got in
#   series_stakes    [series, 2]: the host won its next game, and it won the series as well
Tally = dict[str, np.ndarray]


@dataclass(frozen=True)
class Scenario:
    league: League
    played: Sequence[Game]  # regular season
    fixtures: Sequence[Game]
    series: Sequence[Series]
    outlook: Outlook
    endings: tuple[float, float]  # the shares of games that reach overtime and a shootout
    whole: bool = True  # `played` and `fixtures` make up the regular season
    picks: Mapping[int, bool] = field(default_factory=dict)  # by position in `fixtures`: the home side wins

    @cached_property
    def table(self) -> tuple[Records, Ints]:
        return standings(self.league, self.played)

    @cached_property
    def meetings(self) -> Meetings:
        return Meetings(self.league, self.played, self.fixtures)

    @cached_property
    def sides(self) -> Ints:
        """Home and away team of each fixture, [2, fixtures]."""
        index = self.league.index
        return (
            np.array([(index[game.home], index[game.away]) for game in self.fixtures], int).reshape(-1, 2).T
        )

    @property
    def left(self) -> Ints:
        return np.bincount(self.sides.ravel(), minlength=len(self.league.teams))


def parts(runs: int) -> range:
    return range(-(-runs // PART))


def simulate(scenario: Scenario, runs: int, seed: int, mapper: Callable[..., Iterable[Tally]] = map) -> Tally:
    """Pass an executor's `map` to use several cores."""
    return total(mapper(partial(simulate_part, scenario, runs, seed), parts(runs)))


def total(tallies: Iterable[Tally]) -> Tally:
    summed: Tally = {}
    for tally in tallies:
        summed = {name: summed.get(name, 0) + counts for name, counts in tally.items()}
    return summed


def simulate_part(scenario: Scenario, runs: int, seed: int, part: int) -> Tally:
    # Freeing one large block makes glibc keep the memory between parts, and not fault it in again.
    np.empty(30_000_000, np.uint8)
    league, outlook = scenario.league, scenario.outlook
    size, runs = len(league.teams), min(PART, runs - part * PART)
    rng = np.random.Generator(np.random.SFC64([seed, part]))
    strength = np.repeat(outlook.strength[:, None], runs, axis=1).astype(np.float32)
    if outlook.spread.any():
        strength += outlook.spread[:, None] * rng.standard_normal((size, runs), np.float32)

    so_far, order = scenario.table
    home, away = scenario.sides
    played = regular_season.play(strength, home, away, outlook, scenario.endings, scenario.picks, rng)
    table = regular_season.final_records(so_far, home, away, played)
    if scenario.fixtures or not scenario.played:
        lots = rng.random((runs, size), np.float32)
        order = league_order(
            np.ascontiguousarray(merit(league, table)), scenario.meetings, lots, played.outcomes
        )
    else:
        order = np.tile(order, (runs, 1))

    teams = seeding.unseeded(order)
    entrants = seeding.seed(league, teams)
    rounds = list(bracket.play(league, teams, entrants, scenario.series, strength, outlook.playoff_edge, rng))
    entrants = rounds[0].entrants
    reached = (*(round.entrants for round in rounds), rounds[-1].winners)
    winners = (*reached, seeding.division_winners(league, teams), order[:, 0])
    tally: Tally = {
        prize: np.bincount((who & TEAM_MASK).ravel(), minlength=size)
        for prize, who in zip(PRIZES, winners, strict=True)
    }

    qualified = np.zeros((size, runs), bool)
    qualified[entrants & TEAM_MASK, np.arange(runs)[:, None]] = True
    most = int((so_far.points + 2 * scenario.left).max()) + 1
    cells = np.arange(size) * most + table.points
    missed, tally["points_in"] = np.split(_grid(cells.T + qualified * (size * most), 2 * size, most), 2)
    tally["points"] = missed + tally["points_in"]
    seeds = len(seeding.SEED_NAMES[league.format])
    tally["seeds"] = _grid((entrants & TEAM_MASK) * seeds + (entrants >> seeding.SEED_SHIFT), size, seeds)
    home_won, got_in = played.outcomes[:, 0], np.packbits(qualified, axis=1)
    tally["game_stakes"] = np.column_stack(
        [_ones(bits) for bits in (home_won, home_won & got_in[home], home_won & got_in[away])]
    )
    tally["series_stakes"] = np.array(
        [_next_game(league, real, rounds) for real in scenario.series], np.int64
    )
    return tally


def _next_game(league: League, real: Series, rounds: list[bracket.Round]) -> tuple[int, int]:
    round, host = rounds[real.round], league.index[real.host]
    won_next = round.host_won_next & (round.entrants[:, 0::2] & TEAM_MASK == host)
    return won_next.sum(), (won_next & (round.winners & TEAM_MASK == host)).sum()


def _ones(bits: np.ndarray) -> Ints:
    """The set bits of each row. A part's runs fit 16 bits, and the narrow sum is quicker."""
    return np.bitwise_count(bits).sum(axis=1, dtype=np.uint16).astype(np.int64)


def _grid(cells: Ints, rows: int, columns: int) -> Ints:
    return np.bincount(cells.ravel(), minlength=rows * columns).reshape(rows, columns)
