from django.db import transaction

from lab.markup.document import compiled
from lab.markup.terms import Linker
from lab.models import Edition, Term
from lab.selectors import glossary
from ratings.services.publish import publish
from ratings.sources.names import fold


def store(term: Term) -> None:
    """Follow it, or a run of them, with `relink`."""
    document = compiled(term.body)
    term.html, term.embeds = document.html, document.tags
    term.search_key = fold(" ".join((term.name, term.aliases, term.definition)))
    term.save()


@transaction.atomic
def relink() -> None:
    """Works out again which posts use which terms."""
    linker, ids = Linker(glossary.terms()), dict(Term.objects.values_list("slug", "pk"))
    uses = Edition.terms.through
    uses.objects.all().delete()
    uses.objects.bulk_create(
        uses(edition_id=edition, term_id=ids[slug])
        for edition, html in Edition.objects.values_list("pk", "html")
        for slug in linker.link(html)[1] & ids.keys()
    )
    publish()
