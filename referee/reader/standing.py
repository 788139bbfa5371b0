"""Reading a standing order: "only conceal if it's 2 or more", "ask me about heroes"."""

from collections.abc import Sequence
from itertools import pairwise
from typing import NamedTuple

from referee.reader.clause import MailClause, OrderPlan
from referee.reader.model import Mention, Phrase
from referee.reader.scene import Scene

# Verbs that may stand in one without being an order of this turn.
_INCIDENTAL = (
    "fire", "melee", "capture", "kill", "cancel", "stop", "rally", "hold", "pass", "give", "abandon", "drop", "done",
    "accept", "discard",
)  # fmt: skip
_BOUNDS = ("at_least", "at_most", "below", "over")
_Lines = tuple[list[str], bool]  # in the notation, and whether they are sure


class _Threshold(NamedTuple):
    strength: int
    upward: bool  # he speaks of the attacks from there up, and not of those below


def read_standing(scene: Scene, phrases: Sequence[Phrase]) -> OrderPlan | None:
    clause = MailClause(scene, phrases)
    topic = _topic(clause)
    if any(word.text == "discard" and not word.denied for word in clause.words) and not _any(clause, "standing"):
        return None
    if not topic or not _lasts(clause, topic) or not _instructs(clause, topic) or _orders_more(clause):
        return None
    lines, sure = _asks(clause, topic) or _READERS[topic](clause)
    asked = not any(each.marked("request") for each in phrases) and phrases[-1].end == "?"
    doubts = (
        asked
        or (phrases[0].marked("wish") and not phrases[0].has("standing"))
        or any(each.marked("retract") for each in phrases)
    )
    doubts |= _may_be_banter(clause, topic)
    return OrderPlan(tuple((line,) for line in lines), sure=sure and not doubts, needs_group=False) if lines else None


def _may_be_banter(clause: MailClause, topic: str) -> bool:
    """Whether it may be said to the opponent, as "Never any mercy, no prisoners!" and "we will always kill you" are."""
    if _any(clause, "standing", "ask") or any(phrase.marked("please", "request") for phrase in clause.phrases):
        return False
    main = [phrase for phrase in clause.phrases if phrase.joint not in ("if", "unless", "because")]
    personal = topic == "capture" and any(phrase.says("us", "me", "you", "your") for phrase in main)
    return personal or any(phrase.end == "!" or (phrase.words and phrase.words[0].marked("you")) for phrase in main)


def _any(clause: MailClause, *senses: str) -> bool:
    return clause.has(*senses) or clause.denies(*senses)


def _topic(clause: MailClause) -> str:
    """The one question that it is about."""
    words = clause.everything
    topics = {word.card.removesuffix("ed") for word in words if word.card in ("concealed", "hero")}
    topics |= {"capture"} if _any(clause, "capture", "kill") else set()
    presses = _any(clause, "cancel") or clause.denies("fire") or any(word.text.startswith("press") for word in words)
    topics = topics or ({"press"} if presses else set())
    return topics.pop() if len(topics) == 1 else ""


def _lasts(clause: MailClause, topic: str) -> bool:
    """Whether it is meant for more than this moment."""
    answers = clause.scene.asked.kind == topic and clause.has("play")  # "in reply to your query, play it"
    if _any(clause, "standing", "always", "never", "anyone", "nobody", *["ask"] * (not answers)):
        return True
    limited = any(phrase.joint in ("if", "unless") for phrase in clause.phrases) or _any(clause, "only", *_BOUNDS)
    reserved = (
        any(phrase.marked("keep") for phrase in clause.phrases)
        and clause.of_kind("man")
        and any(word.card == "hero" for word in clause.denied)
    )
    return bool(limited or reserved) and clause.scene.asked.kind != topic


def _instructs(clause: MailClause, topic: str) -> bool:
    """Whether it tells the referee to do something, as "I never have a Hero" and "you always conceal" do not."""
    unknown = sum(phrase.unknown for phrase in clause.phrases)
    if _any(clause, "standing"):
        return True
    main = [phrase for phrase in clause.phrases if phrase.joint not in ("if", "unless", "because")]
    pairs = [pair for phrase in main for pair in pairwise(phrase.words)]
    habit = any(one.marked("we", "you") and other.means("always", "never") for one, other in pairs)
    habit |= any(one.marked("you") and other.text in ("'ll", "will") for one, other in pairs)  # "you'll never"
    if habit or any(phrase.marked("time", "past") or phrase.says("have", "has") for phrase in main[:1]):
        return False
    if any(phrase.marked("time") for phrase in clause.phrases) and not _any(clause, "play", "ask"):
        return False
    told = _any(clause, "play", "ask") or any(phrase.marked("keep") for phrase in main)
    return unknown <= (4 if told else 1)


def _orders_more(clause: MailClause) -> bool:
    """Whether it names a card or an action that no standing order has."""
    limited = any(phrase.joint in ("if", "unless") for phrase in clause.phrases) or _any(clause, *_BOUNDS)
    for word in clause.everything:
        if word.kind == "card" and word.card not in ("concealed", "hero"):
            if word.card != "fire" or (word.figure and not limited):
                return True
        elif word.verb and not word.means(*_INCIDENTAL):
            return True
    return False


