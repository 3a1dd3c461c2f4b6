"""Real results that cannot be committed, found through FROSTRANK_TEST_DATA."""

import csv
import gzip
import os
from pathlib import Path

import pytest


def outside(name: str) -> Path:
    folder = os.environ.get("FROSTRANK_TEST_DATA")
    if not folder:
        pytest.skip("needs real results: set FROSTRANK_TEST_DATA to their folder")
    return Path(folder).resolve() / name


def outside_rows(name: str) -> list[dict[str, str]]:
    opener = gzip.open if name.endswith(".gz") else open
    with opener(outside(name), "rt", encoding="utf-8") as file:
        return list(csv.DictReader(file))
