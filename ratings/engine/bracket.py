"""The playoffs: the real series so far, and the rest played out game by game."""

from collections import Counter
from collections.abc import Iterator, Sequence
from dataclasses import dataclass

import numpy as np

from ratings.engine.events import Floats, Game, Ints
from ratings.engine.league import Format, League
from ratings.engine.regular_season import DRAWS, draws
from ratings.engine.seeding import RECORD_MASK, best_meets_worst
from ratings.engine.standings import TEAM_MASK

ROUNDS = 4
WINS_NEEDED = 4
AT_HOME = (True, True, False, False, True, False, True)  # for the side with home ice


@dataclass(frozen=True)
class Series:
    round: int  # from 0
    host: int  # of game 1
    visitor: int
    host_wins: int = 0
    visitor_wins: int = 0

    @property
    def winner(self) -> int | None:
        if max(self.host_wins, self.visitor_wins) < WINS_NEEDED:
            return None
        return self.host if self.host_wins > self.visitor_wins else self.visitor


@dataclass(frozen=True)
class Round:
    entrants: Ints  # [runs, 2 * series]: each side with home ice, then its opponent
    winners: Ints  # [runs, series]
    host_won_next: np.ndarray  # the first game of each series that was not really played


def cup_won(games: Sequence[Game]) -> bool:
    winners = Counter(series.winner for series in real_series(games) if series.winner)
    return ROUNDS in winners.values()


def real_series(games: Sequence[Game]) -> list[Series]:
    """The series that playoff `games`, played or not and in order, belong to."""
    by_pair: dict[frozenset[int], list[Game]] = {}
    for game in games:
        by_pair.setdefault(frozenset((game.home, game.away)), []).append(game)
    series, earlier = [], Counter[int]()
    for meetings in by_pair.values():
        host, visitor = meetings[0].home, meetings[0].away
        wins = Counter(game.home if game.result else game.away for game in meetings if game.decision)
        series.append(Series(max(earlier[host], earlier[visitor]), host, visitor, wins[host], wins[visitor]))
        earlier[host] = earlier[visitor] = series[-1].round + 1
    return series


def play(
    league: League,
    teams: Ints,
    entrants: Ints,
    series: Sequence[Series],
    strength: Floats,
    edge: float,
    rng: np.random.Generator,
) -> Iterator[Round]:
    """`teams` are all of the league's as unseeded entrants, and `strength` is [teams, runs] in logits."""
    wins = np.zeros((len(league.teams),) * 2, np.int8)
    for real in series:
        host, visitor = league.index[real.host], league.index[real.visitor]
        wins[host, visitor], wins[visitor, host] = real.host_wins, real.visitor_wins
    for round in range(ROUNDS):
        entrants = _paired(league, entrants, round)
        _pin(league, teams, entrants, [real for real in series if real.round == round])
        hosts, visitors = entrants[:, 0::2], entrants[:, 1::2]
        won, won_next = _best_of_seven(hosts & TEAM_MASK, visitors & TEAM_MASK, wins, strength, edge, rng)
        winners = np.where(won, hosts, visitors)
        yield Round(entrants, winners, won_next)
        entrants = winners


def _paired(league: League, entrants: Ints, round: int) -> Ints:
    if round >= (3 if league.format == Format.CONFERENCE else 2):
        entrants = entrants & RECORD_MASK  # seeds no longer decide home ice
    if league.format == Format.CONFERENCE and round == 1:
        entrants = np.hstack([best_meets_worst(np.sort(half)) for half in np.hsplit(entrants, 2)])
    if league.format == Format.DIVISIONAL and round == 2:
        entrants = best_meets_worst(np.sort(entrants))
    paired = np.empty(entrants.shape, entrants.dtype)  # in row order, as the draws are
    np.minimum(entrants[:, 0::2], entrants[:, 1::2], out=paired[:, 0::2])
    np.maximum(entrants[:, 0::2], entrants[:, 1::2], out=paired[:, 1::2])
    return paired


def _pin(league: League, teams: Ints, entrants: Ints, series: Sequence[Series]) -> None:
    """Moves each real pairing into the bracket, in any run whose own seeding differs."""
    pinned = np.zeros((len(entrants), entrants.shape[1] // 2), bool)
    runs = np.arange(len(entrants))
    for real in series[: pinned.shape[1]]:
        host, visitor = league.index[real.host], league.index[real.visitor]
        now = entrants & TEAM_MASK
        same_side = np.array(league.conference) == league.conference[host]
        fit = 4 * (now == host) + 2 * (now == visitor)
        pair = np.where(pinned, -1, fit[:, 0::2] + fit[:, 1::2] + same_side[now[:, 0::2]]).argmax(axis=1)
        pinned[runs, pair] = True
        for slot, team in ((2 * pair, host), (2 * pair + 1, visitor)):
            displaced = entrants[runs, slot]
            found = (entrants & TEAM_MASK) == team
            entrants[:] = np.where(
                found, entrants & ~RECORD_MASK | displaced[:, None] & RECORD_MASK, entrants
            )
            entrants[runs, slot] = displaced & ~RECORD_MASK | teams[:, team]


def _best_of_seven(
    host: Ints, visitor: Ints, wins: Ints, strength: Floats, edge: float, rng: np.random.Generator
) -> tuple[np.ndarray, np.ndarray]:
    runs = strength.shape[1]
    run = np.arange(runs)[:, None]
    gap = strength.take(host * runs + run) - strength.take(visitor * runs + run)
    away, home = (DRAWS / (1 + np.exp(-gap - np.float32(ice))) for ice in (-edge, edge))
    pair = host.astype(np.intp) * len(wins) + visitor
    won, played = wins.take(pair), (wins + wins.T).take(pair)
    won_next = np.zeros(gap.shape, bool)
    # Playing on after a fourth win changes no winner, and keeps every run in step.
    for game, at_home in enumerate(AT_HOME):
        win = draws(rng, gap.size).reshape(gap.shape) < (home if at_home else away)
        won += (win & (played <= game)).view(np.int8)
        won_next |= win & (played == game)
    return won >= WINS_NEEDED, won_next
