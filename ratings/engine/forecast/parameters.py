"""How a fitted parameter is declared."""

from ratings.engine.parameters import number


def parameter(default: float, low: float, high: float, give: float, text: str) -> float:
    """A dataclass field that must lie from `low` to `high`.

    `give` is how far from `default` a fit may plausibly end up, before any results are seen.
    """
    return number(float(default), low, high, text, give=give)
