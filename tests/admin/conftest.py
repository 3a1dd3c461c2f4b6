import pytest
from selectolax.lexbor import LexborHTMLParser


def form_data(html):
    """What a browser would send for the page's main form, untouched."""
    data = {}
    for node in LexborHTMLParser(html).css("#content form [name]"):
        attributes = node.attributes
        if node.tag == "select":
            data[attributes["name"]] = next(
                (each.attributes["value"] or "" for each in node.css("[selected]")), ""
            )
        elif attributes.get("type") != "submit" and (
            attributes.get("type") != "checkbox" or "checked" in attributes
        ):
            data[attributes["name"]] = (
                attributes.get("value", "on" * (attributes.get("type") == "checkbox")) or ""
            )
    return data


@pytest.fixture
def submit(admin_client, committing):
    """Opens a form, changes some of its boxes, and sends it."""

    def submit(path, opened=None, **changes):
        with committing():
            return admin_client.post(path, form_data(opened or admin_client.get(path).text) | changes)

    return submit
