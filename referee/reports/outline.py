"""A report is worded once, as an outline, and then laid out twice: so both parts hold the same facts.

In an outline template `@tag` at the start of a line opens a block and `|` parts its fields. A block runs on over
line breaks. Both marks are swapped for control characters when the template is compiled, and no value can bring
a control character in, so nothing that a player wrote can open a block or a field.
"""

import re
from collections.abc import Iterator
from functools import lru_cache
from typing import NamedTuple

from jinja2 import Environment
from jinja2.ext import Extension
from jinja2.lexer import Token, TokenStream

_BLOCK, _FIELD = "\x1e", "\x1f"
_TAG = re.compile(r"(?m)^ *@(?=[a-z])")
_BREAK_BEFORE_STOP = re.compile(r"\n[ \n]*(?=[,.;:])")
_UNSEEN = re.compile("[\x00-\x1f\x7f-\x9f\u202a-\u202e\u2066-\u2069\ud800-\udfff]")


class Block(NamedTuple):
    tag: str
    style: str  # what follows a dot in the tag, as in `@man.pinned`
    fields: list[str]


class _Marks(Extension):
    def filter_stream(self, stream: TokenStream) -> Iterator[Token]:
        for token in stream:
            if token.type == "data":
                token = token._replace(value=_TAG.sub(_BLOCK, token.value).replace("|", _FIELD))
            yield token


def _one_line(value: object) -> object:
    if not isinstance(value, str) or value.isprintable():
        return value
    return " ".join(_UNSEEN.sub(" ", _BREAK_BEFORE_STOP.sub("", value)).split())


@lru_cache(maxsize=16)
def for_outlines(environment: Environment) -> Environment:
    """The same templates, compiled as outlines. It is cached, since a new one compiles every template again."""
    return environment.overlay(extensions=[_Marks], finalize=_one_line, trim_blocks=False)


def outline(environment: Environment, name: str, /, **context: object) -> list[Block]:
    written = _BREAK_BEFORE_STOP.sub("", for_outlines(environment).get_template(name).render(context))
    blocks = []
    for block in written.split(_BLOCK)[1:]:
        head, _, rest = block.replace("\n", " ").partition(" ")
        tag, _, style = head.partition(".")
        blocks.append(Block(tag, style, [" ".join(field.split()) for field in rest.split(_FIELD)]))
    return blocks
