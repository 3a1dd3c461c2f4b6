"""Reads the environment. A mistyped variable stops the program, and says what it should be."""

import os
import re
from typing import Any

import environ


def require(holds: object, message: str) -> None:
    if not holds:
        raise SystemExit(message)


def text(name: str, default: str = "") -> str:
    return os.environ.get(name, "").strip() or default


def whole(name: str, default: int) -> int:
    require(re.fullmatch("[0-9]*", text(name)), f"{name} must be a whole number, such as {default}.")
    return int(text(name) or default)


def number(name: str, default: float) -> float:
    require(
        re.fullmatch(r"([0-9]*\.?[0-9]+)?", text(name)),
        f"{name} must be a number with no unit, such as {default}.",
    )
    return float(text(name) or default)


def database(name: str) -> dict[str, Any]:
    try:
        found = environ.Env.db_url_config(text(name))
    except ValueError:  # whose message may quote the password
        raise SystemExit(
            f"{name} cannot be read. In a password, write / as %2F, # as %23 and ? as %3F."
        ) from None
    require(
        re.search("postgresql|sqlite", found.get("ENGINE", "")), f"{name} must name PostgreSQL or SQLite."
    )
    return found
