"""Uploads are decoded and written afresh, so only their pixels are kept: no location, and nothing hidden."""

import io
import secrets
from typing import Any, NamedTuple

from django.core.files.base import ContentFile, File
from django.db import transaction

from lab.models import Image
from ratings.selectors.rows import Invalid

LARGEST_MEGABYTES = 10
MOST_MEGAPIXELS = 50
STORED_SIZE = (1600, 2400)
FORMATS = ("JPEG", "PNG", "WEBP", "GIF")


class Picture(NamedTuple):
    file: ContentFile
    width: int
    height: int


def prepared(upload: File) -> Picture:
    from PIL import Image as Pillow
    from PIL import ImageOps

    if upload.size > LARGEST_MEGABYTES * 2**20:
        raise Invalid(f"An image can be at most {LARGEST_MEGABYTES} MB.")
    too_many = Invalid(f"An image can have at most {MOST_MEGAPIXELS} million pixels.")
    try:
        with Pillow.open(upload, formats=FORMATS) as opened:
            if opened.width * opened.height > MOST_MEGAPIXELS * 10**6:
                raise too_many
            clear = opened.has_transparency_data
            lossless = clear or opened.format in ("PNG", "GIF")  # diagrams blur as JPEG
            profile = opened.info.get("icc_profile") if opened.mode in ("RGB", "RGBA") else None
            picture = ImageOps.exif_transpose(opened).convert("RGBA" if clear else "RGB")
    except Pillow.DecompressionBombError:
        raise too_many from None
    except (OSError, ValueError, SyntaxError, EOFError):
        raise Invalid("That is not a complete JPEG, PNG, WebP or GIF image.") from None
    picture.thumbnail(STORED_SIZE)
    picture.info = {}
    written = io.BytesIO()
    picture.save(written, "PNG" if lossless else "JPEG", quality=85, icc_profile=profile)
    name = f"{secrets.token_hex(16)}.{'png' if lossless else 'jpg'}"
    return Picture(ContentFile(written.getvalue(), name), *picture.size)


def add(image: Image, picture: Picture, user: Any) -> Image:
    image.file, image.width, image.height = picture
    image.made_by = user
    image.save()
    return image


def delete(image: Image) -> None:
    storage, name = image.file.storage, str(image.file)
    image.delete()
    transaction.on_commit(lambda: storage.delete(name))
