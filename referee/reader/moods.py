"""Telling what is ordered from what is only said: a reason, a wish, a question, another time, the other side's move."""

from collections.abc import Sequence
from itertools import pairwise

from referee.reader.model import Mention, Mood, Phrase

# As a past participle, one of these is still an order: "Smoke discarded", "the Marsh is rejected".
_PASSIVE = ("discard", "drop", "accept", "reject", "play", "transfer", "rally", "cancel", "give", "abandon")


def set_moods(sentence: Sequence[Phrase], he_is_ours: bool) -> None:
    """With `he_is_ours`, one of the writer's own men has been named, whom "he" may mean."""
    pleads = any(phrase.marked("please") for phrase in sentence)
    for word in [word for word in sentence[0].words if word.kind != "unknown"][:1] if sentence and pleads else ():
        if word.text in ("can", "could", "would", "can i", "can we", "may"):  # "Could Beck fix his rifle, please?"
            word.marks = frozenset(["request"])
    for phrase in sentence:
        earlier = sentence[: sentence.index(phrase)]
        phrase.mood = _mood(phrase, not earlier or any(each.mood == "order" for each in earlier))
    polite = all(any(phrase.marked(mark) for phrase in sentence) for mark in ("request", "please"))
    polite |= any(phrase.says("would you mind") for phrase in sentence)
    for phrase in sentence:
        phrase.mood = "talk" if phrase.end == "?" and not polite else phrase.mood
    for at, phrase in enumerate(sentence):
        if _is_about_him(phrase, sentence[:at], he_is_ours) or _is_weighed(phrase, sentence[at + 1 :]):
            phrase.mood = "talk"
    for last, phrase in pairwise(sentence):  # "which gets Beck and Wolff up"
        cards = [word.kind for word in (*last.words, *phrase.words[:1]) if word.text not in ("the", "my")]
        cards += [word.kind for word in phrase.words[1:] if len(phrase.words) == 2 and phrase.words[0].text == "the"]
        pair = cards in (["card", "card"], ["man", "man"])
        if phrase.joint == "and" and phrase.mood != "order" and last is sentence[0] and pair:
            last.mood = phrase.mood  # "Marsh and Smoke are no use"
        if (
            phrase.joint == "and"
            and last.mood == "description"
            and cards[-2:] == ["card", "card"]
            and not phrase.words[2:]
        ):
            phrase.mood = phrase.mood if phrase.mood != "order" else last.mood  # "I don't need the Brush and the Woods"
        listed = phrase.joint == "and" and all(word.kind == "man" for word in (*last.words[-1:], *phrase.words[:1]))
        if listed and last.mood == "reason" and not any(word.verb for word in phrase.words):
            phrase.mood, phrase.joint = "reason", last.joint
    _reach_back(sentence)
    _reach_on(sentence)


def own_mood(phrase: Phrase) -> Mood:
    """As if nothing stood before it."""
    return _mood(phrase, may_be_purpose=False)


def _mood(phrase: Phrase, may_be_purpose: bool) -> Mood:
    """A "so he can" gives a purpose after an order, and is itself the order after a description."""
    words = phrase.words
    if phrase.joint == "purpose" and phrase.has("discard") and phrase.says("can go"):  # "so that can go"
        return "order"
    if phrase.joint in ("because", "purpose") or (may_be_purpose and _is_purpose(phrase)):
        return "reason"
    if phrase.marked("time", "past") or any(_is_past(words, at) for at in range(len(words))):
        return "time"
    if phrase.marked("wish", "feeling") or any(word.marked("asks") for word in words[:2]):
        return "talk"
    has_verb = any(word.verb for word in words)
    if any(_is_opinion(words, at) or (has_verb and _is_reported(words, at)) for at in range(len(words))):
        return "talk"
    if any(_is_copula(words, at) for at in range(len(words))) and not any(map(_is_doing, _but_to_me(words))):
        return "description"
    return "order"


