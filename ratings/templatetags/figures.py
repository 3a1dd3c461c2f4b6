"""How numbers look. These run once for each table cell, so they build their markup directly."""

import datetime as dt
from collections.abc import Sequence

from django import template
from django.utils.html import format_html
from django.utils.safestring import SafeString, mark_safe

from ratings.engine.events import season_label
from ratings.engine.sports import list_label
from ratings.selectors.teams import TeamRow
from ratings.sources.nations import nation_name

register = template.Library()
register.filter("season", season_label)
register.filter("label", list_label)
register.filter("nation", nation_name)
XG_SOURCES = {
    "model": "our shot model",
    "moneypuck": "MoneyPuck",
    "natural-stat-trick": "Natural Stat Trick",
    "editor": "an editor",
}
MONTHS = "Jan Feb Mar Apr May Jun Jul Aug Sep Oct Nov Dec".split()
SHADES = 6
SPARK_POINTS = 24


@register.filter
def percent(chance: float | None, certain: bool = False) -> str:
    """0% and 100% are kept for what is proven."""
    if chance is None:
        return "–"
    if certain and chance in (0, 1):
        return f"{chance:.0%}"
    if chance < 0.001:
        return "<0.1%"
    if chance > 0.999:
        return ">99.9%"
    return f"{chance:.0%}" if 0.0995 <= chance < 0.99 else f"{chance:.1%}"


@register.filter
def prize(row: object, name: str) -> str:
    return percent(getattr(row, name), name in getattr(row, "certain", ()))


@register.filter
def exact_percent(share: float | None) -> str:
    return "–" if share is None else f"{share:.1%}"


@register.filter
def otherwise(chance: float | None) -> float | None:
    return None if chance is None else 1 - chance


@register.filter
def points_moved(change: float) -> SafeString:
    return signed(100 * change, 1) if round(change, 3) else mark_safe("")


@register.filter
def day(date: dt.date) -> str:
    """As the date filter would, at a tenth of the cost."""
    return f"{date.day} {MONTHS[date.month - 1]} {date.year}"


@register.filter
def xg_source(source: str) -> str:
    return XG_SOURCES.get(source, "an uploaded file")


@register.filter
def fixed(value: float | None, digits: int = 0) -> str:
    return "–" if value is None else f"{value:.{digits}f}"


@register.filter
def thousands(value: int) -> str:
    return f"{value:,}"


@register.filter
def signed(value: float | None, digits: int = 0) -> SafeString:
    if value is None or not round(value, digits):
        return mark_safe("–" if value is None else f'<span class="flat">{0:.{digits}f}</span>')
    kind, sign = ("up", "+") if value > 0 else ("down", "−")
    return mark_safe(f'<span class="{kind}">{sign}{abs(value):.{digits}f}</span>')


@register.simple_tag
def chance_cell(chance: float, certain: bool = False, classes: str = "") -> SafeString:
    shade = "out" if certain and not chance else f"p{round(chance**0.7 * SHADES)}"
    return format_html(
        '<td class="chance {} {}" data-sort="{}">{}</td>',
        shade,
        classes,
        f"{chance:.5f}",
        percent(chance, certain),
    )


@register.simple_tag
def prize_cell(row: object, prize: str, classes: str = "") -> SafeString:
    return chance_cell(getattr(row, prize), prize in getattr(row, "certain", ()), classes)


@register.simple_tag
def swatch(club: TeamRow) -> SafeString:
    paths = format_html(
        '<path d="M0 0h4v4H0z" fill="{}"/><path d="M4 1.5V4H1.5z" fill="{}"/>',
        club.colour,
        club.second_colour,
    )
    return mark_safe(f'<svg class="swatch" viewBox="0 0 4 4" aria-hidden="true">{paths}</svg>')


@register.simple_tag
def game_side(club: TeamRow, chance: float | None, goals: int | None, against: int | None) -> SafeString:
    """One team's line on a game's card."""
    if goals is None or against is None:
        kind, figures = "", format_html("<b>{}</b>", percent(chance))
    else:
        kind = "won" if goals > against else "lost" * (goals < against)
        figures = format_html("<small>{}</small><b>{}</b>", percent(chance), goals)
    return format_html(
        '<span class="side {}">{}<span class="grow">{}</span>{}</span>',
        kind,
        swatch(club),
        club.nickname,
        figures,
    )


@register.simple_tag(takes_context=True)
def team_link(context: template.Context, club: TeamRow) -> SafeString:
    """The full name, with the city dropped on a narrow screen."""
    city = club.name.removesuffix(club.nickname) if club.name.endswith(club.nickname) else ""
    return format_html(
        '<a class="team" href="{}">{}<span><span class="city">{}</span>{}</span></a>',
        club.url + (context.get("carried") or ""),
        swatch(club),
        city,
        club.name[len(city) :],
    )


@register.simple_tag
def sparkline(values: Sequence[float]) -> SafeString:
    if len(values) < 3:
        return mark_safe("")
    values = [*values[:-1][:: len(values) // SPARK_POINTS + 1], values[-1]]
    middle, span = (max(values) + min(values)) / 2, max(max(values) - min(values), 40)
    step = 96 / (len(values) - 1)
    points = " ".join(
        f"{at * step:.0f},{12 - 20 * (value - middle) / span:.1f}" for at, value in enumerate(values)
    )
    return mark_safe(
        f'<svg class="spark" viewBox="0 0 96 24" aria-hidden="true"><polyline points="{points}"/></svg>'
    )
