"""The NHL's own JSON: a week's schedule, a club's season, or a game's play-by-play."""

import datetime as dt
from contextlib import suppress

from ratings.engine.shots import ShotModel
from ratings.sources.dates import parse_date, parse_start
from ratings.sources.documents import Node
from ratings.sources.games import NOT_RATED, PLAYOFF_BY_TYPE, add_game, parse_goals, parse_team
from ratings.sources.league import nhl_season
from ratings.sources.parsing import check, parse_id, parse_season, parse_whole, quoted, required
from ratings.sources.records import Batch, GameRecord, GameStatus
from ratings.sources.rules import MAX_XG
from ratings.sources.shots import game_xg

_CALLED_OFF = {"PPD": GameStatus.POSTPONED, "SUSP": GameStatus.POSTPONED, "CNCL": GameStatus.CANCELLED}


def read_schedule(document: Node, today: dt.date) -> Batch:
    batch = Batch("NHL schedule", "nhl")
    for day in document["gameWeek"].items("days") if document.has("gameWeek") else [document]:
        for game in day["games"].items("games"):
            try:
                if record := _game(batch, game, day.text("date")):
                    add_game(batch, record, today)
            except ValueError as error:
                batch.refuse(0, f"game {quoted(game.text('id'))}: {error}")
    return batch


def read_play_by_play(document: Node, today: dt.date, model: ShotModel | None) -> Batch:
    batch = Batch("NHL play-by-play", "nhl")
    plays = document["plays"].items("plays")
    try:
        if record := _game(batch, document, ""):
            if record.status == GameStatus.FINAL:
                if xg := game_xg(
                    plays, document["homeTeam"].text("id"), document["awayTeam"].text("id"), model
                ):
                    check(None if max(xg) <= MAX_XG else f"its shots add up to more than {MAX_XG:g} xG")
                    record.home_xg, record.away_xg, record.xg_source = *xg, "model"
                else:
                    batch.skipped["xG of games whose shots have no positions"] += 1
            add_game(batch, record, today)
    except ValueError as error:
        batch.refuse(0, f"game {quoted(document.text('id'))}: {error}")
    return batch


def _game(batch: Batch, game: Node, listed_on: str) -> GameRecord | None:
    kind = required(parse_whole(game.text("gameType"), "the game type", 0, 9999), "game type")
    if kind not in PLAYOFF_BY_TYPE:
        batch.skipped[NOT_RATED] += 1
        return None
    date = parse_date(game.text("gameDate") or listed_on)
    home, away = game["homeTeam"], game["awayTeam"]
    record = GameRecord(
        line=0,
        date=date,
        season=parse_season(game.text("season")) if game.text("season") else nhl_season(date),
        home=_team(home, "home"),
        away=_team(away, "away"),
        source_id=parse_id(game.text("id"), "game id"),
        status=_CALLED_OFF.get(game.text("gameScheduleState"), GameStatus.SCHEDULED),
        playoff=PLAYOFF_BY_TYPE[kind],
        neutral=_abroad(game),
    )
    # A game that has been moved may keep its old start for a while. The date is what counts.
    with suppress(ValueError):
        record.start = parse_start(game.text("startTimeUTC"), date)
    if game.text("gameState") in ("FINAL", "OFF") and record.status != GameStatus.CANCELLED:
        record.status = GameStatus.FINAL
        record.home_goals = parse_goals(home.text("score"), "home")
        record.away_goals = parse_goals(away.text("score"), "away")
        record.decision = game["gameOutcome"].text("lastPeriodType") or game["periodDescriptor"].text(
            "periodType"
        )
        if record.decision not in ("", "REG", "OT", "SO"):
            raise ValueError(f"unknown last period {quoted(record.decision)}")
    return record


def _team(team: Node, side: str) -> str:
    return "TBD" if team.text("id") == "-1" else parse_team(team.text("abbrev"), side)


def _abroad(game: Node) -> bool | None:
    """The feed's own neutralSite is no guide: it is true for outdoor games at home too."""
    if zone := game.text("venueTimezone"):
        return zone.startswith(("Europe/", "Asia/", "Australia/", "Africa/"))
    offset = game.text("venueUTCOffset")
    return not offset.startswith("-") if offset else None