def _is_purpose(phrase: Phrase) -> bool:
    """As in "so they can see" and "before you get a shot"."""
    opens = phrase.words and (phrase.words[0].marked("you", "we") or phrase.words[0].text in ("they", "it", "your"))
    return bool(opens) and (phrase.joint == "before" or (phrase.joint == "but" and phrase.says("can", "not")))


def _is_copula(words: list[Mention], at: int) -> bool:
    word, following = words[at], words[at + 1 : at + 2]
    if word.text in ("'m", "am") and any(each.kind == "unknown" and each.text.endswith("ing") for each in following):
        return not any(each.kind == "card" and each.fits for each in words[at + 2 : at + 4])  # "I'm sending my Sniper"
    if word.text == "have":
        return at > 0 and words[at - 1].marked("we")
    if word.text == "'s" and at and words[at - 1].text == "what":  # "what's left of A"
        return False
    if word.text == "'s" and any(each.kind == "unknown" and each.text.endswith(("ed", "ten")) for each in following):
        return not any(each.thing or each.means("troops") for each in words[at + 2 : at + 3])  # "Beck's wandered off"
    if word.text == "'s":
        owned = (each.thing or each.kind == "unknown" or each.marked("group") for each in following)
        return not any(owned) and not any(each.means("troops", "weapon", "turn") for each in following)
    return word.marked("is") and word.text not in ("get", "gets", "be")


def _but_to_me(words: list[Mention]) -> list[Mention]:
    """Without the "to" of "no use to me", which orders nothing."""
    return [
        word
        for word, following in zip(words, [*words[1:], None], strict=True)
        if not (following and following.text in ("me", "us"))
    ]


def _is_doing(word: Mention) -> bool:
    """As in "B is falling back", and not "B is moving" or "B is entrenched"."""
    if word.marked("to") or word.text in ("going to", "gonna", "time to"):
        return True
    if word.form == "ed":
        return word.means(*_PASSIVE)
    return word.acts and word.kind != "card" and word.text not in ("moving", "get", "gets") and not word.means("open")


def _is_past(words: list[Mention], at: int) -> bool:
    """As in "B fired", and not "Marsh rejected" or "the pinned men"."""
    word = words[at]
    if at and words[at - 1].text == "that" and any(each.verb and each.form == "s" for each in words[:at]):
        return False  # "attacks the men that arrived"
    if word.form != "ed" or not word.acts or word.means("crew", "unbog", "button", "done", "gone", "hit"):
        return False
    if any(each.text == ":" for each in words[at + 1 : at + 2]) and not any(each.thing for each in words[:at]):
        return False  # a heading, such as "Men rallied:"
    if any(each.text == "as" for each in words[at + 1 : at + 2]) and word.means("play"):
        return False  # "Ford, played as Movement"
    before = [each for each in words[:at] if each.text not in ("just", "already", "really", "has", "have", "'ve")]
    if not before:
        heading = any(each.text == ":" for each in words[1:3])  # "Held back: none"
        return not heading and not word.means("accept", "reject", "discard")
    if any(each.marked("let") or each.text in ("get", "time") for each in before):  # "I want Beck rallied"
        return False
    if [each.text for each in before[-2:]] == ["are", "both"]:
        return False
    return before[-1].kind in ("group", "man") or before[-1].marked("we", "you") or before[-1].means("it", "troops")


def _is_opinion(words: list[Mention], at: int) -> bool:
    """Praise for a move, what he would do, or a move of the other side's."""
    word, before, following = words[at], words[:at], words[at + 1 : at + 3]
    if word.marked("praise") and word.text not in ("well", "fine") and not any(each.verb for each in before):
        return any(each.verb or each.kind == "card" or each.means("hit") for each in following[:1])
    if word.text == "too" and following[1:] and following[1].marked("to"):  # "too good to lose"
        return following[0].kind == "unknown" or following[0].marked("praise")
    if word.kind == "card":
        return word.whose == "their" and not any(each.acts or each.kind in ("group", "man") for each in before)
    if word.text in ("would", "'d") and not word.marked("request"):
        return not any(each.text in ("like", "rather", "better", "prefer", "please") for each in following)
    if word.kind != "group" or word.whose in ("", "my"):
        return False
    theirs = not any(each.marked("on", "at") or each.means("over") for each in before[-3:])
    theirs &= not any(each.means("give") for each in before)
    return theirs and word.subject and not word.after and any(each.verb and each.text != "moving" for each in following)


