"""What each kind of race asks of an athlete."""

from dataclasses import dataclass

import numpy as np

from ratings.engine.events import Floats
from ratings.engine.sports import Sport

# The parts of an athlete's strength. One specialty for each of the sport's events follows them.
LEVEL, FORM, WEEKEND, LEANING, SPECIALTIES = range(5)

# Each sport has at most one axis along which its races resemble their neighbours.
LEANINGS = {
    "downhill": 1.0,
    "super-g": 0.6,
    "giant-slalom": -0.4,
    "slalom": -1.0,
    "flying": 1.0,
    "normal-hill": -0.6,
    "medium-hill": -0.6,
    "small-hill": -0.6,
}
TECHNIQUE_LEANINGS = {"C": 0.5, "F": -0.5}
# The parameter that says how far strength, and not luck, decides a discipline.
SHARPNESS = {
    "downhill": "speed_sharpness",
    "super-g": "speed_sharpness",
    "slalom": "sprint_sharpness",
    "sprint": "sprint_sharpness",
    "pursuit": "pursuit_sharpness",
    "mass-start": "mass_start_sharpness",
    "skiathlon": "mass_start_sharpness",
}


@dataclass(frozen=True)
class Course:
    demands: Floats  # each part's weight in an athlete's strength
    event: int  # an index into `events`, or one past its end for a race that is in none
    team: bool
    pursuit: bool
    sharpness: str  # a parameter's name, or blank


def events(sport: Sport) -> list[str]:
    """What an athlete can specialise in: the narrowest list of each discipline."""
    return sorted({kind.lists[0] for kind in sport.disciplines.values() if kind.lists})


def course(sport: Sport, discipline: str, technique: str) -> Course:
    kind, names = sport.disciplines[discipline], events(sport)
    name = kind.lists[0] if kind.lists else ""
    leaning = TECHNIQUE_LEANINGS.get(technique, 0) if kind.by_technique else LEANINGS.get(name, 0)
    demands = np.array([1.0, 1.0, 1.0, leaning, *(name == other for other in names)])
    event = [*names, ""].index(name)
    return Course(demands, event, kind.team, discipline == "pursuit", SHARPNESS.get(discipline, ""))
