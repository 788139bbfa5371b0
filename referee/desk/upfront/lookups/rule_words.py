"""`rule gully`: a rule found by a word, in the referee's own summary of the rulebook."""

import re
from collections import Counter
from typing import NamedTuple

from referee.desk.intake.commands import command
from referee.desk.reply import MailRefused
from referee.desk.request import Request
from referee.rules.model.terms import name_words

MOST_LINES, MOST_OTHERS = 5, 8
_SMALL_WORDS = {"a", "an", "the", "of", "on", "in", "to", "and", "for", "card", "cards"}
_SYNONYMS = {
    "tank": "vehicle", "tanks": "vehicle", "afv": "vehicle", "ccv": "close combat value", "melee": "close combat",
    "jam": "malfunction", "jams": "malfunction", "armor": "armour", "winning": "victory", "trench": "entrench",
    "rr": "relative range", "rnc": "random number", "mines": "minefield", "river": "stream",
}  # fmt: skip
_WORDS = r"[a-z][a-z'-]{1,19}(?: [a-z][a-z'-]{0,19}){0,2}"
_ASKS = r"(?:(?:what(?:'s| is| are)|show(?: me)?|look ?up) (?:the )?)"


class _RuleLine(NamedTuple):
    title: str  # of its section
    text: str

    @property
    def paragraph(self) -> str:
        """8.2, for rule 8.21."""
        section, _, part = self.text.split()[0].partition(".")
        return f"{section}.{part[:1]}"


def _stems(words: str) -> list[str]:
    said = name_words(" ".join(_SYNONYMS.get(word, word) for word in name_words(words)))
    return [re.sub(r"(?<=\w{3})(?:ies|ions?|ing|e[ds]?|y|(?<!s)s)$", "", w) for w in said if w not in _SMALL_WORDS]


def _mentions(text: str, stems: list[str]) -> bool:
    return all(re.search(rf"(?i)\b{stem}", text) for stem in stems)


def _rule_lines(request: Request) -> list[_RuleLine]:
    wording = request.context.words
    pages = (wording.page(name).split("\n") for name in wording.templates.names("rules"))
    return [_RuleLine(title, line) for title, *lines in pages for line in lines if line.strip()]


def _best(lines: list[_RuleLine], stems: list[str]) -> list[_RuleLine]:
    """The lines of the section that is named for it, or else of the paragraph that says most about it."""
    found = [line for line in lines if _mentions(line.text, stems)]
    if titles := [line.title for line in lines if _mentions(line.title, stems)]:
        section = [line for line in lines if line.title == titles[0]]
        shared = re.search(r",| and ", titles[0])  # with another subject
        return (shared and [line for line in section if line in found]) or section
    counts = Counter(line.paragraph for line in found)
    return [line for line in found if line.paragraph == max(counts, key=counts.__getitem__)]


@command(
    "rule gully",
    rf"(?:{_ASKS}?rules? (?:on|for|about) |rule:? (?!of |out ))({_WORDS})\??",
    proof=False,
    everyday=True,
    look_up=True,
)
@command(
    "rule gully",
    rf"how (?:do|does) (?!(?:i|we|you|it|this|that)\b)({_WORDS}) work\??",
    name="how does it work",
    proof=False,
    everyday=True,
    look_up=True,
)
def rule_by_word(request: Request, words: str) -> None:
    stems, lines = _stems(words), _rule_lines(request)
    if not stems or not (best := _best(lines, stems)):
        raise MailRefused("lookups.no_rule", words=words)
    shown = best[:MOST_LINES]
    others = [line.text.split()[0] for line in best if line not in shown][:1]
    others += [line.text.split()[0] for line in lines if line not in best and _mentions(line.text, stems)]
    request.reply.notice("help.rule", title=shown[0].title, lines=[line.text for line in shown])
    if others:
        request.reply.notice("lookups.see_also", numbers=others[:MOST_OTHERS], cut=len(best) > MOST_LINES)
