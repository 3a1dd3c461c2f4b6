"""What changed after it was published."""

from django.http import HttpRequest, HttpResponse

from ratings.selectors.corrections import corrections
from ratings.views import queries as q
from ratings.views.base import paged, public, show


@public
def corrections_list(request: HttpRequest) -> HttpResponse:
    page = paged(corrections(), q.ask(request, page=q.page())["page"], 50)
    return show(request, "corrections", "", {"title": "Corrections", "page": page})
