"""What every public page shares."""

from collections.abc import Callable, Sequence
from functools import wraps
from typing import Any
from urllib.parse import urlencode

from django.conf import settings
from django.core.paginator import InvalidPage, Page, Paginator
from django.http import HttpRequest, HttpResponse
from django.shortcuts import render
from django.template.loader import render_to_string
from django.template.response import SimpleTemplateResponse
from django.utils.functional import SimpleLazyObject
from django.views.decorators.http import require_safe

from ratings.engine.sports import NHL, SPORT_NAMES
from ratings.selectors.freshness import freshness
from ratings.selectors.moment import reading
from ratings.selectors.parameters import models_of
from ratings.selectors.rows import Invalid, NotFound

PAGE_SIZE = 100
SECTIONS = [(f"/{slug}/", name.removesuffix(" skiing")) for slug, name in SPORT_NAMES.items()]
SECTIONS += [("/accuracy/", "Accuracy"), ("/lab/", "The Lab")]
TITLES = {
    400: "That does not add up",
    404: "Not found",
    413: "Too large",
    429: "Slow down a little",
    500: "Our mistake",
}


def public(view: Callable[..., HttpResponse]) -> Callable[..., HttpResponse]:
    """A page that is the same for everyone: read from one moment, and cached until the next publish."""

    @require_safe
    @wraps(view)
    def wrapped(request: HttpRequest, *args: Any, **kwargs: Any) -> HttpResponse:
        try:
            with reading():
                response = view(request, *args, **kwargs)
                if isinstance(response, SimpleTemplateResponse):
                    response.render()
        except NotFound as error:
            return error_page(404, str(error))
        except Invalid as error:
            return error_page(400, str(error))
        response.public = True  # type: ignore[attr-defined]
        return response

    return wrapped


def error_page(status: int, message: str) -> HttpResponse:
    """Needs no database, which may be the very trouble."""
    context = {"title": TITLES[status], "message": message, "status": status, "sections": SECTIONS}
    return HttpResponse(render_to_string("ratings/error.html", context), status=status)


def show(
    request: HttpRequest, template: str, sport: str, context: dict[str, Any], status: int = 200
) -> HttpResponse:
    """Renders one of the ratings pages, which all say how old `sport`'s data is."""
    ages = freshness()
    shared = {"sport": sport, "section": f"/{sport}/", "freshness": ages, "fresh": ages.get(sport)}
    chosen = request.GET.get("list") or request.GET.get("model")
    # The reader's choice of NHL model goes along with the links.
    shared["carried"] = url("", model=chosen) if sport == NHL and chosen in models_of(NHL) else ""
    return render(request, f"ratings/{template}.html", shared | context, status=status)


def url(path: str, **query: Any) -> str:
    """Blank values are left out."""
    given = {name: value for name, value in query.items() if value}
    return f"{path}?{urlencode(given)}" if given else path


def paged(rows: Sequence[Any], number: int, size: int = PAGE_SIZE) -> Page:
    try:
        return Paginator(rows, size).page(number)
    except InvalidPage:
        raise NotFound(f"There is no page {number}.") from None


def site_url(request: HttpRequest) -> str:
    return settings.SITE_URL or request.build_absolute_uri("/").rstrip("/")


def site(request: HttpRequest) -> dict[str, Any]:
    return {"sections": SECTIONS, "site_url": site_url(request), "freshness": SimpleLazyObject(freshness)}
