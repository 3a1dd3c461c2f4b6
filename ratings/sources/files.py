"""Reads a file of any supported format, recognised by its content."""

import datetime as dt
from pathlib import Path
from typing import TYPE_CHECKING

from ratings.sources import game_table, ibu, race_table, xg_tables
from ratings.sources.content import check_size, decode, load, opening
from ratings.sources.dates import utc_today
from ratings.sources.documents import Node, parse_json
from ratings.sources.limits import MAX_DOCUMENT_BYTES
from ratings.sources.records import Batch, Facts, SourceError
from ratings.sources.tabular import tables_in

if TYPE_CHECKING:
    from ratings.engine.shots import ShotModel

SUFFIXES = (".csv", ".tsv", ".xlsx", ".json", ".html", ".htm", ".gz")
_NO_FACTS = Facts()
# The more particular layouts come first.
_TABLE_READERS = {
    xg_tables.MONEYPUCK: xg_tables.read_moneypuck,
    xg_tables.NATURAL_STAT_TRICK: xg_tables.read_natural_stat_trick,
    game_table.HOCKEY_REFERENCE: game_table.read_games,
    game_table.FIVETHIRTYEIGHT: game_table.read_games,
    game_table.GAMES: game_table.read_games,
    race_table.RACES: race_table.read_races,
}


def read(
    path: Path,
    facts: Facts = _NO_FACTS,
    *,
    today: dt.date | None = None,
    shot_model: "ShotModel | None" = None,
) -> Batch:
    """Raises SourceError if the file cannot be used at all. Faults in rows are listed in the batch."""
    data, today = load(path), today or utc_today()
    if opening(data) in (b"{", b"["):
        batch = _read_json(parse_json(data), facts, today, shot_model)
    elif opening(data) == b"<":
        from ratings.sources.fis import read_page

        check_size(len(data), MAX_DOCUMENT_BYTES, "The HTML page")
        batch = read_page(decode(data), facts, today)
    else:
        batch = _read_tables(data, facts, today)
    batch.problems.sort(key=lambda problem: problem.line)
    return batch


def _read_json(document: Node, facts: Facts, today: dt.date, shot_model: "ShotModel | None") -> Batch:
    from ratings.sources import nhl

    first = Node(document.value[0] if isinstance(document.value, list) and document.value else None)
    if document.has("plays"):
        return nhl.read_play_by_play(document, today, shot_model)
    if document.has("gameWeek") or document.has("games"):
        return nhl.read_schedule(document, today)
    if document.has("Results") or first.has("IBUId"):
        return ibu.read_results(document, facts, today)
    if first.has("RaceId"):
        return ibu.read_competitions(document, today, facts.venue)
    if first.has("EventId"):
        raise SourceError(
            "This is the IBU's list of events, which has no races. Use Competitions or Results."
        )
    if document.has("standings"):
        raise SourceError("These are the NHL's standings, which are worked out from games. Use a schedule.")
    raise SourceError("The JSON is not an NHL schedule or play-by-play, nor IBU competitions or results.")


def _read_tables(data: bytes, facts: Facts, today: dt.date) -> Batch:
    parts, unused = [], 0
    for sheet, table in tables_in(data, list(_TABLE_READERS)):
        if table:
            parts.append((sheet, _TABLE_READERS[table.layout](table, facts, today)))
        else:
            unused += 1
    if not parts:
        raise SourceError(
            "No header row was found. A table of games needs the columns date, home and away; "
            "a table of races needs date, sport, gender, discipline, athlete and place."
        )
    batch = Batch(parts[0][1].format, "csv")
    for sheet, part in parts:
        batch.games += part.games
        batch.xg += part.xg
        batch.races += part.races
        batch.skipped += part.skipped
        for problem in part.problems:
            batch.refuse(problem.line, problem.cause + (f" (sheet {sheet})" if len(parts) > 1 else ""))
    if len(parts) > 1 and not batch.problems:
        race_table.join_sheets(batch, today)
    if unused:
        batch.skipped["sheets with no table of results"] = unused
    return batch
