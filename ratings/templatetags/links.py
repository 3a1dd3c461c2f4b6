"""Links that depend on the page they are on."""

from typing import Any

from django import template
from django.utils.html import format_html
from django.utils.safestring import SafeString, mark_safe

register = template.Library()


@register.simple_tag(takes_context=True)
def tab(context: Any, *parts: str) -> SafeString:
    """The pieces of an address, and then a label."""
    path = "".join(parts[:-1])
    current = mark_safe(' aria-current="page"' if path == context.request.path else "")
    return format_html('<a href="{}{}"{}>{}</a>', path, context.get("carried", ""), current, parts[-1])


@register.simple_tag(takes_context=True)
def choose(context: Any, name: str, value: str | None) -> str:
    """This page's query with one value changed, back on its first page."""
    query = context.request.GET.copy()
    same_choice = {"list": "model", "model": "list"}.get(name, name) if context.get("carried") else name
    for dropped in (name, same_choice, "page"):
        query.pop(dropped, None)
    if value:
        query[name] = value
    return f"?{query.urlencode()}" if query else ""


@register.filter
def item(mapping: dict[str, Any], key: str) -> Any:
    return mapping[key]
