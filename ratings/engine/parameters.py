"""Every number in the rating rules, with its default, its bounds and its meaning."""

import dataclasses
from collections.abc import Mapping
from dataclasses import dataclass
from typing import Any, TypeVar

from ratings.engine.sports import NHL

P = TypeVar("P")


def number(default: float, low: float, high: float, help: str, **more: float) -> Any:
    return dataclasses.field(default=default, metadata={"low": low, "high": high, "help": help, **more})


@dataclass(frozen=True)
class GameParameters:
    k: float = number(12.0, 0, 100, "The most rating points that one game of weight 1 can move.")
    home_ice: float = number(50.0, -200, 200, "Rating points added to the home side's chance.")
    mean: float = number(1505.0, 500, 2500, "Where teams start, and what they return toward each summer.")
    expansion: float = number(1490.0, 500, 2500, "Where a new franchise starts.")
    regression: float = number(0.3, 0, 1, "The share of the way back to the mean, each summer.")
    mov_slope: float = number(0.6686, 0, 5, "How fast a game's weight grows with the log of the margin.")
    mov_base: float = number(0.8048, 0, 5, "The weight of a one-goal game or a tie.")
    mov_damping: float = number(2.05, 1.5, 100, "The smaller, the less a favourite's big win counts.")
    mov_edge: float = number(0.001, 0, 0.001, "How much each point of the winner's edge damps the weight.")
    xg_slope: float = number(1.5, 0, 10, "How sharply a lead in expected goals counts as a win.")
    overtime_share: float = number(0.22, 0, 1, "The share of simulated games that pass regulation.")
    shootout_share: float = number(0.08, 0, 1, "The share of simulated games that reach a shootout.")
    runs: int = number(10_000, 100, 1_000_000, "Seasons simulated for the published odds.")
    seed: int = number(0, 0, 2**31, "The seed of the published simulation.")

    def __post_init__(self) -> None:
        if self.shootout_share > self.overtime_share:
            raise ValueError("shootout_share cannot be above overtime_share.")


@dataclass(frozen=True)
class RaceParameters:
    start: float = number(1300.0, 500, 2500, "Where athletes start, and what they return toward.")
    k_min: float = number(1.0, 0, 20, "The lowest K, which the fullest season gets.")
    k_max: float = number(5.0, 0, 20, "The highest K, which thin seasons and a first season get.")
    regression: float = number(0.15, 0, 1, "The share of the way back to the start, each 1 July.")
    discount_inactive: bool = number(True, 0, 1, "Whether athletes who sat a season out go back too.")
    combined_share: float = number(0.8, 0, 1, "The share of K in an alpine combined.")
    team_share: float = number(0.25, 0, 1, "The share of K in relays and other events for four.")
    pair_share: float = number(0.5, 0, 1, "The share of K in team sprints and single mixed relays.")

    def __post_init__(self) -> None:
        if self.k_min > self.k_max:
            raise ValueError("k_min cannot be above k_max.")


def defaults(sport: str) -> GameParameters | RaceParameters:
    return GameParameters() if sport == NHL else RaceParameters()


def fields(parameters: Any) -> dict[str, dataclasses.Field]:
    return {field.name: field for field in dataclasses.fields(parameters)}


def changed(parameters: P, values: Mapping[str, object]) -> P:
    """A copy with `values`, which may be text. Raises ValueError with the cause."""
    known = fields(parameters)
    if unknown := sorted(values.keys() - known.keys()):
        raise ValueError(f"There is no parameter '{unknown[0]}'. Choose from {', '.join(known)}.")
    parsed = {name: _parse(known[name], str(value).strip().lower()) for name, value in values.items()}
    return dataclasses.replace(parameters, **parsed)  # type: ignore[type-var]


def _parse(field: dataclasses.Field, text: str) -> float:
    if field.type is bool:
        if text not in ("true", "false", "1", "0"):
            raise ValueError(f"{field.name} must be true or false.")
        return text in ("true", "1")
    low, high = field.metadata["low"], field.metadata["high"]
    try:
        value = int(text) if field.type is int else float(text)
        if low <= value <= high:
            return value
    except ValueError:
        pass
    kind = "a whole number" if field.type is int else "a number"
    raise ValueError(f"{field.name} must be {kind} from {low} to {high}.")
