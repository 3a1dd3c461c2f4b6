"""Tables of games: our own CSV, Hockey-Reference's export and FiveThirtyEight's file."""

import datetime as dt
import re
from functools import lru_cache

from ratings.sources.dates import parse_start
from ratings.sources.games import (
    NOT_RATED,
    PLAYOFF_BY_TYPE,
    add_game,
    game_type,
    parse_goals,
    parse_team,
    parse_xg,
)
from ratings.sources.league import LEAGUE_ZONE, nhl_season
from ratings.sources.names import words
from ratings.sources.parsing import (
    parse_flag,
    parse_id,
    parse_season,
    parse_word,
    quoted,
    squash,
    tidy,
    vocabulary,
)
from ratings.sources.records import Batch, Facts, GameRecord, GameStatus, SourceError
from ratings.sources.tables import Layout, Table

_HOME, _AWAY = ("home", "host"), ("away", "visitor", "visiting", "visitors", "road", "guest")


def _sided(sides: tuple[str, ...], forms: str) -> str:
    return ",".join(form.format(side) for form in forms.split(",") for side in sides)


_TEAM = "{} team abbr,{} abbr,{} team abbrev,{} code,{},{} team,team {},{} team name,{} name,{} club"
_GOALS = "{} goals,{} score,{} team score,{} team goals,goals {},score {},{} g,{} final"
_XG = "{} xg,xg {},{} expected goals,expected goals {},{} xgoals,{} team xg,{} xgf"
_COLUMNS = {
    "game_id": "game pk, nhl id",
    "date": "game date, match date, date played, datum, day",
    "start": "start utc, start time utc",
    "season": "",
    "stage": "game type, season type, phase",
    "playoff": "playoffs, is playoff, postseason",
    "home": _sided(_HOME, _TEAM),
    "away": _sided(_AWAY, _TEAM),
    "home_goals": _sided(_HOME, _GOALS) + ",hg",
    "away_goals": _sided(_AWAY, _GOALS) + ",ag,vg",
    "decision": "decided in, decided by, ended in, last period type, result type, period type",
    "overtime": "ot, ot so, extra time",
    "shootout": "so",
    "status": "game status, game state",
    "neutral": "neutral site, is neutral, neutral venue",
    "point_forfeited": "",
    "home_xg": _sided(_HOME, _XG),
    "away_xg": _sided(_AWAY, _XG),
    "notes": "note",
}


def _by_position(headings: list[str]) -> list[str]:
    """Name the goals column that follows each team's, and the unnamed one that says OT or SO."""
    headings = list(headings)
    sides = {"home": "home", "hometeam": "home"} | dict.fromkeys(("visitor", "away", "awayteam"), "away")
    last = 0
    for at in range(1, len(headings)):
        if headings[at - 1] in sides and re.fullmatch(r"(g|goals|score)[12]?", headings[at]):
            headings[at], last = sides[headings[at - 1]] + "goals", at
    if last and last + 1 < len(headings) and re.fullmatch(r"(unnamed|column|x)?\d*", headings[last + 1]):
        headings[last + 1] = "overtime"
    return headings


GAMES = Layout("game table", _COLUMNS, ("home", "away"), _by_position)
HOCKEY_REFERENCE = Layout(
    "Hockey-Reference export",
    _COLUMNS | {"start": "time", "attendance": "att", "log": ""},
    ("date", "home", "away", "attendance", "log"),
    _by_position,
)
FIVETHIRTYEIGHT = Layout(
    "FiveThirtyEight forecast", _COLUMNS | {"home_team_winprob": ""}, ("home", "away", "home_team_winprob")
)

_STAGES = vocabulary(
    {
        "regular": "regular, regular season, reg, r, rs, 2, 02",
        "playoff": "playoff, playoffs, postseason, post, p, po, 3, 03",
        "other": "preseason, pre, pr, exhibition, all-star, international, olympics, 1, 01, 4, 9, 12, 19, 20",
    }
)
_DECISIONS = vocabulary(
    {
        "REG": "reg, regulation, regular, regular time, rt, ft, final",
        "OT": "ot, overtime, final ot, f ot, aet,"
        + ",".join(f"{n}ot,ot{n},final {n}ot" for n in range(1, 10)),
        "SO": "so, shootout, final so, f so, gws",
    }
)
_STATUSES = vocabulary(
    {
        GameStatus.FINAL: "final, off, post, finished, played, completed, complete, f, f ot, f so,"
        "final ot, final so, final 2ot, final 3ot, final 4ot, final 5ot",
        GameStatus.SCHEDULED: "scheduled, fut, pre, upcoming, fixture, live, in, in progress, crit, over",
        GameStatus.POSTPONED: "postponed, ppd, suspended",
        GameStatus.CANCELLED: "cancelled, canceled, cncl",
    }
)
# A venue note ends in a state, a province or a country. DE is Germany: Delaware has no arena.
_ABROAD = re.compile(
    r"\b(CZE?|FIN?|SE|SWE|DE|GER|GB|UK|CH|AT|SK|FR|AU|JP|CN|NO|DK)\)"
    r"|(?i:\b(global series|czech\w*|finland|sweden|germany|england|japan|switzerland|australia|"
    r"prague|helsinki|tampere|stockholm|gothenburg|berlin|london|tokyo)\b)"
)


