"""Choices are callables, so that a new sport or discipline needs no migration."""

from ratings.engine.sports import GENDERS, SPORT_NAMES, SPORTS


def sports() -> dict[str, str]:
    return SPORT_NAMES


def winter_sports() -> dict[str, str]:
    return {slug: sport.name for slug, sport in SPORTS.items()}


def genders() -> dict[str, str]:
    return {code: name.capitalize() for code, name in GENDERS.items()}


def disciplines() -> dict[str, str]:
    return {slug: kind.name for sport in SPORTS.values() for slug, kind in sport.disciplines.items()}
