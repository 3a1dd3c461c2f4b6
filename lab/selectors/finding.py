from django.db.models import QuerySet

from lab.models import Edition, Term
from ratings.selectors.search import CANDIDATES, Hit, matches, starts_words


def matching(rows: QuerySet, query: str) -> QuerySet:
    return rows.filter(starts_words("search_key", query))


def search(query: str, most: int) -> list[Hit]:
    """Terms and published posts, with those that match by title first."""
    terms = matching(Term.objects.only("name", "slug", "definition"), query)
    posts = matching(Edition.objects.published().only("title", "slug", "summary"), query)
    hits = [Hit("term", term.name, term.definition, term.get_absolute_url()) for term in terms[:CANDIDATES]]
    hits += [Hit("post", post.title, post.summary, post.get_absolute_url()) for post in posts[:CANDIDATES]]
    return sorted(hits, key=lambda hit: not matches(query, hit.title))[:most]
