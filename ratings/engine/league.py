"""One season's teams and rules."""

from dataclasses import dataclass
from enum import StrEnum
from functools import cached_property

import numpy as np

from ratings.engine.events import Ints


class NoOdds(Exception):
    """A season cannot be simulated. The message tells a reader why."""


class Format(StrEnum):
    CONFERENCE = "conference"  # 2005-06 to 2012-13
    WILD_CARD = "wild-card"
    DIVISIONAL = "divisional"  # 2020-21
    STOPPED = "stopped"  # 2019-20


# What follows points and games played, before head-to-head.
TIEBREAKS = {"wins": ("wins",), "row": ("row",), "rw": ("rw", "row", "wins")}


@dataclass(frozen=True)
class League:
    """Arrays over teams follow the order of `teams`."""

    teams: tuple[int, ...]
    conference: tuple[str, ...]
    division: tuple[str, ...]
    tiebreak: str
    format: str

    @cached_property
    def index(self) -> dict[int, int]:
        return {team: position for position, team in enumerate(self.teams)}

    @cached_property
    def conferences(self) -> list[list[Ints]]:
        """The members of each division of each conference."""
        groups = list(zip(self.conference, self.division, strict=True))
        found: dict[str, list[Ints]] = {}
        for group in sorted(set(groups)):
            found.setdefault(group[0], []).append(np.flatnonzero([other == group for other in groups]))
        return list(found.values())

    @property
    def divisions(self) -> list[Ints]:
        return [members for conference in self.conferences for members in conference]
