import io

from django.contrib.auth.models import Group, User
from django.core.files.uploadedfile import SimpleUploadedFile
from django.test import Client
from PIL import Image as Pillow
from selectolax.lexbor import LexborHTMLParser

from lab.models import Post, Term
from lab.selectors import articles
from lab.services import glossary, publishing

POSTS = "/admin/lab/post/"
PASSWORD = "a long test password"


def member(name, *groups):
    user = User.objects.create_user(name, password=PASSWORD, is_staff=True)
    user.groups.set(Group.objects.get(name=group) for group in groups)
    return user


def signed_in(name, *groups):
    client = Client()
    client.user = member(name, *groups)
    client.force_login(client.user, "django.contrib.auth.backends.ModelBackend")
    return client


def published(title="A post", body="Some text.", summary="In short.", **fields):
    post = Post(title=title, body=body, summary=summary, **fields)
    publishing.publish(post, None)
    return post


def defined(name, slug, definition="What it means.", **fields):
    term = Term(name=name, slug=slug, definition=definition, **fields)
    glossary.store(term)
    glossary.relink()
    return term


def dom(source):
    return LexborHTMLParser(source if isinstance(source, str) else source.text)


def texts(source, selector):
    return [" ".join(node.text().split()) for node in dom(source).css(selector)]


def cells(source):
    return [[cell.text().strip() for cell in row.css("th, td")] for row in dom(source).css("tbody tr")]


def drawn(body):
    document, html = articles.previewed(body, {})
    assert document.problems == []
    return html


def problems(body):
    return " ".join(articles.checked(body, {})[0].problems)


def change_url(post):
    return f"{POSTS}{post.pk}/change/" if post else f"{POSTS}add/"


def form_values(response):
    """What a browser would send for the form on the page."""
    values = {}
    for field in dom(response).css("#post_form :is(input, textarea, select)[name]:not([type=checkbox])"):
        holder = field.css_first("option[selected]") if field.tag == "select" else field
        value = field.text() if field.tag == "textarea" else holder and holder.attributes.get("value")
        values[field.attributes["name"]] = value or ""
    return values


def submit(client, post=None, step="save", **typed):
    """Opens the form, types, and presses a button."""
    url = change_url(post)
    return client.post(url, form_values(client.get(url)) | typed | {"step": step})


def written(client, step="save", **typed):
    response = submit(
        client, None, step, **{"title": "A post", "summary": "In short.", "body": "Text."} | typed
    )
    assert response.status_code == 302, texts(response, ".errorlist")
    return Post.objects.latest("pk")


def picture(size=(60, 40), format="PNG", **options):
    written = io.BytesIO()
    Pillow.new("RGB", size, "steelblue").save(written, format, **options)
    return written.getvalue()


def upload(client, content=None, alt="A blue box", name="box.png"):
    file = SimpleUploadedFile(name, picture() if content is None else content)
    return client.post("/admin/lab/image/upload/", {"upload": file, "alt": alt})
