"""HTML as the lines that its writer saw, with `>` before each quoted one.

An HTML parser takes quadratic time or memory on thousands of attributes or unclosed `<b>`s. So one
linear pass first leaves only the tags that shape lines, bare; selectolax then settles how they nest.
"""

import re

from selectolax.lexbor import LexborHTMLParser, LexborNode

from referee.mail.parse import limits

_BLOCKS = frozenset(
    {"address", "article", "blockquote", "center", "dd", "div", "dl", "dt", "footer", "header", "hr", "li"}
    | {"ol", "p", "pre", "section", "table", "tr", "ul", "h1", "h2", "h3", "h4", "h5", "h6"}
)
_KEPT = _BLOCKS | {"br", "td", "th"}
_NESTING = _KEPT - {"br", "dd", "dt", "hr", "li", "p", "td", "th", "tr"}  # the rest need no closing tag
_MARKUP = re.compile(
    r"<!--.*?(?:-->|\Z)"
    r"|<(style|script|title|xml)(?=[\s>]).*?(?:</\1\s{0,9}>|\Z)"
    r"|<[!?][^>]*+>?"
    r"""|<(/?)([a-z][^\s/>]*+)((?:[^>=]++|=\s*+(?:"[^"]*+"?|'[^']*+'?)?)*+)>?"""
    r"|<",
    re.DOTALL | re.IGNORECASE,
)
_KEEPS_BREAKS = re.compile(r"white-space: ?(?:pre|break-spaces)")
_SPACE = re.compile(r"[ \t\r\n]+")
_MAX_MARKS = 2  # nothing tells a deeper quote from one of two levels


def html_to_text(html: str) -> str:
    body = LexborHTMLParser("<!doctype html><body>" + _bare(html)).body
    page = _Page()
    todo: list[tuple[LexborNode | None, int, bool]] = [(body, 0, False)]  # None ends a block
    while todo:
        node, depth, preformatted = todo.pop()
        if node is None:
            page.end_block()
        elif node.tag == "-text":
            page.write(node.text_content or "", depth, preformatted)
        elif node.tag == "br":
            page.end_line(depth)
        else:
            if node.tag in _BLOCKS:
                page.end_block()
                todo.append((None, depth, preformatted))
            else:
                page.write(" ", depth, False)
            depth = min(depth + (node.tag == "blockquote"), _MAX_MARKS)
            preformatted = preformatted or node.tag == "pre" or "pre" in node.attributes
            todo += [(child, depth, preformatted) for child in node.iter(include_text=True)][::-1]
    page.end_block()
    return "\n".join(page.lines)


def _bare(html: str) -> str:
    nesting = 0

    def strip(markup: re.Match[str]) -> str:
        nonlocal nesting
        name = (markup[3] or "").lower()
        if name in _NESTING:
            nesting = max(0, nesting + (-1 if markup[2] else 1))
            limits.check(nesting, limits.MAX_NESTING, "levels of HTML")
        if name in _KEPT:
            return f"<{markup[2]}{name}{' pre' if _KEEPS_BREAKS.search(markup[4]) else ''}>"
        return "&lt;" if markup[0] == "<" else ""

    return _MARKUP.sub(strip, html)


class _Page:
    def __init__(self) -> None:
        self.lines: list[str] = []
        self.line = ""
        self.quoting = False

    def write(self, text: str, depth: int, preformatted: bool) -> None:
        pieces = text.split("\n") if preformatted else [_SPACE.sub(" ", text)]
        for number, piece in enumerate(pieces):
            if number:
                self.end_line(depth)
            if self.line:
                self.line += piece
            elif piece.strip(" "):
                self.line = "> " * depth + piece
        limits.check(len(self.line), limits.MAX_TEXT, "characters of text")

    def end_line(self, depth: int) -> None:
        if self.quoting and not self.line.startswith(">"):
            self.lines.append(">")  # so that what follows is not taken for a quoted line's overflow
        self.lines.append(self.line or "> " * depth)
        self.quoting = self.lines[-1].startswith(">")
        self.line = ""

    def end_block(self) -> None:
        if self.line:
            self.end_line(0)
