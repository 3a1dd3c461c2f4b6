"""The NHL forecast: one Kalman filter over the whole league.

A team's expected goal margin against an average side is the sum of three hidden parts: its *play*, which
lasts; its *form*, which fades in weeks; and its *finishing* (shooting and goaltending), which shows in
the score but not in xG. Home ice is one more "team" that joins the home side. The covariance is kept
in full, so a result also revises what earlier games against those two teams meant.
"""

import copy
import math
from collections.abc import Callable, Iterable, Mapping, Sequence

import numpy as np

from ratings.engine.events import Floats, Game
from ratings.engine.forecast.game_parameters import GameForecastParameters
from ratings.engine.systems import LOGITS_PER_POINT, Outlook, State, Update

__all__ = ["GameForecast", "GameForecastParameters"]

AVERAGE_RATING = 1505
PARTS = 3
PLAY, FORM, FINISHING = (slice(part, None, PARTS) for part in range(PARTS))
SCORE_NOISE = 2.25  # goals of luck in one game's margin
BLOWOUT = 6  # a wider margin says no more
FORM_DAYS = 30
WEEK = 6  # the days before a game in which other games still tire a team
# What is not known of a team, and of home ice, before the first game.
UNSEEN_SPREAD, HOME_ICE_SPREAD = 0.45, 0.1


