"""A text made ready to show, with slots where its embeds go."""

import html
import math
import re
from collections.abc import Callable
from dataclasses import dataclass, field

from lab.embeds.parser import Embed

WORDS_A_MINUTE = 220
# Writers cannot forge one: raw HTML is off, and the sanitiser escapes quotation marks in attributes.
SLOT = re.compile(r'<(div|span) data-embed="(\d+)"></\1>')
# XML forbids these, so one would break the feed.
CONTROLS = re.compile(r"[\x00-\x08\x0b-\x1f\ufffe\uffff]")


@dataclass
class Document:
    html: str = ""
    embeds: list[Embed] = field(default_factory=list)
    contents: list[tuple[str, str, str]] = field(default_factory=list)  # element, id, heading
    problems: list[str] = field(default_factory=list)

    @property
    def tags(self) -> list[str]:
        return [embed.tag for embed in self.embeds]

    @property
    def text(self) -> str:
        return html.unescape(re.sub(r"<math.*?</math>|<[^>]*>", " ", self.html, flags=re.DOTALL))

    @property
    def minutes(self) -> int:
        return max(math.ceil(len(self.text.split()) / WORDS_A_MINUTE), 1)


def slot(number: int, block: bool) -> str:
    element = "div" if block else "span"
    return f'<{element} data-embed="{number}"></{element}>'


def filled(page: str, fill: Callable[[int, bool], str]) -> str:
    """`fill` is given each embed's number, and whether it is a block."""
    return SLOT.sub(lambda match: fill(int(match[2]), match[1] == "div"), page)


def compiled(source: str) -> Document:
    """Never raises: mistakes are listed in `problems`, and marked where they are."""
    from lab.markup.compiler import Compiler  # its libraries would slow the start of every command

    return Compiler(source).run()
