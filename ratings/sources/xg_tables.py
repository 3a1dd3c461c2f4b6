"""Other people's expected goals: MoneyPuck's game-by-game files and Natural Stat Trick's games table."""

import datetime as dt
import re

from ratings.sources.dates import parse_date
from ratings.sources.games import NOT_RATED, PLAYOFF_BY_TYPE, game_type, parse_team, parse_xg
from ratings.sources.league import nhl_season
from ratings.sources.names import words
from ratings.sources.parsing import check, parse_id, parse_number, quoted, required, squash, tidy
from ratings.sources.records import Batch, Facts, SourceError, XgRecord
from ratings.sources.rules import future_problem, season_problem
from ratings.sources.tables import Layout, Table

_MONEYPUCK = ("game_date", "player_team", "opposing_team", "situation", "x_goals_for", "x_goals_against")
MONEYPUCK = Layout("MoneyPuck games", dict.fromkeys((*_MONEYPUCK, "game_id", "position"), ""), _MONEYPUCK)
_STAT_TRICK = ("game", "team", "toi", "xgf", "xga")
NATURAL_STAT_TRICK = Layout("Natural Stat Trick games", dict.fromkeys(_STAT_TRICK, ""), _STAT_TRICK)

_GAME_TITLE = re.compile(r"(\S+) [-–] (\D+) \d+, (\D+) \d+")
_WHOLE_GAME = 59  # minutes, allowing for gaps in the shift charts


def read_moneypuck(table: Table, facts: Facts, today: dt.date) -> Batch:
    batch = Batch(MONEYPUCK.name, "csv")
    dates = table.dates(facts.date_order, "game_date")

    def read(line: int, row: dict[str, str]) -> None:
        if row["situation"].strip().lower() != "all":
            batch.skipped["rows for part of a game"] += 1
            return
        if squash(row["position"]) not in ("", "teamlevel"):
            raise SourceError("This MoneyPuck file is for lines or players. Use a team's game-by-game file.")
        source_id = parse_id(row["game_id"], "game id")
        if game_type(source_id) not in (None, *PLAYOFF_BY_TYPE):
            batch.skipped[NOT_RATED] += 1
            return
        teams = parse_team(row["player_team"], "first"), parse_team(row["opposing_team"], "opposing")
        xg = row["x_goals_for"], row["x_goals_against"]
        batch.xg.append(_record(line, dates.read(row["game_date"]), teams, xg, "moneypuck", today, source_id))

    table.each(batch, read)
    if not batch.xg and not batch.problems:
        raise SourceError('This MoneyPuck file has no games with the situation "all".')
    return batch


def read_natural_stat_trick(table: Table, facts: Facts, today: dt.date) -> Batch:
    batch = Batch(NATURAL_STAT_TRICK.name, "csv")

    def read(line: int, row: dict[str, str]) -> None:
        if not (title := _GAME_TITLE.fullmatch(tidy(row["game"])[:200])):
            raise ValueError(f"{quoted(row['game'])} is not a game like '2020-08-01 - Jets 1, Flames 4'")
        minutes = required(parse_number(row["toi"].split(":")[0], "TOI", 0, 300), "TOI")
        if minutes < _WHOLE_GAME:
            raise ValueError(f"the row covers {minutes:g} minutes: export All Strengths, not 5v5")
        team = parse_team(row["team"], "first")
        others = [side for side in (title[2], title[3]) if not _same_team(team, side)]
        if len(others) != 1:
            raise ValueError(f"{team} is not one of the two teams in {quoted(row['game'])}")
        teams, xg = (team, parse_team(others[0], "opposing")), (row["xgf"], row["xga"])
        batch.xg.append(_record(line, parse_date(title[1]), teams, xg, "natural-stat-trick", today))

    table.each(batch, read)
    return batch


def _same_team(name: str, nickname: str) -> bool:
    """A nickname ends as the name does, except that "Utah HC" only begins as "Utah Hockey Club" does."""
    full, short = words(name), words(nickname)
    return full[-1:] == short[-1:] or full[:1] == short[:1]


def _record(
    line: int,
    date: dt.date,
    teams: tuple[str, str],
    xg: tuple[str, str],
    source: str,
    today: dt.date,
    source_id: str = "",
) -> XgRecord:
    season = nhl_season(date)
    check(season_problem(date, season, nhl=True) or future_problem(date, today))
    own, against = (required(parse_xg(text), "xG") for text in xg)
    return XgRecord(line, date, season, *teams, own, against, source, source_id)
