"""The home page."""

from contextlib import suppress
from typing import Any

from django.http import HttpRequest, HttpResponse

from ratings.engine.league import NoOdds
from ratings.engine.sports import GENDERS, SPORTS
from ratings.selectors import clock, games, odds
from ratings.selectors.leaders import winter_leaders
from ratings.selectors.team_rankings import team_rankings
from ratings.views.base import public, show

TOP, MOVERS, NEWS_DAYS = 8, 4, 3


@public
def front(request: HttpRequest) -> HttpResponse:
    day, table = games.next_day(), team_rankings(brief=True)
    moved = sorted((row for row in table.rows if round(row.change)), key=lambda row: -row.change)
    # Last night's results, unless they are old news.
    news = table.date if table.date and (clock.league_today() - table.date).days <= NEWS_DAYS else None
    shown = games.rows(games.matching().filter(date__in=list(filter(None, (day, news)))))[:]
    leaders = winter_leaders(3)
    context: dict[str, Any] = {
        "title": "NHL and winter-sports ratings",
        "day": day,
        "today": clock.league_today(),
        "games": [game for game in shown if game.date == day],
        "results": [game for game in shown if game.date != day and game.decision],
        "rankings": table,
        "top": table.rows[:TOP],
        "movers": moved if len(moved) <= 2 * MOVERS else moved[:MOVERS] + moved[-MOVERS:],
        "winter": [
            (slug, sport.name, [(GENDERS[code], leaders.get((slug, code), [])) for code in GENDERS])
            for slug, sport in SPORTS.items()
            if any((slug, code) in leaders for code in GENDERS)
        ],
    }
    with suppress(NoOdds):
        found = odds.odds()
        context |= {
            "odds": found,
            "favourites": [row for row in found.rows[:TOP] if row.status != "eliminated"],
        }
    return show(request, "front", "", context)
