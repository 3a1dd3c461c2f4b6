"""Drafts the week's NHL power rankings, for an editor to finish."""

import re
from contextlib import suppress
from typing import Any

from django.utils.formats import date_format

from lab.models import Post
from lab.services import posts, publishing
from ratings.engine.league import NoOdds
from ratings.selectors.odds import odds
from ratings.selectors.rows import Invalid
from ratings.selectors.team_rankings import TeamRanking, team_rankings
from ratings.templatetags.figures import percent

MOVERS = 3


def _literal(text: str) -> str:
    """A team's name is data, so it must not be read as Markdown."""
    return re.sub(r"([\\`*_\[\]{}<>$&|~!#])", r"\\\1", text)


def _link(row: TeamRanking) -> str:
    return f"[{_literal(row.name)}]({row.team.url})"


def _movers(heading: str, verb: str, rows: list[TeamRanking]) -> list[str]:
    lines = [
        f"- The {_link(row)} ({row.record}) {verb} {abs(row.change):.1f} points, "
        f"and rank No. {row.rank} on {row.rating:.0f}."
        for row in rows[:MOVERS]
    ]
    return [f"## {heading}", "\n".join(lines)] if lines else []


def draft(user: Any) -> Post:
    """A second click on the same data finds the first one's draft."""
    found = team_rankings()
    rows = list(found.rows)
    if not found.date or len(rows) < 2:
        raise Invalid("There are no NHL ratings to write about yet. Import some games first.")
    title = f"NHL power rankings: {date_format(found.date, 'j F Y')}"
    if begun := Post.objects.filter(title=title, owner=user, edition=None).first():
        return begun

    (first, second, *_), by_change = rows, sorted(rows, key=lambda row: row.change)
    risers = [row for row in reversed(by_change) if row.change > 0]
    parts = [
        f"The {_link(first)} lead this week's power rankings with an Elo rating of {first.rating:.0f}. "
        f"The {_link(second)} are next on {second.rating:.0f}.",
        *_movers("Risers", "gained", risers),
        *_movers("Fallers", "lost", [row for row in by_change if row.change < 0]),
        "## The rankings",
        f"{{{{ rankings nhl date={found.date} top={len(rows)} frozen }}}}",
    ]
    with suppress(NoOdds):
        race = odds()
        favourite = race.rows[0]
        if "cup" not in favourite.certain:
            parts += [
                "## The race for the Cup",
                f"The {_literal(favourite.name)} are the favourites, at {percent(favourite.cup)}.",
                f"{{{{ odds model={race.model} top=8 frozen }}}}",
            ]
    climber = "" if not risers or risers[0] is first else f"the {risers[0].name} "
    climb = f", and {climber}gained the most this week" if risers else ""
    post = Post(
        title=title,
        summary=f"The {first.name} are on top{climb}.",
        tags="NHL, Power rankings",
        body="\n\n".join(parts),
        byline=user.get_full_name()[:100],
        owner=user,
    )
    _, post.figures = publishing.ready(post)  # now, so that the tables agree with the prose
    posts.save(post, user, "Drafted from the data")
    return post
