from django.http import HttpRequest, HttpResponse
from django.utils.feedgenerator import Atom1Feed
from django.utils.xmlutils import SimplerXMLGenerator

from lab.selectors import articles, posts
from lab.views.posts import ABOUT
from ratings.views.base import public, site_url

LENGTH = 20


class FullTextFeed(Atom1Feed):
    def add_item_elements(self, handler: SimplerXMLGenerator, item: dict) -> None:
        # Django would call the summary HTML, but it is plain text.
        super().add_item_elements(handler, item | {"description": None})
        handler.addQuickElement("summary", item["description"])
        handler.addQuickElement("content", item["content"], {"type": "html", "xml:base": item["link"]})


@public
def feed(request: HttpRequest) -> HttpResponse:
    site = site_url(request)
    atom = FullTextFeed(
        "The Lab · Frostrank", f"{site}/lab/", ABOUT, "en-GB", subtitle=ABOUT, feed_url=site + request.path
    )
    for edition in posts.editions()[:LENGTH]:
        url = site + edition.get_absolute_url()
        atom.add_item(
            edition.title,
            url,
            edition.summary,
            author_name=edition.byline,
            pubdate=edition.published_at,
            updateddate=edition.updated_at,
            unique_id=f"{site}/lab/#post-{edition.pk}",  # a new slug must not make a new entry
            categories=[tag.name for tag in edition.tags.all()],
            content=articles.for_feed(edition, url),
        )
    return HttpResponse(atom.writeString("utf-8"), content_type=atom.content_type)
