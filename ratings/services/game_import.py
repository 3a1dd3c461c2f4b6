"""Merges a batch of game records into the stored games."""

import datetime as dt
from collections import defaultdict
from copy import copy
from dataclasses import replace
from operator import attrgetter
from typing import Any

from ratings.models import Game
from ratings.models.storage import chunks
from ratings.services import schedule
from ratings.services.game_changes import (
    COLUMNS,
    XG,
    Change,
    GameValues,
    create,
    describe,
    games_changed,
    save,
    values,
)
from ratings.services.game_checks import LOOKS_LIKE, Checks
from ratings.services.game_statements import align, keeps_margin, margin, release_corrections, stated
from ratings.services.report import Report
from ratings.services.team_names import TeamNames
from ratings.sources.records import Batch, GameRecord, GameStatus, XgRecord

DAY = dt.timedelta(days=1)


class GameImport:
    def __init__(self, batch: Batch, report: Report) -> None:
        self.batch, self.report, self.names = batch, report, TeamNames()
        records: list[GameRecord | XgRecord] = [*batch.games, *batch.xg]
        self.games = values(Game.objects.filter(season__in={record.season for record in records}))
        elsewhere = {record.source_id for record in records} - {game.source_id for game in self.games}
        for games in chunks(Game.objects.exclude(source_id=""), "source_id", elsewhere - {""}):
            self.games += values(games)
        self.stored = {game.id: copy(game) for game in self.games}
        self.by_id = {game.source_id: game for game in self.games if game.source_id}
        # A source goes on knowing a game by what it said before an editor's correction.
        self.by_key = {_as_the_source_has_it(game): game for game in self.games if game.corrected}
        self.by_key |= {game.key: game for game in self.games}
        self.seen: dict[int, GameRecord | XgRecord] = {}  # by the identity of the game
        self.stated: dict[int | None, tuple[str, ...]] = {}  # the columns given for each stored game

    def plan(self) -> None:
        preseason = set(map(id, schedule.preseason(self.batch.games, self.names.seasons)))
        # Fixtures first and results last, so that the order of the rows cannot matter.
        for record in sorted(
            self.batch.games,
            key=lambda record: (record.status == GameStatus.FINAL, not record.source_id, record.date),
        ):
            if id(record) in preseason:
                self.report.skip("a preseason game, by its date")
                continue
            try:
                self._take_game(record)
            except ValueError as error:
                self.batch.refuse(record.line, str(error))
        for xg in self.batch.xg:
            try:
                self._take_xg(xg)
            except ValueError as error:
                self.batch.refuse(xg.line, str(error))
        if self.batch.xg and not self.seen and not self.batch.problems:
            self.batch.refuse(
                0, "none of these games is stored yet: import the games, then their expected goals"
            )
        self.games = schedule.tidy(self.games, self.names.seasons, self.seen.keys(), self.report)
        checks = Checks(self.games, self.names.seasons, self.seen.keys(), self.names.franchise)
        for game, cause in checks.refusals():
            self.batch.refuse(getattr(self.seen.get(id(game)), "line", 0), cause)
        for doubt in checks.doubts():
            self.report.assume(doubt)

    def store(self, import_id: int) -> dict[str, Any]:
        """Returns what an undo needs."""
        codes = self.names.franchise
        changes: list[Change] = []
        repeated = defaultdict(list)
        for game in self.games:
            before = self.stored.get(game.id)
            if game == before:
                self.report.unchanged += id(game) in self.seen
                if game.id in self.stated:
                    repeated[self.stated[game.id]].append(game.id)
                continue
            game.last_import_id = import_id
            changes.append((before, game))
            self.report.add(lambda: _summary(before, game, codes), new=not before)  # noqa: B023
        updated = [(before, game) for before, game in changes if before and game]
        save([game for _, game in updated])
        create(sorted((game for before, game in changes if game and not before), key=attrgetter("key")))
        games_changed(changes)
        touched = Game.objects.filter(last_import=import_id).values_list("pk", flat=True)
        return {
            "games": list(touched),
            "games_before": [before.row() for before, _ in updated],
            "games_repeated": list(repeated.items()),
        }

    def _take_game(self, record: GameRecord) -> None:
        key = (
            record.date,
            self.names.find(record.home, record.season),
            self.names.find(record.away, record.season),
        )
        if key[1] == key[2]:
            raise ValueError(f"{record.home} and {record.away} are the same team")
        if not (game := self._match(record, key)):
            game = GameValues(*key, record.season)
            self.games.append(game)
        earlier = self.seen.get(id(game))
        if isinstance(earlier, GameRecord) and _contradicts(earlier, record, game, key):
            raise ValueError(f"this game is also on line {earlier.line}, with another date, teams or result")
        self.seen[id(game)] = record
        if margin(record) == 1 and not (record.decision or keeps_margin(record, game)):
            self.report.assume("no decision was given for a one-goal game, so it counts as won in regulation")
        release_corrections(game, record)
        said = stated(record, key, game, self.names.franchise, live=self.batch.source == "nhl")
        align(game, key, said)
        self._set(game, said)
        self.by_key[key] = game
        if game.source_id:
            self.by_id[game.source_id] = game

    def _match(self, record: GameRecord, key: tuple) -> GameValues | None:
        """By id, or else by date and teams."""
        with_id, on_the_day = self.by_id.get(record.source_id), self.by_key.get(key)
        if not with_id:
            if on_the_day and on_the_day.source_id and record.source_id:
                raise ValueError(
                    f"this game already has the id {on_the_day.source_id}, not {record.source_id}"
                )
            if (
                record.maybe_late
                and not on_the_day
                and (twin := self.by_key.get((key[0] - DAY, *key[1:])))
                and twin.id
            ):
                raise ValueError(LOOKS_LIKE.format(twin.title(self.names.franchise)))
            return on_the_day or self._swapped_fixture(record, key)
        if with_id is on_the_day:
            return with_id
        if with_id.final and with_id.date != key[0] and set(with_id.key[1:]) != set(key[1:]):
            raise ValueError(f"the id {record.source_id} belongs to {with_id.title(self.names.franchise)}")
        if on_the_day and not on_the_day.source_id and not with_id.final:
            # Another source has already put the moved game on its new date.
            with_id.source_id, with_id.status = "", GameStatus.CANCELLED.value
            return on_the_day
        return with_id

    def _swapped_fixture(self, record: GameRecord, key: tuple) -> GameValues | None:
        """The same teams on the same day, at the other's rink. Only a record with an id may move it there."""
        twin = self.by_key.get((key[0], key[2], key[1]))
        if not (twin and twin.id and twin.status == GameStatus.SCHEDULED) or (
            record.source_id and twin.source_id
        ):
            return None
        if not record.source_id:
            raise ValueError(LOOKS_LIKE.format(twin.title(self.names.franchise)))
        return twin

    def _take_xg(self, xg: XgRecord) -> None:
        team, opponent = self.names.find(xg.team, xg.season), self.names.find(xg.opponent, xg.season)
        found = (
            self.by_id.get(xg.source_id),
            self.by_key.get((xg.date, team, opponent)),
            self.by_key.get((xg.date, opponent, team)),
        )
        game = next(
            (game for game in found if game and {game.home_id, game.away_id} == {team, opponent}), None
        )
        if not game:
            self.report.skip("expected goals for a game that is not stored")
            return
        # The home side's row wins, if both sides have one.
        if id(game) not in self.seen or game.home_id == team:
            self.seen[id(game)] = xg
            sides = (xg.team_xg, xg.opponent_xg) if game.home_id == team else (xg.opponent_xg, xg.team_xg)
            self._set(game, dict(zip(XG, (*sides, xg.xg_source), strict=True)))

    def _set(self, game: GameValues, said: dict[str, Any]) -> None:
        kept = game.corrected
        if kept and any(said.get(name) not in (None, getattr(game, name)) for name in kept):
            self.report.skip("an editor's correction was kept")
        names = tuple(name for name, value in said.items() if value is not None and name not in kept)
        for name in names:
            setattr(game, name, said[name])
        if game.id:
            self.stated[game.id] = names


def _as_the_source_has_it(game: GameValues) -> tuple:
    was = {name: game.corrected[name] for name in ("date", "home_id", "away_id") if name in game.corrected}
    if "date" in was:
        was["date"] = game.date.fromisoformat(was["date"])
    return replace(game, **was).key


def _contradicts(earlier: GameRecord, record: GameRecord, game: GameValues, key: tuple) -> bool:
    if not earlier.status == record.status == GameStatus.FINAL:
        return False
    score = attrgetter("date", "home_goals", "away_goals")
    both_say = [
        (a, b)
        for a, b in zip(*map(attrgetter("decision", "home_xg", "away_xg"), (earlier, record)), strict=True)
        if a and b
    ]
    return (
        score(earlier) != score(record)
        or any(a != b for a, b in both_say)
        or (not game.corrected and key != game.key)
    )


def _summary(before: GameValues | None, game: GameValues, codes: dict[int, str]) -> str:
    if not before:
        return f"{game.title(codes)}: {game.outcome()}"
    differing = [
        name.replace("_", " ") for name in COLUMNS[:-2] if getattr(before, name) != getattr(game, name)
    ]
    return f"{game.title(codes)}: {describe(before, game, codes) or ', '.join(differing)}"
