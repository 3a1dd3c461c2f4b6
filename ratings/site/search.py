"""Search over both apps, as a page and as an endpoint."""

from django.http import HttpRequest, HttpResponse

from lab.selectors import search as find_writing
from ratings.api.endpoints import Listing, listing
from ratings.selectors.search import Hit, best_first, find_athletes, find_races, find_teams, words
from ratings.views import queries as q
from ratings.views.base import public, show

MOST = 12  # of each kind


def everything(query: str) -> list[Hit]:
    finders = (find_teams, find_athletes, find_writing, find_races)
    return best_first(query, [hit for find in finders for hit in find(query, MOST)]) if words(query) else []


@public
def page(request: HttpRequest) -> HttpResponse:
    query = q.ask(request, q=q.text(""))["q"]
    return show(request, "search", "", {"title": "Search", "query": query, "hits": everything(query)})


@listing("search", Hit, q=q.text("Words in any order, with or without accents."))
def search(q: str) -> Listing:
    """Teams, athletes, posts, glossary terms and races: the best dozen of each."""
    return Listing(everything(q))
