"""Turns an embed into HTML."""

from collections.abc import Callable

from django.template.loader import render_to_string
from django.utils import timezone
from django.utils.html import format_html

from lab.embeds import reading, rules, scores, standings
from lab.embeds.parser import Embed, parse
from lab.embeds.reading import NoFigures, Panel, Values
from ratings.selectors.rows import Invalid, NotFound

Drawer = Callable[[Values], Panel | str]
FROM_RESULTS: dict[str, Drawer] = {
    "rankings": standings.rankings,
    "odds": standings.odds,
    "chart": standings.chart,
    "rating": standings.rating,
    "prize": standings.prize,
    "backtest": scores.backtest,
    "calibration": scores.calibration,
    "sweep": scores.sweep,
    "score": scores.score,
    "best": scores.best,
}
FROM_RULES: dict[str, Drawer] = {
    "param": rules.param,
    "parameters": rules.parameters,
    "chance": rules.chance,
    "game": rules.game,
    "race": rules.race,
    "summer": rules.summer,
}


def draw(embed: Embed) -> str:
    """Raises Invalid for a tag that is wrong, and NoFigures for one that is only early."""
    try:
        drawn = (FROM_RESULTS | FROM_RULES)[embed.kind](embed.values)
    except NotFound as error:
        raise Invalid(str(error)) from None
    sample = embed.kind in FROM_RESULTS and reading.is_sample(embed.values.get("sport", "nhl"))
    if isinstance(drawn, str):
        return format_html('<span class="figure">{}{}</span>', drawn, " (invented sample data)" * sample)
    return render_to_string(
        "lab/embeds/panel.html",
        drawn.context
        | {
            "panel": drawn,
            "sample": sample,
            "frozen_on": timezone.now() if embed.frozen else None,
        },
    )


def shown(tag: str, block: bool) -> str:
    """For readers. A tag may have lost its data since it was saved, which must not break the page."""
    try:
        return draw(parse(tag))
    except NoFigures as error:
        reason, brief = str(error), "no data yet"
    except Invalid:
        reason, brief = "These figures are no longer available.", "no longer available"
    if block:
        return format_html('<p class="empty">{}</p>', reason)
    return format_html('<span class="figure quiet">({})</span>', brief)
