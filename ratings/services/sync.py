"""Fetches from the live services. Each reply is an import of its own, so a failure keeps the rest."""

import datetime as dt
import logging
from collections.abc import Callable, Iterator
from itertools import chain

from django.conf import settings
from django.db.models import Min, Q
from django.utils import timezone

from ratings.engine.events import winter_season
from ratings.models import Feed, Game, Import, RaceId
from ratings.selectors import clock
from ratings.selectors.freshness import FEEDS
from ratings.selectors.parameters import shot_model
from ratings.services import imports
from ratings.services.publish import publish
from ratings.services.report import Report
from ratings.sources.games import game_type
from ratings.sources.league import nhl_season
from ratings.sources.records import Batch, GameStatus, SourceError

log = logging.getLogger(__name__)
LOOK_BACK = dt.timedelta(days=4)  # results are sometimes corrected a day or two later
LOOK_AHEAD = dt.timedelta(days=13)
MOST_FAILURES = 3  # in a row, before the service counts as down


def due() -> list[str]:
    """Claims the feeds that are switched on and whose turn has come."""
    claimed, now = [], timezone.now()
    for name in sorted(FEEDS.keys() & settings.SYNC):
        Feed.objects.get_or_create(name=name)
        waited = Q(tried_at=None) | Q(tried_at__lte=now - dt.timedelta(minutes=settings.SYNC_MINUTES))
        if Feed.objects.filter(waited, name=name).update(tried_at=now):
            claimed.append(name)
    return claimed


def sync(name: str, season: int | None = None, on_reply: Callable[[], object] = lambda: None) -> Report:
    """A whole season or, with none named, whatever is needed to catch up."""
    feed, _ = Feed.objects.get_or_create(name=name)
    started, total = timezone.now(), Report()
    since = feed.worked_at.date() - LOOK_BACK if feed.worked_at else None
    try:
        for label, batch in (_nhl if name == "nhl" else _ibu)(season, since, total):
            _store(label, batch, total)
            Feed.objects.filter(name=name).update(tried_at=timezone.now())  # still at it, so not due
            on_reply()
    except SourceError as error:
        total.problems.append(str(error))
    error_before, feed.error, feed.tried_at = feed.error, " ".join(total.problems[:3]), timezone.now()
    if total.problems:
        log.warning("Syncing %s failed: %s", name, feed.error)
    elif season is None:
        feed.worked_at = started
    feed.save()
    if feed.error != error_before:
        publish()
    return total


def _store(label: str, batch: Batch, total: Report) -> None:
    record = Import(name=label, via="sync", state=Import.State.QUEUED)
    report = imports.run(record, batch)
    if record.pk and all(name.endswith("_repeated") for name in record.undo):
        record.delete()  # nothing to report or undo
    total.new, total.changed, total.unchanged = (
        total.new + report.new,
        total.changed + report.changed,
        total.unchanged + report.unchanged,
    )
    total.problems += [f"{label}: {problem}" for problem in report.problems]
    for reason, count in report.skipped.items():
        total.skip(reason, count)


def _nhl(season: int | None, since: dt.date | None, total: Report) -> Iterator[tuple[str, Batch]]:
    from ratings.sources.feeds import NhlFeed

    today = clock.league_today()
    year = season or nhl_season(today)
    games = Game.objects.filter(season=year)
    with NhlFeed(settings.NHL_URL, pace=settings.SYNC_PACE_SECONDS) as feed:
        if season or not since:
            weeks = feed.season(year)
        else:
            late = games.filter(status=GameStatus.SCHEDULED).aggregate(first=Min("date"))["first"]
            weeks = feed.weeks(min(since, late or since), today + LOOK_AHEAD)
            if not games.exists():
                weeks = chain(weeks, feed.season(year))  # a new schedule comes out in the summer
        listed = set()
        for batch in weeks:
            listed |= {game.source_id for game in batch.games}
            yield (
                f"NHL schedule from {min((game.date for game in batch.games), default='a quiet week')}",
                batch,
            )
        model, failures = shot_model(), 0
        # The season's older games too, which an outage may have left without.
        wanted = Game.objects.filter(
            Q(source_id__in=listed) | Q(season=year), status=GameStatus.FINAL, home_xg=None
        )
        ids = list(filter(game_type, wanted.order_by("-date").values_list("source_id", flat=True)))
        for done, game_id in enumerate(ids, 1):
            try:
                yield f"NHL play-by-play {game_id}", feed.play_by_play(game_id, model)
                failures = 0
            except SourceError as error:
                # The scores are in, and a game without xG is rated by its result.
                log.warning("No play-by-play for %s: %s", game_id, error)
                down = (failures := failures + 1) >= MOST_FAILURES
                total.skip(
                    "a game whose play-by-play is left for the next sync", 1 + down * (len(ids) - done)
                )
                if down:
                    break


def _ibu(season: int | None, since: dt.date | None, total: Report) -> Iterator[tuple[str, Batch]]:
    from ratings.sources.feeds import IbuFeed

    today = clock.today()
    since, failures = None if season else since, 0
    with IbuFeed(settings.IBU_URL, settings.IBU_KEY, pace=settings.SYNC_PACE_SECONDS) as feed:
        last = season or clock.running_season()
        seasons = range(winter_season(since) if since else last, last + 1)
        for calendar in chain.from_iterable(feed.calendar(year, since) for year in seasons):
            yield f"IBU calendar, {calendar.races[0].venue if calendar.races else 'no races'}", calendar
            ids = [race.source_id for race in calendar.races]
            done = set(
                RaceId.objects.filter(source="ibu", value__in=ids, race__final=True).values_list(
                    "value", flat=True
                )
            )
            for race in calendar.races:
                settled = since and race.date < since and race.source_id in done
                # Start lists come out a day or two ahead.
                if race.date <= today + dt.timedelta(days=2) and not (settled or race.cancelled):
                    try:
                        yield f"IBU results {race.source_id}", feed.results(race.source_id)
                        failures = 0
                    except SourceError as error:
                        if race.date >= today:
                            total.skip("a race with no start list yet")
                        elif (failures := failures + 1) >= MOST_FAILURES:
                            raise
                        else:
                            total.problems.append(str(error))
