"""HTML as the lines that its writer saw: with `>` before each quoted one, and without struck or hidden text.

An HTML parser takes quadratic time or memory on thousands of attributes or unclosed `<b>`s. So one
linear pass first leaves only the tags that matter, each with at most one word for its style; selectolax
then settles how they nest.
"""

import re
from dataclasses import dataclass, field
from functools import cache
from typing import NamedTuple

from selectolax.lexbor import LexborHTMLParser, LexborNode

from referee import limits
from referee.mail.quoting.markers import FRAME

_BLOCKS = frozenset(
    {"address", "article", "blockquote", "center", "dd", "div", "dl", "dt", "footer", "header", "hr", "li"}
    | {"ol", "p", "pre", "section", "table", "tr", "ul", "h1", "h2", "h3", "h4", "h5", "h6"}
)
_KEPT = _BLOCKS | {"br", "td", "th"}
_NESTING = _KEPT - {"br", "dd", "dt", "hr", "li", "p", "td", "th", "tr"}  # the rest need no closing tag
_INLINE = {"a", "del", "font", "s", "span", "strike"}
_EMPHASIS = {"b", "em", "i", "strong", "u"}  # renamed, so that the parser does not open them again in every block
_MARKUP = re.compile(
    r"<!--.*?(?:-->|\Z)"
    r"|<(style|script|title|xml)(?=[\s>]).*?(?:</\1\s{0,9}>|\Z)"
    r"|<[!?][^>]*+>?"
    r"""|<(/?)([a-z][^\s/>]*+)((?:[^>=]++|=\s*+(?:"[^"]*+"?|'[^']*+'?)?)*+)>?"""
    r"|<",
    re.DOTALL | re.IGNORECASE,
)
_KEEPS_BREAKS = re.compile(r"white-space: ?(?:pre|break-spaces)")
_STYLES = {  # the first that fits a tag's attributes holds
    "gone": r"line-through|display\s*+:\s*+none|visibility\s*+:\s*+hidden|opacity\s*+:\s*+0(?![.\d])"
    r"""|^(?:[^"']|"[^"]*+"|'[^']*+')*?\shidden(?![\w-])""",
    "quote": r"""name=["']?quote\b|yahoo_quoted|zmail_extra\b|protonmail_quote""",
    "bar": r"border-left\s*+:(?!\s*+(?:none|0))",
    "tiny": r"font-size\s*+:\s*+0(?![.\d])",
    "sized": r"font-size\s*+:",
}
_STYLE_TESTS = [(name, re.compile(pattern)) for name, pattern in _STYLES.items()]
_SPACE = re.compile(r"[ \t\r\n]+")
_MAX_MARKS = 2  # nothing tells a deeper quote from one of two levels
_MAX_BARS = 20  # blocks that are searched for our own mail


class _Look(NamedTuple):
    """What a piece of text inherits from the tags round it."""

    depth: int = 0
    preformatted: bool = False
    link: bool = False
    tiny: bool = False
    drawn: bool = False  # in a quote that only its style shows


@dataclass
class HtmlText:
    lines: list[str] = field(default_factory=list)
    links: list[str] = field(default_factory=list)  # the lines that have no word outside a link
    drawn_quote: list[str] = field(default_factory=list)  # a person can type inside such a quote
    left_out: bool = False  # some text was struck or hidden


def read_html(html: str, *, literal: bool = False) -> HtmlText:
    """With `literal`, styles mean nothing."""
    body = LexborHTMLParser("<!doctype html><body>" + _bare(html, literal)).body
    page, bars = _Page(), 0
    todo: list[tuple[LexborNode | None, _Look]] = [(body, _Look())]  # None ends a block
    while todo:
        node, look = todo.pop()
        if node is None:
            page.end_block()
        elif node.tag == "-text":
            page.write(node.text_content or "", look)
        elif node.tag == "br":
            page.end_line(look.depth)
        else:
            style = set(node.attributes)
            if node.tag in _BLOCKS:
                page.end_block()
                todo.append((None, look))
            elif node.tag in ("td", "th"):
                page.write(" ", look._replace(preformatted=False))
            if "gone" in style:
                page.leave_out(node)
                continue
            if "bar" in style and (bars := bars + 1) <= _MAX_BARS and FRAME.search(node.text()):
                style.add("quote")  # a bar alone may also adorn a signature, or an order that he pasted
            inner = _inside(node.tag or "", style, look)
            todo += [(child, inner) for child in node.iter(include_text=True)][::-1]
    page.end_block()
    return page.text


