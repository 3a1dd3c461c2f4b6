"""/sitemap.xml and /robots.txt."""

import datetime as dt
from collections.abc import Iterator
from urllib.parse import quote

from django.db.models import F
from django.http import HttpRequest, HttpResponse
from django.urls import path
from django.utils.html import escape

from lab.models import Edition, Term
from lab.selectors import posts
from ratings.engine.sports import GENDERS, SPORTS
from ratings.models import Athlete, Pool, SportSetting, Team
from ratings.models.storage import fetch
from ratings.views.base import SECTIONS, public, site_url

MOST_URLS = 50_000  # the protocol's limit
PAGES = ("/nhl/odds/", "/nhl/games/", "/nhl/standings/", "/lab/archive/", "/glossary/")
# Private, or costly to make and endless in number.
DISALLOWED = ("/admin/", "/api/", "/search/", "/lab/preview/", "/*what-if/", "/*?*date=")

Entry = tuple[str, dt.date | None]


def _main_pages() -> Iterator[Entry]:
    for url in ("/", *dict(SECTIONS), *PAGES):
        yield url, None
    for edition in Edition.objects.published().only("slug", "updated_at"):
        yield edition.get_absolute_url(), edition.updated_at.date()
    for term in Term.objects.only("slug", "updated_at"):
        yield term.get_absolute_url(), term.updated_at.date()
    yield from ((tag.get_absolute_url(), None) for tag in posts.tags())
    yield from ((team.get_absolute_url(), None) for team in Team.objects.order_by("code"))
    for pool in Pool.objects.filter(sport__in=SPORTS, last_date__isnull=False).order_by("pk"):
        if pool.list in SPORTS[pool.sport].lists:
            yield f"/{pool.sport}/{GENDERS[pool.gender]}/{pool.list}/", pool.last_date


def _athletes(most: int) -> list[tuple[int]]:
    """The most recent, if there is no room for all. Invented ones are not for search engines."""
    real = Athlete.objects.exclude(sport__in=SportSetting.objects.filter(sample=True).values("sport"))
    return fetch(real.order_by(F("last_seen").desc(nulls_last=True), "pk").values_list("pk")[:most])


@public
def sitemap(request: HttpRequest) -> HttpResponse:
    """Written directly: Django's sitemaps render a template for each address, which is slow for so many."""
    site, entries = escape(site_url(request)), list(_main_pages())[:MOST_URLS]
    urls = "".join(
        f"<url><loc>{site}{quote(url)}</loc>{f'<lastmod>{date}</lastmod>' if date else ''}</url>\n"
        for url, date in entries
    )
    urls += "".join(
        f"<url><loc>{site}/athletes/{pk}/</loc></url>\n" for (pk,) in _athletes(MOST_URLS - len(entries))
    )
    return HttpResponse(
        '<?xml version="1.0" encoding="UTF-8"?>\n'
        f'<urlset xmlns="http://www.sitemaps.org/schemas/sitemap/0.9">\n{urls}</urlset>\n',
        content_type="application/xml",
    )


@public
def robots(request: HttpRequest) -> HttpResponse:
    rules = "".join(f"Disallow: {prefix}\n" for prefix in DISALLOWED)
    return HttpResponse(
        f"User-agent: *\n{rules}\nSitemap: {site_url(request)}/sitemap.xml\n", content_type="text/plain"
    )


urlpatterns = [path("sitemap.xml", sitemap), path("robots.txt", robots)]
