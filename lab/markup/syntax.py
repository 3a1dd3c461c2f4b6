"""The Markdown dialect: CommonMark with tables, footnotes, maths and embeds, and no raw HTML."""

import re
from functools import cache

from markdown_it import MarkdownIt
from markdown_it.rules_block import StateBlock
from markdown_it.rules_inline import StateInline
from mdit_py_plugins.dollarmath import dollarmath_plugin
from mdit_py_plugins.footnote import footnote_plugin

from lab.embeds.parser import CLOSE, LONGEST, OPEN, names_block

LOOSE_FOOTNOTE = re.compile(r"\[\^[\w-]{1,40}\]")


@cache
def markdown() -> MarkdownIt:
    parser = MarkdownIt("js-default", {"typographer": True}).disable("replacements")  # (c) is not ©
    parser.use(footnote_plugin)
    # "$5 or $10" is money.
    parser.use(
        dollarmath_plugin, allow_labels=False, allow_space=False, allow_digits=False, double_inline=True
    )
    parser.block.ruler.before("table", "embed_line", _embed_line, {"alt": ["paragraph"]})
    parser.inline.ruler.before("escape", "embed", _embed)
    parser.inline.ruler.after("footnote_ref", "loose_footnote", _loose_footnote)
    return parser


def _loose_footnote(state: StateInline, silent: bool) -> bool:
    """A reference that no footnote has claimed."""
    if silent or not (mark := LOOSE_FOOTNOTE.match(state.src, state.pos, state.posMax)):
        return False
    state.push("loose_footnote", "", 0).content = mark[0]
    state.pos = mark.end()
    return True


def _embed(state: StateInline, silent: bool) -> bool:
    """One that is never closed takes the rest of its line, for the parser to complain about."""
    if not state.src.startswith(OPEN, state.pos):
        return False
    line = state.src[state.pos : min(state.posMax, state.pos + 2 * LONGEST)].partition("\n")[0]
    tag = "".join(line.partition(CLOSE)[:2])
    if not silent:
        state.push("embed", "", 0).content = tag
    state.pos += len(tag)
    return True


def _embed_line(state: StateBlock, line: int, end: int, silent: bool) -> bool:
    """A table or chart on a line of its own ends the paragraph above. A single figure does not."""
    text = state.src[state.bMarks[line] + state.tShift[line] : state.eMarks[line]].rstrip()
    alone = text.startswith(OPEN) and text.find(CLOSE) == len(text) - len(CLOSE)
    if not alone or state.is_code_block(line) or not names_block(text):
        return False
    if not silent:
        token = state.push("embed", "", 0)
        token.content, token.map = text, [line, line + 1]
        state.line = line + 1
    return True
