"""The NHL's and the IBU's live services. Any failure is a SourceError that names its cause."""

import datetime as dt
from collections.abc import Iterator
from contextlib import suppress
from typing import Any
from urllib.parse import quote

from ratings.engine.shots import ShotModel
from ratings.sources import ibu, nhl
from ratings.sources.client import JsonClient
from ratings.sources.dates import parse_date, utc_today
from ratings.sources.league import nhl_season
from ratings.sources.records import Batch, Facts, SourceError

NHL_URL = "https://api-web.nhle.com/v1/"
IBU_URL = "https://bw.biathlonresults.com/modules/sportapi/api/"
_WEEK = dt.timedelta(days=7)


class NhlFeed(JsonClient):
    service = "The NHL's service"

    def __init__(self, base_url: str = NHL_URL, **options: Any) -> None:
        super().__init__(base_url, **options)

    def season(self, season: int) -> Iterator[Batch]:
        """Every week of a season, in about forty requests."""
        # No season has opened before mid-September, and the 2020 playoffs ran to its end.
        start, end = dt.date(season, 9, 15), dt.date(season + 1, 9, 30)
        days = [start + dt.timedelta(days) for days in range((end - start).days + 1)]
        days = [day for day in days if nhl_season(day) == season]
        return self.weeks(days[0], days[-1])

    def weeks(self, start: dt.date, end: dt.date) -> Iterator[Batch]:
        """A batch for each week from `start` until `end`. The last may run up to six days past it."""
        day = start
        while day <= end:
            week = self.get(f"schedule/{day}")
            yield nhl.read_schedule(week, utc_today())
            if not week.text("nextStartDate"):
                return
            try:
                # The pointer skips long breaks. One that does not move on must not hold us in a loop.
                following = parse_date(week.text("nextStartDate"))
            except ValueError as error:
                raise SourceError(f"{self.service} gave a next week that cannot be read: {error}.") from None
            day = following if following > day else day + _WEEK

    def play_by_play(self, game_id: str, shot_model: ShotModel | None = None) -> Batch:
        document = self.get(f"gamecenter/{quote(str(game_id), safe='')}/play-by-play")
        if document.text("id") != str(game_id):
            raise SourceError(f"{self.service} did not send game {game_id} when asked for it.")
        return nhl.read_play_by_play(document, utc_today(), shot_model)


class IbuFeed(JsonClient):
    service = "The IBU's service"

    def __init__(
        self, base_url: str = IBU_URL, key: str = "", *, key_header: str = "X-API-Key", **options: Any
    ) -> None:
        key = key.strip()
        if not (key.isascii() and key.isprintable()):
            raise SourceError("The IBU key holds characters that cannot be sent.")
        super().__init__(base_url, headers={key_header: key} if key else None, **options)

    def calendar(self, season: int, since: dt.date | None = None) -> Iterator[Batch]:
        """A batch of races, without entries, for each top-level event that had not ended before `since`."""
        events = self.get("Events", SeasonId=f"{season % 100:02}{(season + 1) % 100:02}", Level="1")
        for event in events.items("events"):
            with suppress(ValueError):
                if since and parse_date(event.text("EndDate")) < since:
                    continue
            competitions = self.get("Competitions", EventId=event.text("EventId"))
            yield ibu.read_competitions(competitions, utc_today(), event.text("ShortDescription"))

    def results(self, race_id: str) -> Batch:
        """The race's result, or its start list until the result is final."""
        document = self.get("Results", RaceId=race_id)
        if document["Competition"].text("RaceId") != race_id:
            raise SourceError(f"{self.service} did not send race {race_id} when asked for it.")
        return ibu.read_results(document, Facts(), utc_today())
