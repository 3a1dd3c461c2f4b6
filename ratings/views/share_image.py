"""Draws the picture that link previews show."""

import io
from collections.abc import Sequence
from functools import cache
from pathlib import Path

from anyascii import anyascii
from PIL import Image, ImageDraw, ImageFont

ROWS = 6
SIZE, MARGIN = (1200, 630), 64
NIGHT, ICE, SNOW, MIST = "#0d1d31", "#4da3ee", "#ffffff", "#b3c5d9"
FONTS = Path(__file__).parents[1] / "static" / "ratings" / "vendor"


@cache
def _font(family: str, size: int, weight: int) -> ImageFont.FreeTypeFont:
    font = ImageFont.truetype(FONTS / f"{family}-latin.woff2", size, layout_engine=ImageFont.Layout.BASIC)
    font.set_variation_by_axes([weight])
    return font


def draw(title: str, subtitle: str, bars: Sequence[tuple[str, float, str]], *, from_zero: bool) -> bytes:
    """Each bar is a name, a size and the figure to print."""
    image = Image.new("RGB", SIZE, NIGHT)
    pen, right = ImageDraw.Draw(image), SIZE[0] - MARGIN
    pen.text((MARGIN, 108), title, SNOW, _font("source-serif-4", 58, 700), "ls")
    pen.text((MARGIN, 156), subtitle, MIST, _font("public-sans", 27, 400), "ls")
    pen.text((right, 596), "Frostrank", ICE, _font("source-serif-4", 34, 700), "rs")
    sizes = [size for _, size, _ in bars] or [0]
    floor = 0 if from_zero else min(sizes) - max(max(sizes) - min(sizes), 50)
    for at, (name, size, figure) in enumerate(bars):
        y = 224 + 58 * at
        # The font has Latin-1 only.
        drawable = "".join(letter if ord(letter) < 256 else anyascii(letter) for letter in name[:28])
        pen.text((MARGIN, y), drawable, SNOW, _font("public-sans", 32, 560), "lm")
        pen.rectangle((560, y - 14, 562 + 420 * (size - floor) / ((max(sizes) - floor) or 1), y + 14), ICE)
        pen.text((right, y), figure, SNOW, _font("public-sans", 32, 700), "rm")
    png = io.BytesIO()
    image.save(png, "PNG", compress_level=1)
    return png.getvalue()
