"""One three-letter Olympic code for each nation."""

from functools import cache, lru_cache

from ratings.sources.builtin import built_in
from ratings.sources.names import fold, words

# The languages in which winter results are commonly kept.
_LANGUAGES = ("en", "de", "fr", "it", "no", "sv", "fi")


@lru_cache(maxsize=4096)
def nation_code(text: str) -> str:
    """The code for a code, an old code or a name. An unknown code is kept; an unknown name is blank."""
    key = _key(text)
    if code := _known().get(key):
        return code
    if len(key) <= 3:
        return key.upper() if len(key) == 3 and key.isalpha() and "/" not in text else ""
    return _translated().get(fold(text), "")


def nation_name(code: str) -> str:
    return _names().get(code, code)


def _key(text: str) -> str:
    return "".join(word for word in words(text) if word not in ("and", "the") or len(text) == 3)


@cache
def _names() -> dict[str, str]:
    return {row["code"]: row["name"] for row in built_in("nations")}


@cache
def _known() -> dict[str, str]:
    return {
        _key(text): row["code"]
        for row in built_in("nations")
        for text in (row["code"], row["name"], row["iso"], *row["others"].split("|"))
        if text
    }


@cache
def _translated() -> dict[str, str]:
    from babel import Locale

    rows = [row for row in built_in("nations") if row["iso"]]
    tables = [Locale.parse(language).territories for language in _LANGUAGES]
    return {fold(table[row["iso"]]): row["code"] for table in tables for row in rows}
