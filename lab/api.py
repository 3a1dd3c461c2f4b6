from django.urls import path

from lab.models import Term
from lab.selectors import articles, glossary, posts
from lab.selectors.finding import matching
from ratings.api.endpoints import Detail, Listing, detail, listing
from ratings.views import queries

TAG = "The Lab"
WORDS = "Words that it must contain, in any order."


@listing(TAG, posts.PostRow, tag=queries.text("A tag's slug."), q=queries.text(WORDS))
def list_posts(tag: str, q: str) -> Listing:
    """Published posts, newest first."""
    return Listing(posts.listed(tag=tag, query=q))


@detail(TAG, posts.PostRow, {"markdown": str, "html": str, "terms": list[str]})
def post(slug: str) -> Detail:
    """One post, by its slug or an earlier one. `html` has its embeds drawn."""
    edition = posts.at(slug)
    about = {
        "markdown": edition.revision.text["body"],
        "html": articles.of_post(edition),
        "terms": [found.slug for found in glossary.terms(edition.terms.all())],
    }
    return Detail(posts.row(edition), about=about)


@listing(TAG, glossary.TermRow, q=queries.text(WORDS))
def list_terms(q: str) -> Listing:
    """The glossary, from A to Z."""
    return Listing(glossary.terms(matching(Term.objects.all(), q) if q else None))


@detail(TAG, glossary.TermRow, {"markdown": str, "html": str, "related": list[str], "posts": list[str]})
def term(slug: str) -> Detail:
    """One term, with the slugs of related terms and of the posts that use it."""
    found = glossary.at(slug)
    about = {
        "markdown": found.body,
        "html": articles.of_term(found),
        "related": [other.slug for other in glossary.terms(found.related.all())],
        "posts": [row.slug for row in posts.listed(term=slug)],
    }
    return Detail(glossary.row(found), about=about)


urlpatterns = [
    path("posts/", list_posts),
    path("posts/<slug:slug>/", post),
    path("glossary/", list_terms),
    path("glossary/<slug:slug>/", term),
]
