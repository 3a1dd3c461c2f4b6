"""JSON-LD, for search engines."""

import json
from typing import Any

from django.utils.safestring import SafeString, mark_safe

from lab.models.posts import HOUSE_BYLINE
from lab.selectors.glossary import TermRow
from lab.selectors.posts import PostRow

# So that no text can close the script element.
ESCAPES = {ord(character): f"\\u{ord(character):04x}" for character in "<>&"}


def _written(kind: str, **fields: Any) -> SafeString:
    data = {"@context": "https://schema.org", "@type": kind} | {
        name: value for name, value in fields.items() if value
    }
    return mark_safe(json.dumps(data).translate(ESCAPES))


def of_post(post: PostRow, site: str) -> SafeString:
    return _written(
        "BlogPosting",
        headline=post.title,
        description=post.summary,
        url=site + post.url,
        image=post.cover_url and site + post.cover_url,
        datePublished=post.published_at.isoformat(),
        dateModified=post.updated_at.isoformat(),
        author={"@type": "Organization" if post.author == HOUSE_BYLINE else "Person", "name": post.author},
        publisher={"@type": "Organization", "name": "Frostrank"},
        keywords=[tag.name for tag in post.tag_links],
    )


def of_term(term: TermRow, site: str) -> SafeString:
    return _written(
        "DefinedTerm",
        name=term.name,
        description=term.definition,
        url=site + term.url,
        inDefinedTermSet=f"{site}/glossary/",
    )
