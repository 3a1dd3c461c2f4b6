"""Which franchise a name or code meant in a given season."""

from collections import defaultdict

from ratings.engine.events import season_label
from ratings.models import Club, Season
from ratings.selectors import clock
from ratings.services.install import season_like_the_last
from ratings.sources.league import ALIASES, nhl_season
from ratings.sources.names import fold

SEASONS_AHEAD = 5


class TeamNames:
    def __init__(self) -> None:
        self.seasons = Season.objects.in_bulk()
        self.franchise: dict[int, str] = {}
        # Any name that a franchise has had, and the names that went with each code.
        self._ever: dict[str, set[int]] = defaultdict(set)
        self._named: dict[str, set[str]] = defaultdict(set)
        self._by_season: dict[int, dict[str, set[int]]] = {}
        self._found: dict[tuple[str, int], int] = {}
        for team, franchise, code, name in Club.objects.values_list(
            "team", "team__code", "code", "name"
        ).distinct():
            self.franchise[team] = franchise
            self._named[fold(code)].add(fold(name))
            for text in (franchise, code, name, *(alias for alias, of in ALIASES.items() if of == franchise)):
                self._ever[fold(text)].add(team)

    def find(self, text: str, season: int) -> int:
        """Raises ValueError with the cause."""
        if (text, season) not in self._found:
            self._found[text, season] = self._find(text, season)
        return self._found[text, season]

    def _find(self, text: str, season: int) -> int:
        names, key = self._names(season), fold(text)
        members = set().union(*names.values())
        found = names.get(key) or self._ever.get(key, set()) & members
        # WPG in 1990 means the Jets of the day, who are now in Utah.
        found = found or {team for name in self._named.get(key, ()) for team in names.get(name, ())}
        if len(found) == 1:
            return next(iter(found))
        if found:
            raise ValueError(f"'{text}' could be more than one team: use the full name or the code")
        if key in self._ever:
            raise ValueError(f"the team '{text}' did not play in {season_label(season)}")
        raise ValueError(f"unknown team '{text}'")

    def _names(self, season: int) -> dict[str, set[int]]:
        if season not in self.seasons:
            if not min(self.seasons) < season <= nhl_season(clock.today()) + SEASONS_AHEAD:
                raise ValueError(f"the date is in {season_label(season)}, too far from any known season")
            self.seasons[season] = season_like_the_last(season)
        if season not in self._by_season:
            names = self._by_season[season] = defaultdict(set)
            for team, code, name, nickname in Club.objects.filter(season=season).values_list(
                "team", "code", "name", "nickname"
            ):
                for text in (code, name, nickname, name.removesuffix(nickname) or name):
                    names[fold(text)].add(team)
        return self._by_season[season]
