"""The winter sports as a table: their lists, and the lists that each discipline feeds."""

from dataclasses import dataclass

NHL = "nhl"
OVERALL = "overall"
FORECAST = "forecast"
GENDERS = {"M": "men", "W": "women"}
GENDER_CODES = {name: code for code, name in GENDERS.items()}
TECHNIQUES = {"C": "classic", "F": "freestyle"}
# The lower hill size of each class, largest first.
HILLS = {"flying": 185, "large-hill": 110, "normal-hill": 85, "medium-hill": 50, "small-hill": 0}


@dataclass(frozen=True)
class Discipline:
    name: str
    lists: tuple[str, ...] = ()  # besides overall
    share: str = ""  # the parameter that scales K, if any
    team: bool = False
    by_technique: bool = False


@dataclass(frozen=True)
class Sport:
    name: str
    lists: tuple[str, ...]
    disciplines: dict[str, Discipline]

    @property
    def individual(self) -> list[str]:
        return [slug for slug, kind in self.disciplines.items() if not kind.team]

    def lists_for(self, discipline: str, technique: str) -> tuple[str, ...]:
        kind = self.disciplines[discipline]
        lists = (OVERALL, *kind.lists)
        if kind.by_technique and (style := TECHNIQUES.get(technique)):
            lists += (style, *(f"{name}-{style}" for name in kind.lists))
        return lists


def list_label(name: str) -> str:
    special = {"super-g": "Super-G", "mov": "Margin of victory", "xg": "Expected goals", "elo": "Elo"}
    return special.get(name) or name.replace("-", " ").capitalize()


def _relay(name: str, *lists: str, by_technique: bool = False) -> Discipline:
    return Discipline(name, lists, "team_share", team=True, by_technique=by_technique)


def _pair(name: str, *lists: str, by_technique: bool = False) -> Discipline:
    return Discipline(name, lists, "pair_share", team=True, by_technique=by_technique)


SPORTS = {
    "alpine": Sport(
        "Alpine skiing",
        (OVERALL, "downhill", "super-g", "giant-slalom", "slalom", "combined", "tech", "speed"),
        {
            "downhill": Discipline("Downhill", ("downhill", "speed")),
            "super-g": Discipline("Super-G", ("super-g", "speed")),
            "giant-slalom": Discipline("Giant slalom", ("giant-slalom", "tech")),
            "parallel-giant-slalom": Discipline("Parallel giant slalom", ("giant-slalom", "tech")),
            "slalom": Discipline("Slalom", ("slalom", "tech")),
            "parallel": Discipline("Parallel", ("slalom", "tech")),
            "combined": Discipline("Combined", ("combined",), "combined_share"),
        },
    ),
    "biathlon": Sport(
        "Biathlon",
        (OVERALL, "sprint", "pursuit", "individual", "mass-start"),
        {
            "sprint": Discipline("Sprint", ("sprint",)),
            "pursuit": Discipline("Pursuit", ("pursuit",)),
            "individual": Discipline("Individual", ("individual",)),
            "short-individual": Discipline("Short individual", ("individual",)),
            "mass-start": Discipline("Mass start", ("mass-start",)),
            "relay": _relay("Relay"),
            "mixed-relay": _relay("Mixed relay"),
            "single-mixed-relay": _pair("Single mixed relay"),
        },
    ),
    "cross-country": Sport(
        "Cross-country skiing",
        (
            OVERALL,
            "distance",
            "sprint",
            "classic",
            "freestyle",
            "distance-classic",
            "distance-freestyle",
            "sprint-classic",
            "sprint-freestyle",
        ),
        {
            "distance": Discipline("Distance", ("distance",), by_technique=True),
            "pursuit": Discipline("Pursuit", ("distance",), by_technique=True),
            "skiathlon": Discipline("Skiathlon", ("distance",)),
            "sprint": Discipline("Sprint", ("sprint",), by_technique=True),
            "relay": _relay("Relay", "distance", by_technique=True),
            "team-sprint": _pair("Team sprint", "sprint", by_technique=True),
        },
    ),
    "nordic-combined": Sport(
        "Nordic combined",
        (OVERALL, "individual", "individual-compact", "sprint", "mass-start"),
        {
            "individual": Discipline("Individual", ("individual",)),
            "individual-compact": Discipline("Individual compact", ("individual-compact",)),
            "sprint": Discipline("Sprint", ("sprint",)),
            "mass-start": Discipline("Mass start", ("mass-start",)),
            "team": _relay("Team"),
            "team-sprint": _pair("Team sprint"),
        },
    ),
    "ski-jumping": Sport(
        "Ski jumping",
        (OVERALL, *reversed(HILLS)),
        {
            **{hill: Discipline(list_label(hill), (hill,)) for hill in HILLS},
            **{f"team-{hill}": _relay(f"Team {list_label(hill).lower()}", hill) for hill in HILLS},
            # The hill is not known.
            "individual": Discipline("Individual"),
            "team": _relay("Team"),
        },
    ),
}
SPORT_NAMES = {NHL: "NHL"} | {slug: sport.name for slug, sport in SPORTS.items()}