def _is_negative(clause: MailClause, card: str) -> bool:
    """Whether the card is not to be played, as in "don't conceal", "never use" and "keep my Hero"."""
    named = [word for word in clause.everything if word.card == card]
    kept = any(clause.phrase_of(word).marked("keep") for word in named)
    if clause.denies("ask") and clause.has("play") and not clause.has("never"):  # "don't ask about it, just play one"
        return kept
    return all(word.denied for word in named) or kept or clause.has("never")


def _threshold(clause: MailClause) -> _Threshold | None:
    words = clause.everything
    numbers = [word for word in words if word.kind == "number" or (word.card == "fire" and word.figure)]
    numbers = numbers or [word for word in words if word.card == "concealed" and word.figure and _bounds(clause, word)]
    if len({word.figure for word in numbers}) != 1:
        return None
    bounds = _bounds(clause, numbers[0])
    unless = any(phrase.joint == "unless" for phrase in clause.phrases)
    strength = (numbers[0].figure or 0) + bool(bounds & {"over", "at_most"})
    return _Threshold(strength, upward=bounds.isdisjoint(("below", "at_most")) != unless)


def _bounds(clause: MailClause, number: Mention) -> set[str]:
    at = clause.place(number)
    before, after = clause.everything[:at][-3:], clause.everything[at + 1 : at + 3]
    found = {sense for word in before + after for sense in word.senses if sense in _BOUNDS}
    return found | {"over" for word in before[-1:] if word.text == "->"}


def _asks(clause: MailClause, topic: str) -> _Lines | None:
    if not _any(clause, "ask"):
        return None
    asking = [word for word in clause.words if word.means("ask")]
    if asking and clause.has("play") and all(word.form == "ing" for word in asking):
        if any(clause.phrase_of(word).marked("keep") for word in asking):  # "it saves you asking"
            return None
        return [f"ask {topic}"], any(word.text in ("first", "after") for word in clause.words)
    if not clause.has("ask"):
        without = any(phrase.says("without") for phrase in clause.phrases)
        if not without:  # "don't ask me"
            return None if clause.has("play", "always") else ([f"ask {topic} never"], True)
        if clause.has("play") or not (clause.has("never") or clause.denies("play")):  # "use it without asking"
            return None
    level = _threshold(clause)
    return [f"ask {topic}" + (f" at {level.strength}" if level else "")], not level or level.upward


def _conceal(clause: MailClause) -> _Lines:
    level, negative = _threshold(clause), _is_negative(clause, "concealed")
    letters = list(dict.fromkeys(word.letter for word in clause.everything if word.kind == "group" and not word.weak))
    words = "never" if negative else "always"
    if _any(clause, "melee"):
        return [f"standing conceal {words} in combat"], not level and not letters
    if level:
        # "Keep Concealed for 4 or more" means to use it there.
        saved = any(phrase.marked("keep") for phrase in clause.phrases) and level.upward and not clause.has("never")
        words, sure = f"at {level.strength}", level.upward != negative or saved
    else:
        numbered = any(word.figure and (word.kind == "number" or word.card) for word in clause.everything)
        plain = negative or clause.has("always", "all", "standing") or _any(clause, "fire")
        excepts = any(phrase.joint == "unless" or phrase.says("except") for phrase in clause.phrases)
        if excepts and negative and letters:  # "keep it unless they fire at B"
            return ["standing conceal never", *(f"standing conceal always for {letter}" for letter in letters)], False
        plain &= not any(phrase.joint == "before" for phrase in clause.phrases)  # something is to be done first
        sure = plain and not (numbered or excepts or (clause.has("only") and not letters))
    return [f"standing conceal {words}{f' for {letter}' if letter else ''}" for letter in letters or [""]], sure


def _hero(clause: MailClause) -> _Lines:
    if named := [word for word in clause.everything if word.kind in ("man", "weapon") and word.men]:
        excepts = any(each.joint in ("but", "unless") or each.says("except", "other than") for each in clause.phrases)
        barred = all(word.denied for word in named) and not (excepts and _is_negative(clause, "hero"))
        men = dict.fromkeys(number for word in named for number in word.men)
        return [f"standing hero {clause.names(men)}"], not barred
    if clause.has("nobody") or (_is_negative(clause, "hero") and not clause.has("anyone")):
        return ["standing hero nobody"], not any(phrase.joint == "unless" for phrase in clause.phrases)
    anyone = clause.has("anyone", "always", "all")
    return ["standing hero anyone"] if anyone or clause.has("standing") else [], anyone


def _capture(clause: MailClause) -> _Lines:
    takes = clause.has("capture") or clause.denies("kill")
    kills = clause.has("kill") or clause.denies("capture")
    lasting = clause.has("standing", "always", "never")
    return [f"standing {'capture' if takes else 'kill'}"] if lasting else [], takes != kills


def _press(clause: MailClause) -> _Lines:
    level, stops = _threshold(clause), clause.has("cancel") or clause.denies("fire", "continue")
    if level:
        return [f"standing press at {level.strength}"], level.upward != stops
    always = clause.has("always", "never") and _any(clause, "fire") and not clause.of_kind("group")
    return ["standing press always"] if always else [], not stops


_READERS = {"conceal": _conceal, "hero": _hero, "capture": _capture, "press": _press}
