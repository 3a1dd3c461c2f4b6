"""Other people's published home-win chances, to score our own against."""

import datetime as dt
import re
from dataclasses import dataclass, replace
from pathlib import Path

from ratings.sources.content import load
from ratings.sources.game_table import GAMES
from ratings.sources.games import parse_team
from ratings.sources.league import nhl_season
from ratings.sources.limits import MAX_ID
from ratings.sources.parsing import check, parse_number, parse_text, tidy
from ratings.sources.records import Batch, Problem, SourceError
from ratings.sources.rules import season_problem
from ratings.sources.tables import Layout
from ratings.sources.tabular import only_table

_NUMBER = re.compile(r"\s*[.,]?\d")
_YARDSTICKS = Layout("table of yardsticks", GAMES.columns, ("date", "home", "away"))


@dataclass(slots=True)
class YardstickRecord:
    line: int
    date: dt.date
    season: int
    home: str
    away: str
    chances: dict[str, float]  # by yardstick, without those that are blank


def read_yardsticks(path: Path, date_order: str = "") -> tuple[list[YardstickRecord], list[Problem]]:
    """Every named column of numbers that a table of games would not have is a yardstick."""
    table = only_table(load(path), _YARDSTICKS)
    extra = [(tidy(name), at) for at, name in enumerate(table.header) if at not in table.positions.values()]
    numeric = {
        at
        for line, cells in table.grid()
        if line > table.line
        for at, cell in enumerate(cells)
        if _NUMBER.match(cell)
    }
    extra = [(name, at) for name, at in extra if name and at in numeric]
    if not extra or len(dict(extra)) < len(extra):
        raise SourceError("Give each yardstick one column of home-win chances, headed by its name.")
    fields = {f"yardstick {name}": at for name, at in extra}
    table = replace(table, positions=table.positions | fields)
    batch, dates, records = Batch(_YARDSTICKS.name, "csv"), table.dates(date_order), []
    for line, (day, home, away, *cells) in table.rows(batch, ("date", "home", "away", *fields)):
        try:
            date = dates.read(day)
            check(season_problem(date, nhl_season(date), nhl=True))
            chances = {
                parse_text(name, "yardstick's name", MAX_ID): chance
                for (name, _), cell in zip(extra, cells, strict=True)
                if (chance := _chance(tidy(cell), name)) is not None
            }
            teams = parse_team(home, "home"), parse_team(away, "away")
            records.append(YardstickRecord(line, date, nhl_season(date), *teams, chances))
        except ValueError as error:
            batch.refuse(line, str(error))
    return records, batch.problems


def _chance(text: str, name: str) -> float | None:
    whole = 100 if text.endswith("%") else 1
    value = parse_number(text.removesuffix("%"), f"the chance under {name}", 0, whole)
    if value in (0, whole):
        raise ValueError(f"the chance under {name} is {text}, and a certainty cannot be scored")
    return None if value is None else value / whole
