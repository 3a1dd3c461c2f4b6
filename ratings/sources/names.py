"""Names as people compare them, whatever their case, accents or word order."""

import re
from functools import lru_cache

from anyascii import anyascii

# Timing systems spell ø, ä, ü and å as oe, ae, ue and aa, while other sources just drop the mark.
_SPELLED_OUT = re.compile(r"(?<=a)[ae]+|(?<=[ou])e+")
_INITIALS = re.compile(r"(\w\.-?)*\w\.?|[A-Z]J|J[B-DF-HJ-NP-TV-Z]")


def words(text: str) -> list[str]:
    """The text's words, in lower-case ASCII."""
    return re.findall(r"[a-z0-9]+", re.sub("['`]", "", anyascii(text).lower()))


@lru_cache(maxsize=65536)
def fold(text: str) -> str:
    """A form for matching and search, never for display: Klæbo, KLAEBO and Klabo are all "klabo"."""
    return _SPELLED_OUT.sub("", " ".join(words(text)))


def name_key(name: str) -> str:
    return " ".join(sorted(fold(name).split()))


def display_name(name: str) -> str:
    """Turn a result sheet's "BOE Johannes Thingnes" into "Johannes Thingnes Boe"."""
    parts = name.split()
    given = next((index for index, part in enumerate(parts) if not _in_capitals(part)), 0)
    if not given:
        return name
    family = " ".join(parts[:given]).rstrip(",").title()
    return " ".join([*parts[given:], re.sub(r"\bMc(\w)", lambda match: "Mc" + match[1].upper(), family)])


def _in_capitals(word: str) -> bool:
    return re.sub("^Ma?c|ß", "", word).isupper() and not _INITIALS.fullmatch(word)
