"""Reads a file of any supported format, recognised by its content."""

import datetime as dt
from pathlib import Path
from typing import Any

from ratings.sources import game_table, race_table
from ratings.sources.content import encoding_of, load
from ratings.sources.limits import MAX_FILE_BYTES
from ratings.sources.records import Batch, Facts, SourceError
from ratings.sources.tables import text_table

__all__ = ["MAX_FILE_BYTES", "SUFFIXES", "read"]

SUFFIXES = (".csv", ".tsv", ".xlsx", ".json", ".html", ".htm", ".gz")
_NO_FACTS = Facts()
_READERS = [
    (game_table.HOCKEY_REFERENCE, game_table.read_games),
    (game_table.FIVETHIRTYEIGHT, game_table.read_games),
    (game_table.GAMES, game_table.read_games),
    (race_table.RACES, race_table.read_races),
]


def read(
    path: Path, facts: Facts = _NO_FACTS, *, today: dt.date | None = None, shot_model: Any = None
) -> Batch:
    data = load(path)
    table = text_table(data, encoding_of(data), [layout for layout, _ in _READERS])
    if table is None:
        raise SourceError("No table of games or race results was found.")
    reader = next(reader for layout, reader in _READERS if layout is table.layout)
    batch = reader(table, facts, today or dt.datetime.now(dt.UTC).date())
    batch.problems.sort()
    return batch
