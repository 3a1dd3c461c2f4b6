from typing import Any

from django import template

from lab.selectors import attention

register = template.Library()


@register.simple_tag
def needing_attention(user: Any) -> list[attention.Section]:
    return attention.sections(user)
