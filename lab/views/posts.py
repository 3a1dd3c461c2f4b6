from typing import Any

from django.http import FileResponse, Http404, HttpRequest, HttpResponse, HttpResponseBase
from django.shortcuts import get_object_or_404, redirect, render
from django.views.decorators.cache import cache_control, never_cache
from django.views.decorators.http import require_safe

from lab.models import Image
from lab.models.images import IMAGES_FOLDER
from lab.selectors import articles, drafts, posts
from lab.views import linked_data
from ratings.selectors.rows import NotFound
from ratings.views import queries
from ratings.views.base import error_page, paged, public, site_url

PAGE_SIZE = 12
ABOUT = "How the ratings work, how well they do, and what they say."


def _listing(request: HttpRequest, title: str, tag: str = "") -> HttpResponse:
    number = queries.ask(request, page=queries.page())["page"]
    context = {
        "title": title,
        "description": ABOUT,
        "page": paged(posts.listed(tag), number, PAGE_SIZE),
        "tags": posts.tags(),
        "tag": tag,
        "canonical": f"{request.path}?page={number}" if number > 1 else "",
    }
    return render(request, "lab/index.html", context)


@public
def index(request: HttpRequest) -> HttpResponse:
    return _listing(request, "The Lab")


@public
def tagged(request: HttpRequest, slug: str) -> HttpResponse:
    for tag in posts.tags():
        if tag.slug == slug:
            return _listing(request, tag.name, slug)
    raise NotFound("No post has that tag.")


@public
def archive(request: HttpRequest, year: int | None = None) -> HttpResponse:
    years = posts.years()
    if year is not None and year not in years:
        raise NotFound(f"Nothing was published in {year}.")
    year = year or max(years, default=None)
    context = {
        "title": f"Archive: {year}" if year else "Archive",
        "years": years,
        "year": year,
        "posts": list(posts.listed(year=year)),
        "canonical": f"/lab/archive/{year}/" if year else "",
    }
    return render(request, "lab/archive.html", context)


def _article(request: HttpRequest, row: posts.PostRow, **more: Any) -> HttpResponse:
    context = {
        "post": row,
        "title": row.title,
        "description": row.summary,
        "canonical": row.url,
        "og_type": "article",
        "share_image": row.cover_url,
        "revised": row.updated_at.date() > row.published_at.date(),
    }
    return render(request, "lab/post.html", context | more)


@public
def post(request: HttpRequest, slug: str) -> HttpResponse:
    edition = posts.at(slug)
    if edition.slug != slug:
        # Browsers keep a bare 301 for ever, which would loop if the slug were changed back.
        moved = redirect(edition, permanent=True)
        moved["Cache-Control"] = "no-cache"
        return moved
    row = posts.row(edition)
    return _article(
        request,
        row,
        body=articles.of_post(edition),
        contents=edition.contents,
        related=posts.related(row),
        linked_data=linked_data.of_post(row, site_url(request)),
    )


@require_safe
@never_cache
def preview(request: HttpRequest, token: str) -> HttpResponse:
    try:
        draft = drafts.previewed_post(token)
    except NotFound as error:
        return error_page(404, str(error))
    document, body = articles.previewed(draft.body, draft.figures)
    row = drafts.preview_row(draft, document)
    response = _article(request, row, body=body, contents=document.contents, preview=True)
    response["X-Robots-Tag"] = "noindex"
    return response


@require_safe
@cache_control(public=True, max_age=365 * 24 * 3600, immutable=True)
def image(request: HttpRequest, name: str) -> HttpResponseBase:
    """Only files that an Image names: the same storage holds private uploads."""
    try:
        return FileResponse(get_object_or_404(Image, file=IMAGES_FOLDER + name).file.open())
    except FileNotFoundError:
        raise Http404 from None
