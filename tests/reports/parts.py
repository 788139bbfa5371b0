"""Reading a report back, as a player's eye and his mail client would."""

import re
from urllib.parse import parse_qs, unquote, urlsplit

from selectolax.lexbor import LexborHTMLParser


def seen(html):
    page = LexborHTMLParser(html)
    for hidden in page.css(".stamp"):
        hidden.decompose()
    return page.body.text(separator=" ")


def words(text):
    return re.findall(r"[\w#]+|[+-](?=\d)", text.casefold())


def flat(text):
    return " ".join(text.split())


def links(html):
    """Each link's address, subject and lines."""
    for anchor in LexborHTMLParser(html).css("a"):
        url = urlsplit(anchor.attributes["href"])
        assert url.scheme == "mailto"
        query = parse_qs(url.query)
        yield unquote(url.path), query["subject"][0], query["body"][0].splitlines()


def section(text, title):
    return text.partition(f"== {title}")[2].partition("\n== ")[0]


def copyable(text):
    """The lines of each order under "What you can do", as they stand on the page."""
    listed = re.sub(r"(?m)^- .*\n(?:  .*\n)*|^    and \d+ other attack.*\n", "", section(text, "WHAT YOU CAN DO"))
    return [order.splitlines() for order in re.findall(r"(?m)^  \S.*\n(?:    .*\n)*", listed)]
