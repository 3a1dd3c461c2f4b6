"""Embeds about who is good: rankings, odds and rating charts."""

from django.utils.formats import date_format

from lab.embeds import reading
from lab.embeds.reading import Competitor, NoFigures, Panel, Values
from ratings.engine.events import season_label
from ratings.engine.sports import GENDERS, NHL, SPORT_NAMES, list_label
from ratings.selectors import snapshots, tables
from ratings.selectors.athlete_rankings import standing
from ratings.selectors.freshness import last_rated
from ratings.selectors.parameters import lists_of
from ratings.selectors.rows import Invalid
from ratings.templatetags.figures import fixed, percent
from ratings.views.charts import Line, line_chart

TOP = 10
CHART_LEADERS = CHART_SEASONS = 3


def _pool_name(sport: str, gender: str, name: str) -> str:
    special = "" if name == lists_of(sport)[0] else list_label(name).lower()
    return ", ".join(filter(None, (SPORT_NAMES[sport], GENDERS.get(gender), special)))


def rankings(values: Values) -> Panel:
    (sport, gender, name), found = reading.pool(values), reading.rankings(values)
    return Panel(
        f"Rankings: {_pool_name(sport, gender, name)}",
        f"ratings/parts/{'team' if sport == NHL else 'athlete'}_rankings.html",
        {"rows": found.rows[: values.get("top", TOP)], "brief": True},
        f"As of {date_format(found.date)}.",
        "/nhl/" if sport == NHL else f"/{sport}/{GENDERS[gender]}/{name}/",
    )


def odds(values: Values) -> Panel:
    found = reading.odds(values)
    return Panel(
        f"Stanley Cup odds, {found.season}",
        "ratings/parts/odds.html",
        {"rows": found.rows[: values.get("top", TOP)], "brief": True},
        f"{found.runs:,} runs of the {found.model} model, from results up to {date_format(found.date)}.",
        "/nhl/odds/",
    )


def chart(values: Values) -> Panel:
    sport, gender, name = reading.pool(values)
    chosen = [reading.competitor(sport, who) for who in values.get("who", ())] or [
        Competitor(row.team.pk if sport == NHL else row.athlete, row.name, gender)
        for row in reading.rankings(values).rows[:CHART_LEADERS]
    ]
    seasons = tables.of_pool(sport, chosen[0].gender, name).values_list("season", flat=True)
    last = values.get("to") or seasons.last() or 0
    first = values.get("from", last - CHART_SEASONS + 1)
    lines = [
        Line(one.name, snapshots.history(sport, one.gender, name, one.pk, first, last)) for one in chosen
    ]
    title = f"Ratings of {', '.join(one.name for one in chosen)}"
    if not (drawn := line_chart(title, lines)):
        raise NoFigures("There are too few results in these seasons to draw a chart.")
    note = f"{_pool_name(sport, chosen[0].gender, name)}, up to {season_label(last)}."
    return Panel(title, "", {"chart": drawn}, note)


def rating(values: Values) -> str:
    sport, _, name = reading.pool(values)
    one = reading.competitor(sport, values["who"])
    if sport == NHL:
        ratings = {row.team.pk: row.rating for row in reading.rankings(values).rows}
    elif date := values.get("date") or last_rated(sport):
        table = tables.begun_by(sport, one.gender, name, date)
        ledger, _ = standing(table, reading.parameters(values), date)
        ratings = dict(zip(ledger["id"].tolist(), ledger["rating"].tolist(), strict=True))
    else:
        ratings = {}
    if one.pk not in ratings:
        raise NoFigures(f"{one.name} has no rating in that list.")
    return fixed(ratings[one.pk])


def prize(values: Values) -> str:
    team, name = reading.competitor(NHL, values["team"]), values["prize"]
    for row in reading.odds(values).rows:
        if row.club.pk == team.pk:
            return fixed(row.points) if name == "points" else percent(getattr(row, name), name in row.certain)
    raise Invalid(f"The {team.name} are not in the league this season.")
