"""Every kind of embed and what it accepts. The parser, the error messages and the editor's menu read this."""

from dataclasses import dataclass

from lab.embeds import values as v
from ratings.engine.sports import GENDER_CODES, SPORT_NAMES


@dataclass(frozen=True)
class Kind:
    label: str
    example: str
    needs: dict[str, v.Reader]  # given in this order, without their names
    takes: dict[str, v.Reader]  # given as name=value, if at all
    block: bool = False  # a table or chart, which has a line to itself


SPORT = {"sport": v.one_of(SPORT_NAMES)}
POOL: dict[str, v.Reader] = {"gender": v.one_of(GENDER_CODES), "list": str.lower}
MODEL: dict[str, v.Reader] = {"model": str.lower}
SEASONS: dict[str, v.Reader] = {"from": v.season, "to": v.season}
TOP = {"top": v.number(1, 100, int)}
RATING = v.number(0, 3000)
RATINGS = {"ratings": v.several(RATING, 12)}
MEASURES = ("log_loss", "brier", "accuracy", "winner_log_loss", "events", "predicted", "observed")
PRIZES = ("playoffs", "round_2", "conference_final", "final", "cup", "division", "presidents", "points")

KINDS = {
    "rankings": Kind("Rankings table", "rankings nhl top=10", SPORT, POOL | TOP | {"date": v.date}, True),
    "odds": Kind("Cup odds table", "odds top=10", {}, MODEL | TOP, True),
    "chart": Kind(
        "Rating chart",
        "chart nhl who=TOR,MTL",
        SPORT,
        {"who": v.several(str, 6)} | POOL | SEASONS,
        True,
    ),
    "backtest": Kind("Backtest table", "backtest nhl from=2010-11", SPORT, SEASONS, True),
    "calibration": Kind("Calibration chart", "calibration nhl model=simple", SPORT, MODEL | SEASONS, True),
    "sweep": Kind("Grid of K and home ice", "sweep", {}, {}, True),
    "parameters": Kind("Table of parameters", "parameters nhl", SPORT, MODEL, True),
    "game": Kind("Worked example: a game", "game 1550 1500", {"home": RATING, "away": RATING}, {}, True),
    "race": Kind(
        "Worked example: a race",
        "race biathlon 1500,1450,1400 k=3",
        SPORT | RATINGS,
        {"k": v.number(0, 100)},
        True,
    ),
    "summer": Kind("Worked example: between seasons", "summer nhl 1600,1400", SPORT | RATINGS, {}, True),
    "param": Kind(
        "A parameter's value",
        "param nhl k",
        SPORT | {"name": str.lower},
        MODEL | {"as": v.one_of(["percent"])},
    ),
    "chance": Kind("The win chance for a rating gap", "chance 100", {"gap": v.gap}, {}),
    "rating": Kind(
        "One team's or athlete's rating", "rating nhl TOR", SPORT | {"who": str}, POOL | {"date": v.date}
    ),
    "prize": Kind("One team's odds", "prize TOR cup", {"team": str, "prize": v.one_of(PRIZES)}, MODEL),
    "score": Kind(
        "One backtest figure",
        "score nhl log_loss model=simple",
        SPORT | {"measure": v.one_of(MEASURES)},
        MODEL | SEASONS,
    ),
    "best": Kind("The best K or home ice", "best k", {"name": v.one_of(["k", "home_ice", "log_loss"])}, {}),
}
