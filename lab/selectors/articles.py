"""A post's or a term's text as readers get it, with glossary links and embeds in place."""

from collections.abc import Mapping, Sequence

from django.utils.html import format_html
from django.utils.safestring import SafeString, mark_safe

from lab.embeds.drawing import draw, shown
from lab.embeds.reading import NoFigures
from lab.markup.document import Document, compiled, filled
from lab.markup.terms import Linker
from lab.models import Edition, Term
from lab.selectors import glossary
from ratings.selectors.moment import reading
from ratings.selectors.rows import Invalid


@reading()
def finished(html: str, tags: Sequence[str], figures: Mapping[str, str], skip: str = "") -> SafeString:
    linked, _ = Linker(glossary.by_slug().values()).link(html, skip)
    return mark_safe(filled(linked, lambda at, block: figures.get(tags[at]) or shown(tags[at], block)))


def of_post(edition: Edition) -> SafeString:
    return finished(edition.html, edition.embeds, edition.figures)


def of_term(term: Term) -> SafeString:
    return finished(term.html, term.embeds, {}, skip=term.slug)


def for_feed(edition: Edition, url: str) -> str:
    """Feed readers drop our styles and charts, so a chart or a live table becomes a link to the post."""

    def fill(at: int, block: bool) -> str:
        frozen = edition.figures.get(edition.embeds[at])
        if block and (not frozen or 'class="chart"' in frozen):
            return format_html('<p><a href="{}">See this table or chart in the post.</a></p>', url)
        return frozen or shown(edition.embeds[at], block)

    return filled(edition.html, fill)


@reading()
def checked(source: str, frozen: Mapping[str, str]) -> tuple[Document, dict[str, str]]:
    """The document, with the mistakes that only the data can show, and the HTML of its embeds."""
    document, figures = compiled(source), {}
    for tag, embed in {embed.tag: embed for embed in document.embeds}.items():
        try:
            figures[tag] = frozen.get(tag) or draw(embed)
        except NoFigures:
            pass
        except Invalid as error:
            document.problems.append(f"{tag}: {error}")
    return document, figures


def previewed(source: str, frozen: Mapping[str, str]) -> tuple[Document, SafeString]:
    document, figures = checked(source, frozen)
    return document, finished(document.html, document.tags, figures)
