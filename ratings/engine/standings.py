"""Records and league order. The real table is the simulator's ranking with one run."""

from collections import defaultdict
from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np

from ratings.engine.events import Game, Ints
from ratings.engine.league import TIEBREAKS, Format, League

TEAM_BITS = 6
TEAM_MASK = (1 << TEAM_BITS) - 1


@dataclass(frozen=True)
class Records:
    """Each array is [teams], or [runs, teams] in a simulation."""

    games: Ints
    points: Ints
    wins: Ints
    row: Ints  # regulation and overtime wins
    rw: Ints  # regulation wins
    overtime_losses: Ints
    ties: Ints
    goals_for: Ints
    goals_against: Ints


def points(game: Game) -> tuple[int, int]:
    """Home and away points."""
    if game.home_goals == game.away_goals:
        return 1, 1
    loser = int(game.decision != "REG" and not game.point_forfeited)
    return (2, loser) if game.home_goals > game.away_goals else (loser, 2)


def records(league: League, played: Sequence[Game]) -> Records:
    at = league.index
    sides = [
        (at[game.home], at[game.away], game.home_goals, game.away_goals, *points(game)) for game in played
    ]
    # Each is [games, 2]: the home side, then the visitors.
    teams, scored, earned = np.array(sides, np.int64).reshape(-1, 3, 2).swapaxes(0, 1)
    decision, allowed = np.array([game.decision for game in played], str)[:, None], scored[:, ::-1]
    won, tied = scored > allowed, scored == allowed

    def total(values: np.ndarray) -> Ints:
        return np.bincount(teams.ravel(), values.ravel(), len(league.teams)).astype(np.int64)

    return Records(
        games=total(np.ones_like(teams)),
        points=total(earned),
        wins=total(won),
        row=total(won & (decision != "SO")),
        rw=total(won & (decision == "REG")),
        overtime_losses=total((earned == 1) & ~tied),
        ties=total(tied),
        goals_for=total(scored),
        goals_against=total(allowed),
    )


def merit(league: League, table: Records, first: Ints | None = None) -> Ints:
    """Everything that ranks before head-to-head, as one number. Higher is better."""
    key = (table.points if first is None else first).astype(np.int64) << 10 | (1023 - table.games)
    for name in TIEBREAKS[league.tiebreak]:
        key <<= 10
        key |= getattr(table, name)
    return key


class Meetings:
    """The games that count head-to-head: points already won, and which fixtures are to come."""

    def __init__(self, league: League, played: Sequence[Game], fixtures: Sequence[Game] = ()) -> None:
        by_pair = defaultdict(list)
        for fixture, game in [*((-1, game) for game in played), *enumerate(fixtures)]:
            by_pair[frozenset((game.home, game.away))].append((fixture, game))
        size, most = len(league.teams), max(map(len, by_pair.values()), default=0)
        self.games = np.zeros((size, size), np.int64)
        self.points = np.zeros((size, size), np.int64)
        self.fixtures = np.full((size, size, most), -1)
        self.home = np.array([league.index[game.home] for game in fixtures], np.int64)
        for meetings in by_pair.values():
            for slot, (fixture, game) in enumerate(_without_odd_game(meetings)):
                home, away = league.index[game.home], league.index[game.away]
                earned = points(game) if fixture < 0 else (0, 0)
                for pair, gained in zip(((home, away), (away, home)), earned, strict=True):
                    self.games[pair] += 1
                    self.points[pair] += gained
                    self.fixtures[pair][slot] = fixture

    def shares(self, key: Ints, runs: Ints, outcomes: np.ndarray | None) -> np.ndarray:
        """Each team's share of the points on offer against the teams level with it on `key`."""
        level = key[:, :, None] == key[:, None, :]
        level[:, *np.diag_indices(key.shape[1])] = False
        row, team, rival = np.nonzero(level & (self.games > 0))
        earned = self.points[team, rival]
        if outcomes is not None:
            fixture, run = self.fixtures[team, rival], runs[row][:, None]
            home_won, overtime = (outcomes[fixture, kind, run >> 3] >> (7 - run % 8) & 1 for kind in (0, 1))
            won = home_won == (self.home[fixture] == team[:, None])
            earned = earned + (np.where(won, 2, overtime) * (fixture >= 0)).sum(axis=1)
        cell = row * key.shape[1] + team
        games, earned = (
            np.bincount(cell, counts, key.size).reshape(key.shape)
            for counts in (self.games[team, rival], earned)
        )
        # If one of the tied teams met none of the others, the step cannot rank them.
        skipped = (level & (games == 0)[:, None, :]).any(axis=2)
        return np.where(skipped, 0, earned / np.maximum(2 * games, 1))


def _without_odd_game(meetings: list[tuple[int, Game]]) -> list[tuple[int, Game]]:
    if len(meetings) % 2 == 0:
        return meetings
    meetings = sorted(meetings, key=lambda meeting: meeting[1].date)
    hosts = [game.home for _, game in meetings]
    del meetings[hosts.index(max(hosts, key=hosts.count))]
    return meetings


def league_order(
    key: Ints,
    meetings: Meetings,
    last_resort: np.ndarray,
    outcomes: np.ndarray | None = None,
) -> Ints:
    """Teams from first to last in each run. `outcomes` are those of `regular_season.Played`."""
    packed = np.sort(-key << TEAM_BITS | np.arange(key.shape[1]))
    order = packed & TEAM_MASK
    packed >>= TEAM_BITS
    runs = np.flatnonzero((packed[:, 1:] == packed[:, :-1]).any(axis=1))
    tied = key[runs]
    order[runs] = np.lexsort((-last_resort[runs], -meetings.shares(tied, runs, outcomes), -tied))
    return order


def standings(league: League, played: Sequence[Game], finished: bool = False) -> tuple[Records, Ints]:
    """The real table and its order."""
    table = records(league, played)
    first = None
    if finished and league.format == Format.STOPPED:
        first = np.unique(table.points / np.maximum(table.games, 1), return_inverse=True)[1]
    goals = (table.goals_for - table.goals_against) * 10_000
    if league.tiebreak == "rw":
        goals = goals + table.goals_for
    return table, league_order(merit(league, table, first)[None], Meetings(league, played), goals[None])[0]
