"""Reads one tag. Any text gives an Embed, or Invalid with a message for the writer."""

import difflib
import re
from dataclasses import dataclass
from typing import Any

from lab.embeds.kinds import KINDS, Kind
from ratings.selectors.rows import Invalid

OPEN, CLOSE = "{{", "}}"
FROZEN = "frozen"
LONGEST = 300
WORD = re.compile(r'(?:([A-Za-z_]+)=)?(?:"([^"]+)"|([^ "={}]+))(?: |$)')


@dataclass(frozen=True)
class Embed:
    tag: str  # with its spacing made regular
    kind: str
    values: dict[str, Any]
    frozen: bool

    @property
    def block(self) -> bool:
        return KINDS[self.kind].block


def parse(tag: str) -> Embed:
    if not tag.startswith(OPEN) or not tag.endswith(CLOSE):
        raise Invalid(
            r"An embed starts with {{ and ends with }} on the same line. For plain braces, write \{{."
        )
    if len(tag) > LONGEST:
        raise Invalid(f"An embed has at most {LONGEST} characters.")
    # Word processors curl quotation marks.
    inside = " ".join(re.sub("[“”]", '"', tag[len(OPEN) : -len(CLOSE)]).split())
    if not inside.isprintable():
        raise Invalid("It has an invisible character in it. Type it afresh.")
    bare, named = _words(inside)
    name = bare.pop(0).lower() if bare else ""
    if name not in KINDS:
        close = difflib.get_close_matches(name, KINDS, 1)
        hint = f"Did you mean '{close[0]}'?" if close else f"Choose from {', '.join(KINDS)}."
        raise Invalid(f"There is no embed '{name}'. {hint}")
    given = [word for word in bare if word.lower() != FROZEN]
    return Embed(f"{OPEN} {inside} {CLOSE}", name, _values(KINDS[name], given, named), given != bare)


def names_block(tag: str) -> bool:
    try:
        return parse(tag).block
    except Invalid:
        return False


def _words(inside: str) -> tuple[list[str], dict[str, str]]:
    bare, named, at = [], {}, 0
    while at < len(inside):
        if not (word := WORD.match(inside, at)):
            raise Invalid(f"'{inside[at:]}' cannot be read. Write name=value, with no spaces round the sign.")
        name, value, at = (word[1] or "").lower(), word[2] or word[3], word.end()
        if name in named:
            raise Invalid(f"'{name}' is given twice.")
        if name:
            named[name] = value
        else:
            bare.append(value)
    return bare, named


def _values(kind: Kind, bare: list[str], named: dict[str, str]) -> dict[str, Any]:
    example = f"For example: {OPEN} {kind.example} {CLOSE}."
    if len(bare) < len(kind.needs):
        raise Invalid(f"The {list(kind.needs)[len(bare)]} is missing. {example}")
    if len(bare) > len(kind.needs):
        raise Invalid(f"'{bare[len(kind.needs)]}' is not expected. {example}")
    if unknown := [name for name in named if name not in kind.takes]:
        raise Invalid(f"There is no option '{unknown[0]}'. It takes {', '.join(kind.takes) or 'none'}.")
    values = {}
    for name, text in (dict(zip(kind.needs, bare, strict=True)) | named).items():
        try:
            values[name] = (kind.needs | kind.takes)[name](text)
        except ValueError as error:
            raise Invalid(f"'{text}' will not do for {name}: write {error}.") from None
    if "from" in values and values["from"] > values.get("to", values["from"]):
        raise Invalid("The season in 'from' is later than the one in 'to'.")
    return values
