"""What the ratings pages borrow from The Lab."""

from typing import Any

from django import template
from django.utils.html import conditional_escape, format_html

from lab.markup.terms import term_link
from lab.models.posts import TOPICS
from lab.selectors import glossary, posts

register = template.Library()


@register.simple_tag
def term(slug: str, label: str) -> str:
    found = glossary.by_slug().get(slug)
    return term_link(found, label) if found else conditional_escape(label)


@register.simple_tag
def methodology(topic: str) -> str:
    url = posts.methodologies().get(topic)
    return format_html('<a href="{}">{}</a>', url, TOPICS[topic]) if url else ""


@register.inclusion_tag("lab/parts/latest.html")
def latest_posts(most: int) -> dict[str, Any]:
    return {"posts": posts.listed()[:most]}
