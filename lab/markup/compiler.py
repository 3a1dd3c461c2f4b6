"""Walks the parsed Markdown once, checking and replacing what needs it, and sanitises the result."""

import re
from collections.abc import Sequence

from django.utils.html import escape, format_html
from django.utils.text import Truncator
from markdown_it.token import Token

from lab.embeds.parser import parse
from lab.markup.clean import clean
from lab.markup.document import CONTROLS, Document, slot
from lab.markup.maths import mathml
from lab.markup.syntax import markdown
from lab.models import Image
from lab.models.images import IMAGES_FOLDER, IMAGES_URL
from lab.slugs import free_slug
from ratings.selectors.rows import Invalid

MOST_EMBEDS, MOST_BLOCKS = 150, 25
PAGE_IDS = ("main", "contents", "definition")
FOOTNOTE_ID = re.compile(r"fn(ref)?\d+")
# What may be wider than a phone scrolls, and what scrolls must be within reach of the keyboard.
SCROLL = '<div class="scroll" tabindex="0" role="group" aria-label="{}">'


def _replace(token: Token, markup: str) -> None:
    token.type, token.content, token.children = "html_inline", markup, None


def _plain(tokens: Sequence[Token] | None) -> str:
    return "".join(token.content or " " * token.type.endswith("break") for token in tokens or ()).strip()


def _file(image: Token) -> str:
    source = str(image.attrs["src"])
    return IMAGES_FOLDER + source.removeprefix(IMAGES_URL) if source.startswith(IMAGES_URL) else ""


class Compiler:
    def __init__(self, source: str) -> None:
        self.document = Document()
        self.env: dict = {}
        self.tokens = markdown().parse(source, self.env)
        self.ids = set(PAGE_IDS)
        self.line = 1
        inside = (child for token in self.tokens for child in token.children or ())
        files = {_file(child) for child in inside if child.type == "image"}
        self.images = {str(image.file): image for image in Image.objects.filter(file__in=files)}

    def run(self) -> Document:
        for at, token in enumerate(self.tokens):
            self.line = token.map[0] + 1 if token.map else self.line
            if token.type == "inline":
                self._inline(token, self.tokens[at - 1], self.tokens[at + 1])
            else:
                self._convert(token)
        parser = markdown()
        self.document.html = CONTROLS.sub(
            "", clean(parser.renderer.render(self.tokens, parser.options, self.env))
        )
        return self.document

    def _inline(self, token: Token, opener: Token, closer: Token) -> None:
        children = token.children or []
        heading = opener.type == "heading_open"
        if heading:
            opener.tag = closer.tag = max(opener.tag, "h2")  # the title is the page's only h1
            self._heading(opener, _plain(children))
        alone = len(children) == 1 and (opener.type, closer.type) == ("paragraph_open", "paragraph_close")
        caption = children[0].attrs.get("title") if alone and children[0].type == "image" else None
        if caption:
            del children[0].attrs["title"]
        for child in children:
            self.line += child.type.endswith("break")
            if heading and child.type == "embed":
                self._problem(child, "An embed cannot go in a heading.")
            else:
                self._convert(child)
        if caption:
            _replace(opener, "<figure>")
            _replace(closer, format_html("<figcaption>{}</figcaption></figure>", caption))

    def _heading(self, opener: Token, text: str) -> None:
        name = free_slug(text, lambda slug: slug in self.ids or bool(FOOTNOTE_ID.fullmatch(slug)))
        self.ids.add(name)
        opener.attrSet("id", name)
        if text and opener.tag in ("h2", "h3"):
            self.document.contents.append((opener.tag, name, text))

    def _convert(self, token: Token) -> None:
        try:
            match token.type:
                case "embed":
                    self._embed(token)
                case "loose_footnote":
                    raise Invalid(f"This footnote has no text. Add a line that begins {token.content}:")
                case "image":
                    self._image(token)
                case "math_inline" | "math_inline_double":
                    _replace(token, mathml(token.content, block=False))
                case "math_block":
                    _replace(token, f"{SCROLL.format('Formula')}{mathml(token.content, block=True)}</div>")
                case "fence" | "code_block":
                    _replace(
                        token, f"{SCROLL.format('Code')}<pre><code>{escape(token.content)}</code></pre></div>"
                    )
                case "table_open":
                    _replace(token, SCROLL.format("Table") + "<table>")
                case "table_close":
                    _replace(token, "</table></div>")
                case "th_open" | "td_open" if "style" in token.attrs:  # the CSP forbids style attributes
                    token.attrs = {"class": str(token.attrs["style"]).removeprefix("text-align:")}
        except Invalid as error:
            self._problem(token, str(error))

    def _embed(self, token: Token) -> None:
        embed, embeds = parse(token.content), self.document.embeds
        if embed.block and not token.block:
            raise Invalid("A table or chart needs a line to itself.")
        if len(embeds) >= MOST_EMBEDS or (embed.block and sum(one.block for one in embeds) >= MOST_BLOCKS):
            raise Invalid(f"A text holds at most {MOST_EMBEDS} embeds, and {MOST_BLOCKS} tables and charts.")
        _replace(token, slot(len(embeds), embed.block))
        embeds.append(embed)

    def _image(self, token: Token) -> None:
        image, alt = self.images.get(_file(token)), _plain(token.children)
        token.content = str(token.attrs["src"])
        if not image:
            raise Invalid("Only uploaded images can be shown. Add it with the Image button.")
        if not alt:
            raise Invalid("Describe the image between the square brackets, for readers who cannot see it.")
        markup = '<img src="{}" alt="{}" width="{}" height="{}" loading="lazy">'
        _replace(token, format_html(markup, image.url, alt, image.width, image.height))

    def _problem(self, token: Token, message: str) -> None:
        source = Truncator(token.content.strip()).chars(60)
        self.document.problems.append(f"Line {self.line}, {source}: {message}")
        _replace(token, format_html('<span class="mistake">{}</span>', source))
