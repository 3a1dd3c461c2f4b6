"""How a fitted parameter is declared."""

from dataclasses import field


def parameter(default: float, low: float, high: float, text: str) -> float:
    """A dataclass field. Fitting keeps it from `low` to `high`, and is drawn gently toward `default`."""
    return field(default=default, metadata={"low": low, "high": high, "help": text})