def read_games(table: Table, facts: Facts, today: dt.date) -> Batch:
    _check_columns(table)
    batch = Batch(table.layout.name, "csv")
    dates = table.dates(facts.date_order, zone=LEAGUE_ZONE)
    ours = table.layout is GAMES
    # Hockey-Reference prints Eastern time.
    zone = LEAGUE_ZONE if table.layout is HOCKEY_REFERENCE else dt.UTC
    blank_is_regulation = table.has("overtime")

    def read(line: int, row: dict[str, str]) -> None:
        date = dates.read(row["date"])
        # FiveThirtyEight names a season by the year in which it ends.
        season = parse_season(row["season"]) if ours and tidy(row["season"]) else nhl_season(date)
        source_id = parse_id(row["game_id"], "game id")
        stage = _stage(row["stage"], row["playoff"], game_type(source_id))
        if stage == "other":
            batch.skipped[NOT_RATED] += 1
            return
        game = GameRecord(
            line, date, season, parse_team(row["home"], "home"), parse_team(row["away"], "away"), source_id
        )
        game.playoff = stage == "playoff" if stage else None
        game.start = parse_start(row["start"], date, zone) or dates.instant(row["date"])
        game.maybe_late = dates.maybe_late(row["date"])
        game.point_forfeited = parse_flag(row["point_forfeited"], "point_forfeited")
        if ours:
            game.neutral = parse_flag(row["neutral"], "neutral")
            game.neutral_stated = game.neutral is not None
        elif _ABROAD.search(row["notes"]):
            game.neutral = True
        _read_result(game, row, blank_is_regulation)
        add_game(batch, game, today)

    table.each(batch, read)
    return batch


def _check_columns(table: Table) -> None:
    if not table.has("date"):
        raise SourceError("The table of games has no date column.")
    if table.has("home_goals") and table.has("away_goals"):
        return
    # Without this, results under an unknown heading would pass for fixtures.
    for at, heading in enumerate(table.headings):
        if re.search(r"goals|score|result|^g\d?$|decision", heading) or at in (
            table.positions.get("home_goals"),
            table.positions.get("away_goals"),
        ):
            raise SourceError(
                f"The column {quoted(table.header[at])} suggests results, but each team's goals were not "
                "found. Head their columns home_goals and away_goals."
            )


@lru_cache(maxsize=256)
def _stage(stage: str, playoff: str, kind: int | None) -> str | None:
    if named := parse_word(stage, _STAGES, "stage", "regular or playoff"):
        return named
    flag = parse_flag(playoff, "playoff")
    if flag is None and kind is not None:
        if kind not in PLAYOFF_BY_TYPE:
            return "other"
        flag = PLAYOFF_BY_TYPE[kind]
    return None if flag is None else "playoff" if flag else "regular"


@lru_cache(maxsize=256)
def _decision(decision: str, overtime: str, shootout: str) -> str:
    if named := parse_word(decision, _DECISIONS, "decision", "REG, OT or SO"):
        return named
    if squash(shootout) == "so" or parse_flag(shootout, "shootout"):
        return "SO"
    return _DECISIONS.get(squash(overtime)) or ("OT" if parse_flag(overtime, "overtime") else "")


def _read_result(game: GameRecord, row: dict[str, str], blank_is_regulation: bool) -> None:
    game.home_xg, game.away_xg = parse_xg(row["home_xg"]), parse_xg(row["away_xg"])
    if (game.home_xg is None) != (game.away_xg is None):
        raise ValueError("xG is given for one team only")
    game.xg_source = "" if game.home_xg is None else "upload"
    goals = parse_goals(row["home_goals"], "home"), parse_goals(row["away_goals"], "away")
    status = parse_word(row["status"], _STATUSES, "status", "scheduled, final, postponed or cancelled")
    if status is None and goals == (None, None):
        noted = {_STATUSES.get(word) for word in words(row["notes"])} if row["notes"] else set()
        called_off = (state for state in (GameStatus.CANCELLED, GameStatus.POSTPONED) if state in noted)
        status = next(called_off, GameStatus.SCHEDULED)
    game.status = status or GameStatus.FINAL
    decision = _decision(row["decision"], row["overtime"], row["shootout"])
    if game.status != GameStatus.FINAL:
        if goals == (None, None) and tidy(row["decision"]):
            raise ValueError(f"the game has the decision {decision} but no score")
        return
    game.home_goals, game.away_goals = goals
    # A plain "Final" is also said of games that went to overtime.
    decision = decision or _DECISIONS.get(squash(row["status"]), "").replace("REG", "")
    game.decision = decision or ("REG" if blank_is_regulation else "")
