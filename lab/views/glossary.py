from django.http import HttpRequest, HttpResponse
from django.shortcuts import render

from lab.selectors import articles, glossary, posts
from lab.views import linked_data
from ratings.views.base import public, site_url

MOST_POSTS = 20


@public
def index(request: HttpRequest) -> HttpResponse:
    context = {
        "title": "Glossary",
        "description": "The words behind the numbers, from A to Z.",
        "section": "/lab/",
        "terms": glossary.terms(),
    }
    return render(request, "lab/glossary.html", context)


@public
def term(request: HttpRequest, slug: str) -> HttpResponse:
    found = glossary.at(slug)
    context = {
        "title": found.name,
        "description": found.definition,
        "section": "/lab/",
        "body": articles.of_term(found),
        "related": glossary.terms(found.related.all()),
        "posts": posts.listed(term=slug)[:MOST_POSTS],
        "linked_data": linked_data.of_term(glossary.row(found), site_url(request)),
    }
    return render(request, "lab/term.html", context)