def _inside(tag: str, style: set[str], look: _Look) -> _Look:
    if not style and tag not in ("blockquote", "pre", "a"):
        return look
    drawn = "quote" in style and tag in _BLOCKS - {"blockquote"} and not look.depth
    return _Look(
        depth=min(look.depth + (tag == "blockquote" or drawn), _MAX_MARKS),
        preformatted=look.preformatted or tag == "pre" or "pre" in style,
        link=look.link or tag == "a",
        tiny="tiny" in style or (look.tiny and "sized" not in style),
        drawn=look.drawn or drawn,
    )


def _bare(html: str, literal: bool) -> str:
    nesting = 0

    def strip(markup: re.Match[str]) -> str:
        nonlocal nesting
        name, attributes = (markup[3] or "").lower(), markup[4] or ""
        if name in _NESTING:
            nesting = max(0, nesting + (-1 if markup[2] else 1))
            limits.check(nesting, limits.MAX_NESTING, "levels of HTML")
        return "&lt;" if markup[0] == "<" else bare_tag(markup[2], name, attributes)

    @cache  # a mail repeats the same few tags
    def bare_tag(closing: str, name: str, attributes: str) -> str:
        if name not in _KEPT and (literal or not (name in _INLINE or name in _EMPHASIS)):
            return ""
        style = "gone" if name in ("s", "strike", "del") else _style(attributes) if attributes and not literal else ""
        breaks = " pre" if _KEEPS_BREAKS.search(attributes) and name not in ("s", "strike", "del", "font") else ""
        return f"<{closing}{'x-' * (name in _EMPHASIS)}{name} {style}{breaks}>"

    return _MARKUP.sub(strip, html)


def _style(attributes: str) -> str:
    lower = attributes.lower()  # a search that ignores case is several times slower
    return next((style for style, test in _STYLE_TESTS if test.search(lower)), "")


class _Page:
    """The text so far, and the line in hand."""

    def __init__(self) -> None:
        self.text = HtmlText()
        self.line = ""
        self.quoting = self.drawn = self.unlinked = False

    def leave_out(self, node: LexborNode) -> None:
        self.text.left_out |= bool(node.text().strip())
        if node.css_first("br, div, p, li"):  # the lines on either side stay apart
            self.end_block()

    def write(self, text: str, look: _Look) -> None:
        if look.tiny:
            self.text.left_out |= bool(text.strip())
            return
        pieces = text.split("\n") if look.preformatted else [_SPACE.sub(" ", text)]
        for number, piece in enumerate(pieces):
            if number:
                self.end_line(look.depth)
            if self.line:
                self.line += piece
            elif piece.strip(" "):
                self.line, self.drawn = "> " * look.depth + piece, look.drawn
            self.unlinked = self.unlinked or (not look.link and any(map(str.isalnum, piece)))
        limits.check(len(self.line), limits.MAX_TEXT, "characters of text")

    def end_line(self, depth: int) -> None:
        lines = self.text.lines
        if self.quoting and not self.line.startswith(">"):
            lines.append(">")  # so that what follows is not taken for a quoted line's overflow
        lines.append(self.line or "> " * depth)
        if self.line and self.drawn:
            self.text.drawn_quote.append(self.line.lstrip("> "))
        elif self.line and not self.unlinked:
            self.text.links.append(self.line)
        self.quoting = lines[-1].startswith(">")
        self.line, self.unlinked = "", False

    def end_block(self) -> None:
        if self.line:
            self.end_line(0)
