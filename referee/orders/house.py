"""The words that name house rules: house rules no marsh, stacked concealment."""

import re

from referee.orders.words import fold
from referee.rules.loading.house_rules import HOUSE_RULES, together
from referee.rules.model.terms import BadTerms, HouseRule, Terms

_BEGIN = re.compile(r"\b(?:(?:with|and) )?(?P<none>no |without )?(?:the )?house.?rules?\b:?", re.IGNORECASE)
_FILLER = ("and", "with", "the", "plus")
_EXCEPT = ("except", "without")
_LONGEST = len(HOUSE_RULES)  # lines: one for each rule
_NONE = ("none",)
Name = tuple[str, ...]


def _words(text: str) -> list[str]:
    words = re.findall(r"[^\W\d_]+|\d+", re.sub(r"['\u2019]s\b", "", fold(text)))
    return [word for word in words if word not in _FILLER]


def _known() -> dict[Name, list[HouseRule]]:
    known: dict[Name, list[HouseRule]] = {_NONE: []}
    for rule in HOUSE_RULES.values():
        for name in (rule.name, *rule.aliases):
            known.setdefault(tuple(_words(name)), []).append(rule)  # an alias may stand for several
    return known


_KNOWN = _known()


def split_house(text: str) -> tuple[str, str]:
    """The words of a challenge before its house rules, and the rest."""
    found = _BEGIN.search(text)
    return (text[: found.start()], text[found.start() :]) if found else (text, "")


def read_house(text: str) -> tuple[HouseRule, ...]:
    """Raises BadTerms, whose message says what would work."""
    words = _words(_BEGIN.sub(lambda found: " none " if found["none"] else " ", text))
    if text.strip() and not words:
        raise BadTerms(f"name the house rules: choose from {_choices()}")
    cut = next((at for at, word in enumerate(words) if word in _EXCEPT), len(words))
    wanted, unwanted = _names(words[:cut]), _names([word for word in words[cut:] if word not in _EXCEPT])
    left_out = [rule for name in unwanted for rule in _KNOWN[name]]
    for name in wanted:
        if _KNOWN[name] and (_NONE in wanted or all(rule in left_out for rule in _KNOWN[name])):
            raise BadTerms(f'the house rule "{" ".join(name)}" is both asked for and ruled out: choose one')
    if unwanted and not wanted:
        raise BadTerms('name the house rules that you do want, or write "no house rules"')
    return together(rule for name in wanted for rule in _KNOWN[name] if rule not in left_out)


def _names(words: list[str]) -> list[Name]:
    """Commas are not needed between them, since a client may have broken the line anywhere."""
    named: list[Name] = []
    while words:
        if named and words[0].isdigit():  # fischer 2, 4
            words = [*named[-1][:-1], *words]
        fitting = [name for name in _KNOWN if tuple(words[: len(name)]) == name]
        name = max(fitting, key=len, default=())
        if not name or "".join(words[len(name) : len(name) + 1]).isdigit() > name[-1].isdigit():
            raise BadTerms(f'there is no house rule "{" ".join(words[:3])}": choose from {_choices()}')
        named.append(name)
        words = words[len(name) :]
    return named


def _choices() -> str:
    return ", ".join([*HOUSE_RULES, "or none"])


def with_house(terms: Terms, text: str) -> Terms:
    return terms.model_copy(update={"house": read_house(text)})


def with_defaults(text: str, defaults: str) -> str:
    """A challenge that says nothing of house rules gets the club's."""
    return f"{text} house rules {defaults}" if defaults.strip() and not split_house(text)[1] else text


def join_house(lines: list[str]) -> list[str]:
    """Put a list of house rules back on one line, if a client has broken it."""
    for at, line in enumerate(lines):
        if (house := split_house(line)[1]) and (house == line or "challenge" in fold(" ".join(lines[: at + 1]))):
            rest = lines[at + 1 : at + 1 + _LONGEST]
            count = max((n for n in range(len(rest) + 1) if _reads(" ".join([house, *rest[:n]]))), default=0)
            count += [line, *rest][count].endswith(",") and count < len(rest)  # so that a slip in it is refused
            return [*lines[:at], " ".join([line, *rest[:count]]), *lines[at + 1 + count :]]
    return lines


def _reads(text: str) -> bool:
    try:
        read_house(text)
    except BadTerms:
        return False
    return True
