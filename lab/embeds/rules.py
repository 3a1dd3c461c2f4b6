"""Embeds about the rules: parameters, and examples worked by the real engines with the values in force."""

import datetime as dt

import numpy as np

from lab.embeds import reading
from lab.embeds.reading import Panel, Values
from ratings.engine import systems
from ratings.engine.events import Game, Race
from ratings.engine.game_elo import GameElo
from ratings.engine.parameters import fields
from ratings.engine.race_elo import RaceElo, discounted
from ratings.engine.sports import FORECAST, NHL, SPORT_NAMES, SPORTS
from ratings.selectors.rows import Invalid

EXAMPLE = "Worked example"


def _written(value: float, digits: int) -> str:
    if isinstance(value, bool):
        return "yes" if value else "no"
    return f"{value:,}" if isinstance(value, int) else f"{round(value, digits):g}"


def _digits(values: Values) -> int:
    return 2 if values.get("model") == FORECAST else 6  # a fitted value's later digits are noise


def param(values: Values) -> str:
    found, name = reading.parameters(values), values["name"]
    if name not in fields(found):
        raise Invalid(f"There is no parameter '{name}'. Choose from {', '.join(fields(found))}.")
    value = getattr(found, name)
    if "as" in values:
        return f"{_written(100.0 * value, _digits(values) - 2)}%"
    return _written(value, _digits(values))


def parameters(values: Values) -> Panel:
    found = reading.parameters(values)
    rows = [
        (name, _written(getattr(found, name), _digits(values)), field.metadata["help"])
        for name, field in fields(found).items()
    ]
    model = "Forecast" if values.get("model") == FORECAST else "Elo"
    return Panel(
        f"{model} parameters: {SPORT_NAMES[values['sport']]}", "lab/embeds/parameters.html", {"rows": rows}
    )


def chance(values: Values) -> str:
    gap = reading.parameters(values).home_ice if values["gap"] == "home_ice" else values["gap"]
    return f"{systems.chance(gap):.1%}"


def _league(ratings: tuple[float, ...]) -> GameElo:
    model = GameElo("simple", reading.parameters({}))
    model.ratings = dict(enumerate(ratings))
    return model


def game(values: Values) -> Panel:
    home, away, rows = values["home"], values["away"], []
    for label, goals in (("Home win", 2), ("Away win", 0)):
        model = _league((home, away))
        update = model.learn(Game(0, dt.date.min, 0, 0, 1, home_goals=goals, away_goals=1))
        likely = update.expected if update.actual else 1 - update.expected
        rows.append((label, f"{likely:.1%}", model.rating(0) - home, model.rating(0), model.rating(1)))
    note = f"K is {model.parameters.k:g}, and home ice is worth {model.parameters.home_ice:g} points."
    return Panel(f"{EXAMPLE}: {home:g} at home to {away:g}", "lab/embeds/game.html", {"rows": rows}, note)


def race(values: Values) -> Panel:
    if values["sport"] == NHL or len(values["ratings"]) < 2:
        raise Invalid("A race needs a winter sport, and two or more ratings in finishing order.")
    sport, rules, before = SPORTS[values["sport"]], reading.parameters(values), np.array(values["ratings"])
    model = RaceElo(sport, rules, {0: values.get("k", rules.k_max)}, len(before))
    model.rating[:] = before
    discipline = next(slug for slug, kind in sport.disciplines.items() if not kind.share)
    order = np.arange(len(before))
    update = model.learn(Race(0, dt.date.min, 0, discipline, "", order, order + 1, order[:0]))
    rows = np.column_stack([before, update.expected, update.actual, update.after - before, update.after])
    title = f"{EXAMPLE}: a race with {len(before)} finishers"
    return Panel(title, "lab/embeds/race.html", {"rows": rows.tolist()}, f"K is {update.k:g}.")


def summer(values: Values) -> Panel:
    before, rules = values["ratings"], reading.parameters(values)
    if values["sport"] == NHL:
        model = _league(before)
        model.start_season(1, {})
        after, centre = list(model.ratings.values()), rules.mean
    else:
        after = discounted(np.array(before), np.zeros(len(before), int), 0, 1, rules).tolist()
        centre = rules.start
    rows = [(old, new - old, new) for old, new in zip(before, after, strict=True)]
    note = f"Each goes {100 * rules.regression:g}% of the way to {centre:g}."
    return Panel(f"{EXAMPLE}: between seasons", "lab/embeds/summer.html", {"rows": rows}, note)
