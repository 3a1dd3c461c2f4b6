import io

import pytest
from django.core.files.base import ContentFile
from django.core.files.storage import default_storage
from django.core.files.uploadedfile import SimpleUploadedFile
from PIL import Image as Pillow

from lab.models import Image
from tests.lab.helpers import dom, drawn, picture, problems, upload, written


def test_a_photo_is_turned_upright_shrunk_and_stripped(client, writer):
    exif = Pillow.Exif()
    exif[0x0112], exif[0x010F] = 6, "Secret camera"  # on its side
    url = upload(writer, picture((2000, 3200), "JPEG", exif=exif) + b"Secret tail", name="x.html").json()[
        "url"
    ]
    reply = client.get(url)
    content = reply.getvalue()
    assert (reply["Content-Type"], Pillow.open(io.BytesIO(content)).size) == ("image/jpeg", (1600, 1000))
    assert b"Secret" not in content
    assert dom(drawn(f"![A box]({url})")).css_first("img").attributes == {
        "src": url,
        "alt": "A box",
        "width": "1600",
        "height": "1000",
        "loading": "lazy",
    }
    assert "Describe the image" in problems(f"![]({url})")


def huge():
    written = io.BytesIO()
    Pillow.new("1", (8000, 8000)).save(written, "PNG")
    return written.getvalue()


@pytest.mark.parametrize(
    ("content", "message"),
    [
        (lambda: b"<svg xmlns='http://www.w3.org/2000/svg'/>", "not a complete"),
        (lambda: picture((600, 400), "JPEG")[:900], "not a complete"),
        (lambda: picture(format="TIFF"), "not a complete"),
        (lambda: picture() + bytes(10 * 2**20), "at most 10 MB"),
        (huge, "50 million pixels"),
    ],
)
def test_bad_uploads_are_refused(writer, content, message):
    reply = upload(writer, content())
    assert reply.status_code == 400 and message in reply.json()["error"]
    assert not Image.objects.exists()


def test_an_upload_needs_a_description(writer):
    assert "Description" in upload(writer, alt=" ").json()["error"]


def test_the_plain_admin_form_uploads_too(writer):
    writer.post(
        "/admin/lab/image/add/", {"upload": SimpleUploadedFile("a.gif", picture(format="GIF")), "alt": "Box"}
    )
    assert Image.objects.values_list("alt", "width", "made_by").get() == ("Box", 60, writer.user.pk)


def test_no_other_upload_is_served(client, db):
    name = "a" * 32 + ".png"
    for folder in ("imports", "lab"):
        default_storage.save(f"{folder}/{name}", ContentFile(b"private"))
    for url in (f"/lab/images/{name}", f"/lab/images/../imports/{name}", f"/media/imports/{name}"):
        assert client.get(url).status_code == 404


def test_only_an_unused_image_can_be_deleted(editor, committing):
    in_text, cover, spare = (upload(editor).json() for _ in range(3))
    written(editor, body=f"![Box]({in_text['url']})", cover=cover["id"])
    with committing():
        for image in (in_text, cover, spare):
            editor.post(f"/admin/lab/image/{image['id']}/delete/", {"post": "yes"})
    assert {image.pk for image in Image.objects.all()} == {in_text["id"], cover["id"]}
    assert len(default_storage.listdir("lab")[1]) == 2
