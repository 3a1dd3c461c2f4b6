from ratings.models.athletes import Athlete, AthleteId, AthleteName, Merge
from ratings.models.games import Game
from ratings.models.imports import Correction, Feed, Import
from ratings.models.league import Club, Season, Team
from ratings.models.odds import OddsPart, OddsRun, TeamOdds
from ratings.models.parameters import Fit, Parameter, SportSetting
from ratings.models.predictions import GamePrediction, RacePrediction, Sweep, Yardstick
from ratings.models.races import Race, RaceId, Result
from ratings.models.ratings import Pool, Publication, SeasonTable, Snapshot
from ratings.models.tokens import ApiToken

__all__ = [
    "ApiToken",
    "Athlete",
    "AthleteId",
    "AthleteName",
    "Club",
    "Correction",
    "Feed",
    "Fit",
    "Game",
    "GamePrediction",
    "Import",
    "Merge",
    "OddsPart",
    "OddsRun",
    "Parameter",
    "Pool",
    "Publication",
    "Race",
    "RaceId",
    "RacePrediction",
    "Result",
    "Season",
    "SeasonTable",
    "Snapshot",
    "SportSetting",
    "Sweep",
    "Team",
    "TeamOdds",
    "Yardstick",
]
