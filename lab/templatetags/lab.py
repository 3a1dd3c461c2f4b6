"""What the ratings pages borrow from The Lab."""

from collections.abc import Callable
from typing import Any

from django import template
from django.utils.html import conditional_escape, format_html

from lab.markup.terms import term_link
from lab.models.posts import TOPICS
from lab.selectors import glossary, posts

register = template.Library()


def _once(context: template.Context, select: Callable[[], dict]) -> dict:
    """One query for the page, however many templates it is made from."""
    request = getattr(context, "request", None)
    kept: Any = vars(request) if request else context.render_context.dicts[0]
    key = f"lab_{select.__name__}"
    if key not in kept:
        kept[key] = select()
    return kept[key]


@register.simple_tag(takes_context=True)
def term(context: template.Context, slug: str, label: str) -> str:
    terms = context.get("lab_terms")  # embeds bring their own
    found = (_once(context, glossary.by_slug) if terms is None else terms).get(slug)
    return term_link(found, label) if found else conditional_escape(label)


@register.simple_tag(takes_context=True)
def methodology(context: template.Context, topic: str) -> str:
    url = _once(context, posts.methodologies).get(topic)
    return format_html('<a href="{}">{}</a>', url, TOPICS[topic]) if url else ""


@register.inclusion_tag("lab/parts/latest.html")
def latest_posts(most: int) -> dict[str, Any]:
    return {"posts": posts.listed()[:most]}
