"""HTML as the lines that its writer saw, with `>` before each quoted one.

An HTML parser takes quadratic time or memory on thousands of attributes or unclosed `<b>`s. So one
linear pass first leaves only the tags that shape lines, bare; selectolax then settles how they nest.
"""

import re

from selectolax.lexbor import LexborHTMLParser, LexborNode

from referee.mail import limits

_BLOCKS = frozenset(
    {"address", "article", "blockquote", "center", "dd", "div", "dl", "dt", "footer", "header", "hr", "li"}
    | {"ol", "p", "pre", "section", "table", "tr", "ul", "h1", "h2", "h3", "h4", "h5", "h6"}
)
_KEPT = _BLOCKS | {"br", "td", "th"}
_MARKUP = re.compile(
    r"<!--.*?(?:-->|\Z)"
    r"|<(style|script|title|xml)(?=[\s>]).*?(?:</\1\s{0,9}>|\Z)"
    r"|<[!?][^>]*+>?"
    r"""|<(/?)([a-z][^\s/>]*+)((?:[^>=]++|=\s*+(?:"[^"]*+"?|'[^']*+'?)?)*+)>?"""
    r"|<",
    re.DOTALL | re.IGNORECASE,
)
_PICTURE = re.compile(r"data:image/[\w+.-]{1,20};base64,[A-Za-z0-9+/=\r\n]*+")
_KEEPS_BREAKS = re.compile(r"white-space: ?(?:pre|break-spaces)")
_SPACE = re.compile(r"[ \t\r\n]+")
_MAX_MARKS = 2  # nothing tells a deeper quote from one of two levels


def html_to_text(html: str) -> str:
    html = _PICTURE.sub("", html)
    limits.check(len(html), limits.MAX_HTML, "characters of HTML")
    body = LexborHTMLParser("<!doctype html><body>" + _MARKUP.sub(_bare, html)).body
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
    return "\n".join([*page.lines, page.line])


def _bare(markup: re.Match[str]) -> str:
    name = (markup[3] or "").lower()
    if name in _KEPT:
        return f"<{markup[2]}{name}{' pre' if _KEEPS_BREAKS.search(markup[4]) else ''}>"
    return "&lt;" if markup[0] == "<" else ""


class _Page:
    def __init__(self) -> None:
        self.lines: list[str] = []
        self.line = ""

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
        self.lines.append(self.line or "> " * depth)
        self.line = ""

    def end_block(self) -> None:
        if self.line:
            self.end_line(0)