class GameForecast:
    def __init__(self, parameters: Callable[[int], GameForecastParameters]) -> None:
        self._parameters = parameters
        self._p = GameForecastParameters()
        self._season = self._day = 0  # 0 before the first season, and before a season's first game
        self._slots: dict[int, int] = {}  # where each team's parts begin; home ice comes first
        self._played: dict[int, list[int]] = {}  # the days of each team's latest games
        self._mean: Floats = np.zeros(PARTS)
        self._covariance: Floats = np.diag([HOME_ICE_SPREAD**2, 0, HOME_ICE_SPREAD**2])

    def start_season(self, season: int, teams: Mapping[int, bool]) -> None:
        p = self._p = self._parameters(season)
        if not self._season:
            self._mean[0] = p.home_ice
        for _ in range(self._season or season, season):
            finishing = p.finishing_spread**2 * (1 - p.finishing_carry_over**2)
            keep = (p.carry_over, 0, p.finishing_carry_over)
            self._age(keep, (p.summer_spread**2, p.form_spread**2, finishing), p.home_ice_drift**2)
            self._day = 0
        self._season = season
        for team, is_new in teams.items():
            self._join([team], -p.expansion_gap * is_new)

    def rating(self, team: int) -> float:
        slot = self._slots.get(team)
        goals = sum(self._mean[slot : slot + PARTS].tolist()) if slot else 0
        return AVERAGE_RATING + self._p.sharpness * goals / LOGITS_PER_POINT

    def learn(self, game: Game) -> Update:
        p = self._p
        sides, rest = self._face_off(game)
        expected = _logistic(p.sharpness * (sides.dot(self._mean) + rest))
        margin, noise = self._margin(game) - rest, SCORE_NOISE**2
        if game.home_xg is not None and game.away_xg is not None:
            play = sides.copy()
            play[FINISHING] = 0
            xg_margin = p.xg_scale * (game.home_xg - game.away_xg) - rest
            self._observe(play, xg_margin, p.xg_noise**2)
            # A good night lifts both measures, so take out of the score the luck that xG has already shown.
            shared = p.xg_shared_luck * SCORE_NOISE / p.xg_noise
            sides, margin = sides - shared * play, margin - shared * xg_margin
            noise *= 1 - p.xg_shared_luck**2
        self._observe(sides, margin, noise)
        return Update(expected, game.result)

    def chances(self, fixtures: Sequence[Game]) -> list[float]:
        return [_logistic(logit) for logit in self._logits(fixtures)]

    def outlook(self, teams: Sequence[int], fixtures: Sequence[Game]) -> Outlook:
        p, model = self._p, self._copy()
        model._join(teams)
        slots = np.array([model._slots[team] for team in teams], int)
        lasting = np.repeat(np.eye(len(model._mean) // PARTS)[slots // PARTS], PARTS, axis=1)
        lasting[:, FORM] = 0
        strength = p.sharpness * lasting @ model._mean
        # Doubt about the league as a whole decides no game.
        relative = lasting - lasting.sum(axis=0) / max(len(teams), 1)
        variance = (relative @ model._covariance * relative).sum(axis=1)
        # A run holds strengths fixed, so add the variance of drift and form averaged over the days left.
        days = abs((fixtures[-1].date - fixtures[0].date).days) if fixtures else 0
        variance += p.daily_drift**2 * days / 3 + p.form_spread**2 / (1 + days / (2 * FORM_DAYS))
        spread = p.sharpness * np.sqrt(variance)
        # Fading form goes into the edges with home ice and rest, so each fixture agrees with `chances`.
        of = dict(zip(teams, strength.tolist(), strict=True))
        edges = np.subtract(self._logits(fixtures), [of[game.home] - of[game.away] for game in fixtures])
        return Outlook(strength, spread, edges, p.sharpness * float(self._mean[:PARTS].sum()), k=0)

    def dump(self) -> State:
        played = [(team, day) for team, days in self._played.items() for day in days]
        return {
            "clock": np.array([self._season, self._day]),
            "teams": np.array(list(self._slots), np.int64),
            "played": np.array(played, np.int64),
            "mean": self._mean.copy(),
            "covariance": self._covariance.copy(),
        }

    def load(self, state: State) -> None:
        self._season, self._day = state["clock"].tolist()
        if self._season:
            self._p = self._parameters(self._season)
        self._slots = {team: PARTS * n for n, team in enumerate(state["teams"].tolist(), 1)}
        self._played = {team: [] for team in self._slots}
        for team, day in state["played"].tolist():
            self._played[team].append(day)
        self._mean, self._covariance = state["mean"].copy(), state["covariance"].copy()

    def _copy(self) -> "GameForecast":
        model = copy.copy(self)
        model.load(self.dump())
        return model

    def _logits(self, fixtures: Sequence[Game]) -> list[float]:
        """Walks a copy through the schedule, so that fixtures tire teams as played games do."""
        model = self._copy()
        games = map(model._face_off, fixtures)
        return [self._p.sharpness * (sides.dot(model._mean) + rest) for sides, rest in games]

    def _join(self, teams: Iterable[int], play: float = 0) -> None:
        for team in teams:
            if team not in self._slots:
                self._slots[team], self._played[team] = len(self._mean), []
                self._mean = np.append(self._mean, [play, 0, 0])
                self._covariance = np.pad(self._covariance, (0, PARTS))
                spreads = np.array([UNSEEN_SPREAD, self._p.form_spread, self._p.finishing_spread])
                self._covariance[-PARTS:, -PARTS:] = np.diag(spreads**2)

    def _face_off(self, game: Game) -> tuple[Floats, float]:
        """Moves on to `game`. Returns each part's sign in its margin, and the home side's edge in rest."""
        self._join((game.home, game.away))
        day = game.date.toordinal()
        if self._day and day > self._day:
            days, p = day - self._day, self._p
            fade = math.exp(-days / FORM_DAYS)
            self._age((1, fade, 1), (p.daily_drift**2 * days, p.form_spread**2 * (1 - fade**2), 0))
        self._day = max(day, self._day)
        sides = np.zeros(len(self._mean))
        home, away = self._slots[game.home], self._slots[game.away]
        sides[:PARTS], sides[home : home + PARTS], sides[away : away + PARTS] = not game.neutral, 1, -1
        return sides, self._tire(game.away, day) - self._tire(game.home, day)

    def _tire(self, team: int, day: int) -> float:
        """Notes a team's game, and returns what its earlier ones cost it."""
        recent = [earlier for earlier in self._played[team] if 0 <= day - earlier <= WEEK]
        self._played[team] = [*recent, day]
        return self._p.back_to_back * (day - 1 in recent) + self._p.busy_week * len(recent)

    def _age(self, keep: tuple[float, ...], variance: tuple[float, ...], home_variance: float = 0) -> None:
        """Shrinks each team's parts by `keep`, then adds `variance` to them."""
        teams = len(self._slots)
        factors = np.array((1.0,) * PARTS + keep * teams)
        self._mean *= factors
        self._covariance *= _outer(factors, factors)
        added = (home_variance, 0, home_variance) + variance * teams
        self._covariance.flat[:: len(factors) + 1] += np.array(added)

    def _margin(self, game: Game) -> float:
        """Margins are not taken at face value: overtime is close to a draw, and empty nets pad wins."""
        p, goals = self._p, min(abs(game.home_goals - game.away_goals), BLOWOUT)
        worth = (0, p.one_goal_win, p.two_goal_win)[goals] if goals < 3 else 3 + p.extra_goal * (goals - 3)
        return (2 * game.result - 1) * {"OT": p.overtime_win, "SO": p.shootout_win}.get(game.decision, worth)

    def _observe(self, weights: Floats, value: float, noise: float) -> None:
        """The Kalman step for `value = weights · parts + luck`, where the luck has variance `noise`."""
        link = self._covariance.dot(weights)
        gain = link / (link.dot(weights) + noise)
        self._mean += gain * (value - weights.dot(self._mean))
        self._covariance -= _outer(gain, link)


def _outer(column: Floats, row: Floats) -> Floats:
    """`np.outer`, but faster."""
    return column[:, None].dot(row[None])


def _logistic(logit: float) -> float:
    return (1 + math.tanh(logit / 2)) / 2
