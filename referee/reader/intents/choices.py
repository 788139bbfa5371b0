"""Answers to a question that offers a list: "press" or "call off", "guard Beck" or "guard Wolff"."""

import re
from collections.abc import Collection, Iterator

from referee.orders.names import bare
from referee.reader.clause import MailClause, OrderPlan, plan
from referee.reader.intents.answers import agrees, allow_the_scene, refuses
from referee.reader.intents.intent import intent
from referee.reader.lexicon import ANSWERS, nearest
from referee.reader.mentions import find_mentions
from referee.reader.model import Mention
from referee.reader.scene import is_terrain

# How strongly a clause speaks for an answer: by a word that any answer might hold, a yes or no, a hint, a verb of like
# sense, or the answer's own verb.
_FAINT, _NOD, _HINT, _VERB, _OWN = range(1, 6)
_NEGATIVE = re.compile(r"(?:no|do not) .*|\w+ (?:none|nobody)")  # "no hills", "arm nobody"


def _choose(clause: MailClause) -> Iterator[OrderPlan]:
    """A choice is an opening, such as "take terrain", and details, such as a letter. Both must fit."""
    openings = {choice: _opening(choice) for choice in clause.scene.asked.choices}
    if not openings:
        return
    details = {choice: _details(clause, choice, opening) for choice, opening in openings.items()}
    named = _telling(clause.words, details)
    barred = _telling([word for word in clause.denied if word.kind != "word"], details)
    scores = {choice: _score(clause, opening, {*openings.values()}) for choice, opening in openings.items()}
    if not (named or barred or any(scores.values())):
        return
    best = [choice for choice in openings if scores[choice] == max(scores.values())]
    fitting = [choice for choice in best if all(_is_among(word, details[choice]) for word in named)]
    if named:  # "pits for A" is not "pits for A C"
        fitting = [each for each in fitting if len(details[each]) == min(len(details[other]) for other in fitting)]
    chosen = fitting or best
    chosen = [each for each in chosen if not any(_is_among(word, details[each]) for word in barred)] or chosen
    allow_the_scene(clause)
    clause.use([*named, *clause.denied])
    clause.allow(*(sense for opening in openings.values() for sense in ANSWERS.get(opening, ())))
    clause.use(word for word in clause.of_kind("card") if is_terrain(word.card) or word.card in ("wire", "sniper"))
    score, first = scores[chosen[0]], chosen[0]
    kinds = {word.kind for word in details[first]} & {"group", "man"}
    stranger = not named and any(not _is_among(word, details[first]) for word in clause.of_kind(*kinds))
    stranger |= any(_may_mean_otherwise(clause, word, details[first]) for word in named)
    stranger |= bool(named and not score and not barred and clause.denied)  # "A does not get it"
    clause.use(word for word in clause.of_kind("word") if word.text == first.split()[0])
    yield plan(chosen, sure=bool(fitting or not details[first]) and not stranger and _is_meant(clause, first, score))


def _may_mean_otherwise(clause: MailClause, word: Mention, details: list[Mention]) -> bool:
    """As "2 grenades" does beside "load 2 gas", and the first word of "A hill for B"."""
    if word.kind == "group":
        return word.weak and word.text == "a" and len(clause.of_kind("group")) > 1
    counted = [each for each in clause.following(word) if each.kind == "unknown" or each.verb or each.weapons]
    return word.kind == "number" and any(not _is_among(each, details) for each in counted)


def _is_meant(clause: MailClause, choice: str, score: int) -> bool:
    opening, others = _opening(choice), {_opening(each) for each in clause.scene.asked.choices}
    if score == 0 and len(others) > 1:  # "take the rifle", where it can only be destroyed
        known = {sense for senses in ANSWERS.values() for sense in senses}
        return not any(word.means(*known) for word in clause.words)
    if score == _FAINT:
        return not refuses(clause) and not any(phrase.unknown for phrase in clause.phrases)
    return score >= _VERB or (score >= 0 and not ("yes" in ANSWERS.get(opening, ()) and refuses(clause)))


def _score(clause: MailClause, opening: str, openings: Collection[str]) -> int:
    """Below 0 if it is denied."""
    if _NEGATIVE.fullmatch(opening) and opening not in ANSWERS:
        return _OWN if _wants_none(clause, opening) else 0
    senses = ANSWERS.get(opening, set())
    if _strength(clause.denied, opening, openings):
        return -1
    nods = ("yes" in senses and agrees(clause)) or ("no" in senses and refuses(clause))
    return max(_strength(clause.words, opening, openings), _NOD * nods)


def _wants_none(clause: MailClause, choice: str) -> bool:
    """Whether he says no, and names no group or man."""
    named = any(word.kind in ("group", "man") for word in clause.everything)
    denied = any(word.card or word.text in choice.split() or word.means("play", "take") for word in clause.denied)
    return not named and (refuses(clause) or clause.has("nobody", "no") or denied)


def _strength(words: list[Mention], opening: str, openings: Collection[str]) -> int:
    senses, verb = ANSWERS.get(opening, set()) - {"yes", "no"}, opening.split()[0]
    unique = verb not in ("no", "let") and sum(each.split()[0] == verb for each in openings) == 1
    if unique and any(word.text.startswith(verb[:5]) for word in words):
        return _OWN
    alike = [word for word in words if word.means(*senses) or ("keep" in senses and word.marked("keep"))]
    return max((_FAINT if w.means("fire", "infiltrate") else _VERB if w.verb else _HINT for w in alike), default=0)


def _telling(words: list[Mention], details: dict[str, list[Mention]]) -> list[Mention]:
    """The words that are among the details of a choice; only those that tell the choices apart, if any do."""
    found = {word: sum(_is_among(word, each) for each in details.values()) for word in words}
    named = [word for word in words if found[word]]
    return [word for word in named if found[word] < len(details)] or named


def _is_among(word: Mention, details: list[Mention]) -> bool:
    return any(_is_same(word, detail) for detail in details)


def _opening(choice: str) -> str:
    known = [opening for opening in ANSWERS if f"{choice} ".startswith(f"{opening} ")]
    return max(known, key=len, default=choice if _NEGATIVE.fullmatch(choice) else choice.split()[0].lower())


def _details(clause: MailClause, choice: str, opening: str) -> list[Mention]:
    """What tells it from the other choices that begin as it does."""
    rest = "the " + choice[len(opening) :]
    return [word for word in find_mentions(rest, clause.scene)[1:] if word.thing or word.kind == "unknown"]


def _is_same(word: Mention, detail: Mention) -> bool:
    if detail.kind == "group":
        return word.kind == "group" and word.letter == detail.letter
    if detail.kind == "man":
        return (bool({*word.men} & {*detail.men}) and len(word.men) < 3) or word.text == detail.text
    if detail.weapons:
        return not word.weapons.isdisjoint(detail.weapons)
    if detail.kind == "number":
        return detail.figure in (word.figure, word.number) or (detail.figure == 0 and word.text in ("no", "none"))
    return word.kind == detail.kind and bool(nearest(bare(word.text), [bare(detail.text)], len(word.text) > 4))


INTENT = intent("", _choose, needs_group=False)
