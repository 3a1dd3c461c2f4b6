"""Single values as people write them. Each parser raises ValueError with a cause fit to show."""

import math
import re
import unicodedata
from collections.abc import Mapping
from functools import lru_cache
from typing import TypeVar

from ratings.sources.limits import MAX_ID
from ratings.sources.names import words

T = TypeVar("T")

# What spreadsheets, R, pandas and databases write for nothing.
_BLANKS = {"", "-", "--", "–", "—", "na", "n/a", "#n/a", "nan", "nat", "null", "none", "\\n", "<na>"}
_INVISIBLE = re.compile("[\u00ad\u200b-\u200f\u202a-\u202e\u2060\ufeff]")
# Control characters, and what is left of UTF-8 that was once read in another encoding: "Ã¸" for "ø".
_UNSTORABLE = re.compile("[\x00-\x1f\x7f-\x9f\ud800-\udfff\ufffd]|Ã[^\x00-\x7f]|â€")
_SEASON = re.compile(r"(\d{4})(?:\s*[-–—/_]?\s*(\d{2}|\d{4}))?(?:\.0)?", re.ASCII)


def quoted(text: str) -> str:
    """A value as a message shows it: short, with control characters escaped."""
    return repr(text if len(text) <= 40 else text[:40] + "…")


def cell_text(value: object) -> str:
    """A typed value as CSV would hold it. Whole numbers often arrive as floats."""
    if isinstance(value, float) and value.is_integer():
        return str(int(value))
    return "" if value is None else str(value)


def tidy(text: str) -> str:
    """The text with single spaces and no invisible marks; blank if it only stands for nothing."""
    if not text:
        return text
    text = " ".join(_INVISIBLE.sub("", text).split())
    return "" if text.lower() in _BLANKS else text


def squash(text: str) -> str:
    """A heading or keyword without its case, accents, spaces and punctuation."""
    return "".join(words(text[:200]))


def vocabulary(spellings: Mapping[T, str]) -> dict[str, T]:
    """Index {meaning: "one spelling, another"} by squashed spelling."""
    return {squash(text): meaning for meaning, texts in spellings.items() for text in texts.split(",")}


def parse_word(text: str, known: Mapping[str, T], what: str, hint: str) -> T | None:
    if not tidy(text):
        return None
    if (key := squash(re.sub(r"^(\d+)[.,]0$", r"\1", text.strip()))) not in known:
        raise ValueError(f"unknown {what} {quoted(text)}: use {hint}")
    return known[key]


_FLAGS = vocabulary(
    {True: "1, true, t, yes, y, x, wahr, ja, vrai, oui", False: "0, false, f, no, n, falsch, nein, faux, non"}
)


def parse_flag(text: str, what: str) -> bool | None:
    return parse_word(text, _FLAGS, f"value for {what}", "1 or 0")


def parse_text(text: str, what: str, limit: int, *, required: bool = False) -> str:
    text = unicodedata.normalize("NFC", tidy(text))
    if required and not text:
        raise ValueError(f"the {what} is missing")
    if len(text) > limit:
        raise ValueError(f"the {what} {quoted(text)} is longer than {limit} characters")
    if _UNSTORABLE.search(text):
        raise ValueError(f"the {what} {quoted(text)} holds a control character or a damaged letter")
    return text


def parse_id(text: str, what: str) -> str:
    text = parse_text(text, what, MAX_ID)
    if re.fullmatch(r"\d[.,]\d+E\+\d+", text, re.IGNORECASE):
        raise ValueError(f"a spreadsheet has rounded the {what} to {text}: format that column as text")
    # A numeric column with gaps is saved as decimals, and a formatted one in groups of three.
    if match := re.fullmatch(r"(\d+)[.,]00?|(\d{1,3}(?:[,. ']\d{3}){2,})", text):
        return re.sub(r"\D", "", match[1] or match[2])
    return text


def parse_whole(text: str, what: str, low: int, high: int) -> int | None:
    if not (text := tidy(text)):
        return None
    match = re.fullmatch(r"\+?(\d{1,12})(?:[.,]0{1,2})?", text)
    if not match or not low <= int(match[1]) <= high:
        raise ValueError(f"{what} must be a whole number from {low} to {high}, not {quoted(text)}")
    return int(match[1])


def parse_number(text: str, what: str, low: float, high: float) -> float | None:
    """No quantity read here reaches a thousand, so a comma can only be a decimal comma."""
    if not (text := tidy(text)):
        return None
    try:
        number = float(text.replace(",", ".").replace("−", "-").replace("_", " "))
    except ValueError:
        number = math.nan
    if not low <= number <= high:
        raise ValueError(f"{what} must be a number from {low:g} to {high:g}, not {quoted(text)}")
    return number


@lru_cache(maxsize=512)
def parse_season(text: str) -> int:
    """The year in which "2022-23", "2022-2023", "20222023", "2022/23" or "2022" starts."""
    if match := _SEASON.fullmatch(tidy(text)):
        first, second = int(match[1]), match[2]
        if 1800 < first < 2200 and (not second or str(first + 1).endswith(second)):
            return first
    raise ValueError(f"{quoted(text)} is not a season: write it like 2022-23")


def required(value: T | None, what: str) -> T:
    if value is None:
        raise ValueError(f"the {what} is missing")
    return value


def check(problem: str | None) -> None:
    if problem:
        raise ValueError(problem)
