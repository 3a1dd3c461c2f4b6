"""Links the first mention of each glossary term.

It works on finished HTML as a page is drawn, so a new term or definition reaches every old post at once.
"""

import html
import re
from collections.abc import Iterable

from django.utils.html import format_html
from django.utils.safestring import SafeString

from lab.selectors.glossary import TermRow

# Enough for the sanitiser's output, which closes every element and quotes every attribute.
MARKUP = re.compile(r'(<(/?)(\w+)(?:[^>"]|"[^"]*")*>)')
LEFT_ALONE = {"a", "code", "pre", "math", "h2", "h3", "h4", "h5", "h6"}


def term_link(term: TermRow, label: str) -> SafeString:
    return format_html('<a class="term" href="{}" title="{}">{}</a>', term.url, term.definition, label)


def _key(phrase: str) -> str:
    return " ".join(phrase.lower().replace("’", "'").split())


class Linker:
    def __init__(self, terms: Iterable[TermRow]) -> None:
        self.terms = {_key(phrase): term for term in terms for phrase in (*term.aliases, term.name)}
        longest_first = sorted(self.terms, key=len, reverse=True)
        phrases = "|".join(r"\s+".join(map(re.escape, phrase.split())) for phrase in longest_first)
        either_quote = phrases.replace("'", "['’]") or "(?!)"
        self.pattern = re.compile(rf"(?<![\w-])({either_quote})s?(?![\w-])", re.IGNORECASE)

    def link(self, page: str, skip: str = "") -> tuple[str, set[str]]:
        """The page with its links, and the slugs of the terms that it uses."""
        used = set(re.findall(r'<a href="/glossary/([\w-]+)/"', page))  # the writer's own links count
        pieces, depth, done = [], 0, 0
        for tag in MARKUP.finditer(page):
            text = page[done : tag.start()]
            pieces += [text if depth or text.isspace() else self._linked(text, used, skip), tag[1]]
            if tag[3] in LEFT_ALONE:
                depth += -1 if tag[2] else 1
            done = tag.end()
        return "".join(pieces) + page[done:], used

    def _linked(self, escaped: str, used: set[str], skip: str) -> str:
        text, pieces, done = html.unescape(escaped), [], 0
        for match in self.pattern.finditer(text):
            term = self.terms.get(_key(match[1]))
            if term and term.slug != skip and term.slug not in used:
                used.add(term.slug)
                pieces += [html.escape(text[done : match.start()], quote=False), term_link(term, match[0])]
                done = match.end()
        return "".join(pieces) + html.escape(text[done:], quote=False)
