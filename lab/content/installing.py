"""Adds what is new, and updates what is still as it was installed. An editor's work is never touched."""

import hashlib
import json
import tomllib
from collections.abc import Iterator
from importlib.resources import files
from typing import Any

from django.db import transaction
from django.db.models import Q

from lab.models import Post, Shipped, State, Term
from lab.selectors import drafts
from lab.services import glossary, publishing

FOLDER = files("lab.content")
# Newest last, so that the list of posts reads in the order that a newcomer should.
POSTS = ("forecast", "accuracy", "winter", "odds", "nhl")

Fields = dict[str, str]


def shipped_terms() -> dict[str, dict[str, Any]]:
    return tomllib.loads((FOLDER / "glossary.toml").read_text("utf-8"))


def shipped_post(topic: str) -> Fields:
    _, heading, body = (FOLDER / "posts" / f"{topic}.md").read_text("utf-8").split("+++\n", 2)
    return tomllib.loads(heading) | {"body": body.strip()}


@transaction.atomic
def install(author: Any = None) -> list[str]:
    """Returns a line for each change. `author` will own the posts, but their byline is The Lab."""
    changes = list(_terms())
    if changes:
        glossary.relink()
    return changes + [line for topic in POSTS if (line := _post(topic, author))]


def _digest(fields: Fields) -> str:
    return hashlib.sha256(json.dumps(fields, sort_keys=True).encode()).hexdigest()


def _outdated(model: Any, record: Shipped, fields: Fields) -> Any:
    """The installed row, with the new text set, if there is new text and nobody has changed the old."""
    found = model.objects.filter(pk=record.object_id).first()
    if not found or record.digest == _digest(fields):
        return None
    if record.digest != _digest({name: getattr(found, name) for name in fields}):
        return None
    for name, value in fields.items():
        setattr(found, name, value)
    return found


def _remember(key: str, row: Post | Term, fields: Fields) -> str:
    _, added = Shipped.objects.update_or_create(
        key=key, defaults={"object_id": row.pk, "digest": _digest(fields)}
    )
    return f"{'Added' if added else 'Updated'} {row._meta.verbose_name}: {row}"


def _terms() -> Iterator[str]:
    records, related = Shipped.objects.in_bulk(), []
    for slug, entry in shipped_terms().items():
        fields = {name: entry.get(name, "").strip() for name in ("name", "aliases", "definition", "body")}
        record = records.get(f"term:{slug}")
        term = _outdated(Term, record, fields) if record else Term(slug=slug, **fields)
        if term and not Term.objects.filter(Q(slug=slug) | Q(name=term.name)).exclude(pk=term.pk).exists():
            glossary.store(term)
            related += [] if record else [(term, entry["related"])]
            yield _remember(f"term:{slug}", term, fields)
    for term, slugs in related:
        term.related.add(*Term.objects.filter(slug__in=slugs))


def _post(topic: str, author: Any) -> str:
    fields = shipped_post(topic)
    slug = fields.pop("slug")
    if record := Shipped.objects.filter(key=f"post:{topic}").first():
        stored = Post.objects.filter(pk=record.object_id).first()
        # Publishing again must not bring back a withdrawn post, or let out an editor's draft.
        settled = stored and stored.state == State.PUBLISHED and not stored.has_unpublished_edits
        if not settled or not (post := _outdated(Post, record, fields)):
            return ""
    else:
        post = Post(owner=author, **fields)
        post.slug = "" if drafts.slug_taken(slug, post) else slug
        post.topic = "" if Post.objects.filter(topic=topic).exists() else topic
    publishing.publish(post, author)
    return _remember(f"post:{topic}", post, fields)
