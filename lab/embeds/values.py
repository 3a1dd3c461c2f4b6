"""Readers for the values in a tag. Each raises ValueError with what it wanted."""

import datetime as dt
import re
from collections.abc import Callable, Iterable
from typing import Any

from lab.models.glossary import split_commas
from ratings.sources.parsing import parse_season

Reader = Callable[[str], Any]
NUMBER = re.compile(r"-?[0-9]{1,6}(\.[0-9]{1,6})?")


def one_of(choices: Iterable[str]) -> Reader:
    listed = tuple(choices)

    def read(text: str) -> str:
        if text.lower() not in listed:
            raise ValueError(f"one of {', '.join(listed)}")
        return text.lower()

    return read


def number(low: int, high: int, kind: type = float) -> Reader:
    def read(text: str) -> float:
        if not NUMBER.fullmatch(text) or (kind is int and "." in text) or not low <= float(text) <= high:
            raise ValueError(f"a {'whole ' * (kind is int)}number from {low} to {high}")
        return kind(text)

    return read


def several(each: Reader, most: int) -> Reader:
    def read(text: str) -> tuple:
        parts = split_commas(text)
        if not 1 <= len(parts) <= most:
            raise ValueError(f"up to {most} values with commas between")
        return tuple(map(each, parts))

    return read


def date(text: str) -> dt.date:
    try:
        if 1900 <= (day := dt.date.fromisoformat(text)).year < 2200:
            return day
    except ValueError:
        pass
    raise ValueError("a date such as 2026-01-31")


def season(text: str) -> int:
    try:
        return parse_season(text)
    except ValueError:
        raise ValueError("a season such as 2024-25") from None


def gap(text: str) -> float | str:
    try:
        return text if text == "home_ice" else number(-2000, 2000)(text)
    except ValueError as error:
        raise ValueError(f"home_ice or {error}") from None
