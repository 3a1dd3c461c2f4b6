"""Imports other people's chances, to compare ours with."""

from pathlib import Path

from ratings.models import Game, Yardstick
from ratings.models.storage import fetch, locked
from ratings.services.team_names import TeamNames
from ratings.sources.records import MAX_PROBLEMS, Problem, SourceError


def add_yardsticks(path: Path, date_order: str = "") -> dict[str, int]:
    """Replaces any of the same names, and returns how many stored games each covers."""
    from ratings.sources.yardsticks import read_yardsticks

    records, problems = read_yardsticks(path, date_order)
    with locked():
        names, found = TeamNames(), dict[str, list[tuple]]()
        stored = {
            row[1:]: row[0] for row in fetch(Game.objects.values_list("pk", "date", "home_id", "away_id"))
        }
        for record in records:
            try:
                key = (
                    record.date,
                    names.find(record.home, record.season),
                    names.find(record.away, record.season),
                )
            except ValueError as error:
                problems.append(Problem(record.line, str(error)))
                continue
            for name, chance in record.chances.items() if key in stored else ():
                found.setdefault(name, []).append((stored[key], chance, record.date))
        if problems:
            raise SourceError("\n".join(map(str, sorted(problems)[:MAX_PROBLEMS])))
        if not found:
            raise SourceError("None of these games is stored. Import the games first.")
        for name, rows in found.items():
            values = {
                "chances": {game: chance for game, chance, _ in rows},
                "last_date": max(row[2] for row in rows),
            }
            Yardstick.objects.update_or_create(name=name, defaults={**values, "score": None})
    return {name: len(rows) for name, rows in found.items()}
