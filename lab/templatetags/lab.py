from django import template

register = template.Library()


@register.simple_tag
def term(slug: str, label: str) -> str:
    return label


@register.simple_tag
def methodology(topic: str) -> str:
    return ""
