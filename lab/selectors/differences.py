"""What changed between two texts of a post, word by word."""

import re
from collections.abc import Iterator, Sequence
from difflib import SequenceMatcher

from django.utils.html import escape, format_html
from django.utils.safestring import SafeString, mark_safe

from lab.models import Image, Post
from lab.models.posts import TEXT_FIELDS

CONTEXT_LINES = 2
MOST_WORDS = 4000  # comparing takes the square of this, so a larger rewrite is shown whole


def between(old: dict, new: dict) -> list[tuple[str, SafeString]]:
    """The name of each field that differs, and its marked-up text."""
    covers = Image.objects.in_bulk(filter(None, (old.get("cover_id"), new.get("cover_id"))))
    found = []
    for name in TEXT_FIELDS:
        values = [text.get(name) or "" for text in (old, new)]
        if values[0] != values[1]:
            if name == "cover_id":
                values = [pk and str(covers.get(pk, "a deleted image")) for pk in values]
            label = getattr(Post, name).field.verbose_name
            found.append((label, mark_safe("".join(_lines(*values)))))
    return found


def _lines(old: str, new: str) -> Iterator[str]:
    before, after = old.splitlines(keepends=True), new.splitlines(keepends=True)
    for change, a, b, c, d in SequenceMatcher(None, before, after).get_opcodes():
        if change != "equal":
            yield from _words(
                *(re.findall(r"\s+|\S+", "".join(lines)) for lines in (before[a:b], after[c:d]))
            )
        elif b - a > 2 * CONTEXT_LINES + 1:
            yield escape("".join([*before[a : a + CONTEXT_LINES], "⋯\n", *before[b - CONTEXT_LINES : b]]))
        else:
            yield escape("".join(before[a:b]))


def _words(before: Sequence[str], after: Sequence[str]) -> Iterator[str]:
    changes: Sequence[tuple] = [("replace", 0, len(before), 0, len(after))]
    if len(before) + len(after) <= MOST_WORDS:
        changes = SequenceMatcher(str.isspace, before, after, autojunk=False).get_opcodes()
    for change, a, b, c, d in changes:
        removed, added = "".join(before[a:b]), "".join(after[c:d])
        if change == "equal":
            yield escape(removed)
        else:
            yield format_html("<del>{}</del>", removed) if removed else ""
            yield format_html("<ins>{}</ins>", added) if added else ""
