from dataclasses import dataclass

from django.db.models import QuerySet

from lab.models import Term
from lab.models.glossary import split_commas
from ratings.selectors.moment import asked_once
from ratings.selectors.rows import NotFound
from ratings.sources.names import words


@dataclass(frozen=True)
class TermRow:
    slug: str
    name: str
    definition: str
    aliases: list[str]
    url: str

    @property
    def letter(self) -> str:
        first = "".join(words(self.name))[:1]
        return first.upper() if first.isalpha() else "0-9"


def row(term: Term) -> TermRow:
    return TermRow(term.slug, term.name, term.definition, split_commas(term.aliases), term.get_absolute_url())


def terms(among: QuerySet[Term] | None = None) -> list[TermRow]:
    """From A to Z, in the same order on every database."""
    found = (Term.objects.all() if among is None else among).only("slug", "name", "definition", "aliases")
    return sorted(map(row, found), key=lambda term: (term.letter, words(term.name)))


@asked_once
def by_slug() -> dict[str, TermRow]:
    return {term.slug: term for term in terms()}


def at(slug: str) -> Term:
    if found := Term.objects.filter(slug=slug).first():
        return found
    raise NotFound("The glossary has no such term.")
