"""How a fitted parameter is declared."""

from dataclasses import field


def parameter(default: float, low: float, high: float, give: float, text: str) -> float:
    """A dataclass field that must lie from `low` to `high`.

    `give` is how far from `default` a fit may plausibly end up, before any results are seen.
    """
    return field(default=float(default), metadata={"low": low, "high": high, "give": give, "help": text})
