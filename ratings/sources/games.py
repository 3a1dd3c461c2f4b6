"""What every hockey reader does to a game before keeping it."""

import datetime as dt
import re
from functools import lru_cache

from ratings.sources.limits import MAX_TEAM
from ratings.sources.names import fold
from ratings.sources.parsing import check, parse_number, parse_text, parse_whole
from ratings.sources.records import Batch, GameRecord, GameStatus
from ratings.sources.rules import MAX_GOALS, MAX_XG, future_problem, score_problem, season_problem

NOT_RATED = "preseason, all-star and international games"
# The league's game types: whether each one that is rated is a playoff game.
PLAYOFF_BY_TYPE = {2: False, 3: True}


@lru_cache(maxsize=256)
def parse_goals(text: str, side: str) -> int | None:
    return parse_whole(text, f"{side} goals", 0, MAX_GOALS)


@lru_cache(maxsize=1024)
def parse_team(text: str, side: str) -> str:
    return parse_text(text, f"{side} team", MAX_TEAM, required=True)


def parse_xg(text: str) -> float | None:
    return parse_number(text, "xG", 0, MAX_XG)


def game_type(source_id: str) -> int | None:
    """The type within one of the league's ids: 2023021166 is game 1166 of type 2 in 2023-24."""
    return int(source_id[4:6]) if re.fullmatch(r"(19|20)\d\d[01]\d{5}", source_id) else None


def add_game(batch: Batch, game: GameRecord, today: dt.date) -> None:
    """Keep a game, or raise ValueError if it cannot have happened."""
    if fold(game.home) in ("tbd", "tba") or fold(game.away) in ("tbd", "tba"):
        batch.skipped["games whose teams are not yet known"] += 1
        return
    if fold(game.home) == fold(game.away):
        raise ValueError(f"{game.home} cannot play itself")
    check(season_problem(game.date, game.season, nhl=True))
    if game.status == GameStatus.FINAL:
        if game.home_goals is None or game.away_goals is None:
            raise ValueError("a finished game needs both teams' goals")
        check(future_problem(game.date, today))
        check(score_problem(game.season, game.playoff, game.home_goals, game.away_goals, game.decision))
    batch.games.append(game)
