"""The small tables that ship with the package."""

import csv
from pathlib import Path

DATA = Path(__file__).parent / "data"


def built_in(name: str) -> list[dict[str, str]]:
    with (DATA / f"{name}.csv").open(encoding="utf-8", newline="") as file:
        return list(csv.DictReader(file))
