"""Which of a writer's own lines look like his sign-off and signature, or like a gateway's banner.

This is a hint. People also write orders below "Cheers", so no line is removed on the strength of it.
"""

import re
from collections.abc import Sequence
from itertools import groupby

_SIGN_OFF = re.compile(
    r"(?i:(?:(?:with |very |many |all the |kind(?:est)? |best |warm(?:est)? |yours |thanks (?:and|&) )*"
    r"(?:regards|rgds|wishes|best|thanks|thank you|thx|sincerely|faithfully|truly|yours|warmly|respectfully)"
    r"(?: again| a lot| in advance| so much)?|cheers|cheerio|ta|br|v/r|ttfn|ciao|bye(?: for now)?|take care|later"
    r"|(?:talk|speak) soon|good (?:gaming|hunting)|happy gaming|over to you|your (?:move|turn|go)"
    r"|(?:mit )?(?:freundlichen|viele|beste|liebe|schöne) grü(?:ß|ss)en?|gru(?:ß|ss)|mfg|lg|vg|(?:bien )?cordialement"
    r"|amitiés|(?:un )?saludos?|(?:cordiali )?saluti|(?:met vriendelijke )?groet(?:en|jes)?|mvh"
    r"|(?:med venlig )?hilsen))"
    r"(?:[ ,.!-]++[A-ZÀ-Þ][\w.'-]*+){0,3}[ ,.!:;)-]*"
)
_SIGNED = re.compile(r"(?:--?|~|/) ?[A-ZÀ-Þ][\w.'-]*(?: [A-ZÀ-Þ][\w.'-]*){0,2}")
_CONTACT = re.compile(
    r"(?i)(?:[a-z-]{1,9}\.? ?[:.|] ?|(?:tel|phone|mobile|cell|fax|office) )"
    r"(?:\S+@\S+\.\w+|\+?\(?\d[\d ()./-]{5,}\d|www\.|https?://).*|\+?\(?\d[\d ()./-]{6,}\d|<?(?:www\.|https?://)\S+"
)
_LINK = re.compile(r"[^<(]{1,60}[<(] ?https?://\S+ ?[>)]\.?")
_BANNER = re.compile(
    r"(?i)\W{0,5}(?:(?:caution|warning|attention|notice|external(?: e-?mail| sender)?)\b.{0,80}"
    r"(?:outside|external|originated|links|attachments)|external(?: e-?mail| sender)?\W*$"
    r"|this (?:e-?mail|message) (?:is from an external|(?:came|originated|was sent) from outside)"
    r"|(?:you don't|some people who received this message don't) often get e-?mail from)"
)
POSTSCRIPT = re.compile(r"(?i)p\.? ?(?:p\.? ?)?s\b[.:,-]*\s*")
_LONGEST = 200  # characters in a sign-off or a contact line


def signature_lines(lines: Sequence[str], name: str) -> set[str]:
    """`name` is the writer's display name. A line that also stands in the body is not counted."""
    names = {name.lower(), *re.findall(r"\w{2,}", name.lower())}
    body, signature, signed = set[str](), set[str](), False
    for _, group in groupby(lines, bool):
        paragraph = list(filter(None, group))
        signed = signed or bool(body and any(_CONTACT.fullmatch(line[:_LONGEST]) for line in paragraph[1:]))
        banner = False
        for line in paragraph:
            short = line[:_LONGEST]
            closes = _SIGN_OFF.fullmatch(short) or _SIGNED.fullmatch(short) or short.lower().strip(".") in names
            signed = (signed or bool(body and closes)) and not POSTSCRIPT.match(line)
            banner = banner or bool(_BANNER.match(short))
            (signature if signed or banner or _CONTACT.fullmatch(short) or _LINK.fullmatch(short) else body).add(line)
    return signature - body


def is_boilerplate(line: str) -> bool:
    """Whether it is a sign-off, a way to reach the writer, a link or a banner."""
    short = line[:_LONGEST]
    return bool(_BANNER.match(short) or any(form.fullmatch(short) for form in (_SIGN_OFF, _CONTACT, _LINK)))
