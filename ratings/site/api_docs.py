"""The API's reference page, drawn from its OpenAPI schema."""

import re
from collections import defaultdict
from collections.abc import Iterator
from functools import cache
from typing import Any

from django.http import HttpRequest, HttpResponse
from django.shortcuts import render
from django.utils.html import escape
from django.utils.safestring import SafeString, mark_safe
from drf_spectacular.generators import SchemaGenerator

from ratings.api.endpoints import DataAge
from ratings.api.schema import hints_of
from ratings.views.base import public

TOPICS = {
    "ratings": "Ratings",
    "nhl": "The NHL",
    "odds": "Odds",
    "winter": "Winter sports",
    "accuracy": "Accuracy",
    "The Lab": "The Lab",
    "search": "Search",
    "imports": "Imports",
}
SAID_ONCE = ("page", "page_size", "format", "count", "next", "previous", "freshness")


@public
def page(request: HttpRequest) -> HttpResponse:
    context = {"title": "The API", "topics": _topics(), "age_fields": hints_of(DataAge)}
    return render(request, "ratings/api_docs.html", context)


@cache
def _topics() -> list[tuple[str, list[dict[str, Any]]]]:
    schema, endpoints = SchemaGenerator().get_schema(public=True), defaultdict(list)
    shapes = schema["components"]["schemas"]
    for path, methods in schema["paths"].items():
        for method, operation in methods.items():
            reply = operation["responses"][min(operation["responses"])]["content"]["application/json"]
            sent = [body["schema"] for body in operation.get("requestBody", {}).get("content", {}).values()]
            asked = [
                _field(each["name"], each["schema"] | each)
                for each in operation.get("parameters", ())
                if each["in"] == "query" and each["name"] not in SAID_ONCE
            ]
            endpoints[operation["tags"][0]].append(
                {
                    "method": method.upper(),
                    "path": path,
                    "about": _prose(operation.get("description", "")),
                    "asks": asked + [field for body in sent for field in _fields(body, shapes)],
                    "gives": list(_fields(reply["schema"], shapes)),
                    "open": method == "get" and "{" not in path and not any(operation.get("security", ())),
                }
            )
    return [(title, endpoints[tag]) for tag, title in TOPICS.items()]


def _fields(node: dict[str, Any], shapes: dict[str, Any], prefix: str = "") -> Iterator[dict[str, Any]]:
    """A shape's fields, with those of the shapes inside it under dotted names."""
    for option in node.get("oneOf") or node.get("allOf") or ():
        yield from _fields(option, shapes, prefix)
    shape = shapes.get(node.get("$ref", "").rpartition("/")[2], {})
    for name, inner in shape.get("properties", {}).items():
        if prefix or name not in SAID_ONCE:
            path = f"{prefix}{name}{'[]' * ('items' in inner)}"
            inner = inner | inner.get("items", {})
            yield from list(_fields(inner, shapes, f"{path}.")) or [_field(path, inner)]


def _field(name: str, node: dict[str, Any]) -> dict[str, Any]:
    return {
        "name": name,
        "type": node.get("format", node.get("type", "")).replace("double", "number")
        + " or null" * node.get("nullable", False),
        "choices": node.get("enum", ()),
        "required": node.get("required") is True,
        # The generator appends a list of the choices.
        "about": _prose(re.sub(r"\s*\* `.*", "", node.get("description", ""), flags=re.DOTALL)),
    }


def _prose(text: str) -> SafeString:
    return mark_safe(re.sub("`([^`]*)`", r"<code>\1</code>", escape(text)))
