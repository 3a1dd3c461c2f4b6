"""Seeded histories in which the true strengths are known."""

import datetime as dt

import numpy as np

from ratings.engine.events import Game, Race

TEAMS = dict.fromkeys(range(1, 9), False)
TRUE_GOALS = dict(zip(TEAMS, np.linspace(-0.9, 0.9, 8), strict=True))
TRUE_LEVELS = np.linspace(3, -3, 24)  # athlete 1 is the best
OPENING_DAY = dt.date(2020, 12, 1)


def game(day, home, away, home_goals=3, away_goals=2, **more):
    more = {"season": 2020, "decision": "REG"} | more
    date = OPENING_DAY + dt.timedelta(day)
    return Game(day, date, home=home, away=away, home_goals=home_goals, away_goals=away_goals, **more)


def games(seasons=(2018, 2019, 2020), days=60, fatigue=0.2, seed=0):
    rng, history = np.random.default_rng(seed), []
    for season in seasons:
        yesterday = []
        for day in range(days):
            today = rng.permutation(list(TEAMS))[:4].tolist()
            for home, away in (today[:2], today[2:]):
                edge = TRUE_GOALS[home] - TRUE_GOALS[away] + 0.25
                edge += fatigue * ((away in yesterday) - (home in yesterday))
                rates = np.maximum([3 + edge / 2, 3 - edge / 2], 0.1)
                goals, decision = rng.poisson(rates).tolist(), "REG"
                if goals[0] == goals[1]:
                    goals[rng.integers(2)] += 1
                    decision = "OT" if rng.random() < 0.6 else "SO"
                xg = rng.gamma(12, rates / 12).tolist() if season % 2 else (None, None)
                date = dt.date(season, 10, 1) + dt.timedelta(day)
                history.append(
                    Game(len(history), date, season, home, away, False, False, *goals, decision, *xg)
                )
            yesterday = today
    return history


def race(athletes, places=None, day=0, discipline="sprint", technique="", non_finishers=(), season=2020):
    places = range(1, len(athletes) + 1) if places is None else places
    arrays = (np.array(values, int) for values in (athletes, places, non_finishers))
    return Race(day, OPENING_DAY + dt.timedelta(day), season, discipline, technique, *arrays)


def races(seasons=(2018, 2019, 2020), each=12, luck=1.0, seed=0):
    """Biathlon, with relays, ties, absences and non-finishers."""
    rng, history = np.random.default_rng(seed), []
    for season in seasons:
        for number in range(each):
            discipline = ("sprint", "pursuit", "relay", "mass-start")[number % 4]
            drawn = rng.permutation(len(TRUE_LEVELS))
            field, failed = drawn[:16], drawn[16 : 16 + rng.integers(3)]
            score = TRUE_LEVELS[field] + luck * rng.logistic(size=16)
            score = (
                np.repeat(score.reshape(4, 4).mean(axis=1), 4) if discipline == "relay" else score.round(1)
            )
            places = 1 + (score > score[:, None]).sum(axis=1)
            date = dt.date(season, 12, 1) + dt.timedelta(2 * number)
            history.append(Race(len(history), date, season, discipline, "", field + 1, places, failed + 1))
    return history