def _is_reported(words: list[Mention], at: int) -> bool:
    """Whether a word that the reader does not know governs the order: "remind me to", "too early for A to"."""
    adverb = at > 0 and words[at - 1].marked("we") and words[at].text.endswith("ly")  # "I merely discard"
    if words[at].kind != "unknown" or adverb or not any(each.verb for each in words[at + 1 :]):
        return False
    if any(each.acts or each.kind in ("group", "man") for each in words[:at]):
        return False
    rest = [each for each in words[at + 1 :] if not (each.kind == "group" or each.marked("for", "my", "group"))]
    rest = [each for each in rest if each.text not in ("me", "us")]
    spoken = (
        at > 0 and words[at - 1].marked("we") and any(each.subject and each.kind != "card" for each in words[at + 1 :])
    )  # "I doubt A ..."
    return spoken or rest[0].text == "that" or (rest[0].marked("to") and any(each.acts for each in rest[1:2]))


def _is_about_him(phrase: Phrase, before: Sequence[Phrase], he_is_ours: bool) -> bool:
    """As in "you fire at A", and not "Group A, you will advance"."""
    if phrase.mood != "order" or phrase.joint == "if" or not phrase.words or not phrase.words[0].marked("you"):
        return False
    ours = he_is_ours and phrase.words[0].text == "he"
    return not ours and not any(each.of_kind("group", "man") for each in before)


def _is_weighed(phrase: Phrase, after: Sequence[Phrase]) -> bool:
    """As in "Advancing A is too risky"."""
    if not phrase.words or phrase.words[0].form != "ing" or phrase.words[0].kind == "card" or phrase.has("standing"):
        return False
    joined = [phrase, *(each for each in after if each.joint in ("and", "new"))]
    return any(word.text in ("is", "would", "was", "seems", "looks") for each in joined for word in each.words)


def _reach_back(sentence: Sequence[Phrase]) -> None:
    """As in "A advances, maybe" and "I'll advance A and fire with B next turn"."""
    for at, phrase in reversed(list(enumerate(sentence))):
        if phrase.mood not in ("time", "talk") or phrase.joint == "(" or phrase.marked("feeling"):
            continue
        if not (phrase.acts or phrase.unknown or any(word.thing for word in phrase.words)):
            for earlier in sentence[:at]:
                earlier.mood = "talk"
        elif at and phrase.joint in ("and", "new") and phrase.marked("time"):
            last = sentence[at - 1]
            last.mood = last.mood if last.has("turn") or last.says("now") else "talk"


def _reach_on(sentence: Sequence[Phrase]) -> None:
    """Talk such as "Next turn," reaches on to the next "but". A past tense or a denial reaches only over "and"."""
    talking = joined = False
    for phrase in sentence:
        talking &= phrase.joint not in ("but", "-", ")") and not phrase.says("for now", "this turn", "this time")
        own_subject = any(word.subject or word.marked("we") for word in phrase.words)
        joined &= phrase.joint in ("and", "new") and not own_subject
        reached = talking or (joined and phrase.acts and not phrase.marked("not"))
        if reached and phrase.mood in ("order", "description"):
            phrase.mood = "talk"
        elif phrase.joint != "(":
            talking |= phrase.mood in ("time", "talk") and phrase.marked("time", "wish", "asks")
            joined |= phrase.mood in ("time", "talk")
        joined |= phrase.says("not", "dont", "never") and any(word.denied and word.verb for word in phrase.words)
