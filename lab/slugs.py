from collections.abc import Callable
from itertools import count

from ratings.sources.names import words

LONGEST = 70  # leaves room for a number


def slugged(text: str) -> str:
    """Unlike Django's slugify, this spells out letters such as ø and ß."""
    return "-".join(words(text))[:LONGEST].rstrip("-")


def free_slug(text: str, taken: Callable[[str], bool]) -> str:
    base = slugged(text) or "untitled"
    tries = (f"{base}-{number}" if number > 1 else base for number in count(1))
    return next(slug for slug in tries if not taken(slug))
