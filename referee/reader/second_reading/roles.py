"""What each phrase may do in the second reading, and which of its words may be left over."""

from collections.abc import Sequence
from itertools import groupby
from typing import Literal

from referee.reader.details.scenario_words import SYNONYM
from referee.reader.model import Mention, Phrase
from referee.reader.moods import own_mood

# It may give an order; it may only say whom or what an order is about; or nothing may be taken from it.
Role = Literal["order", "scene", "talk"]
_DETERMINERS = ("a", "an", "the", "that", "this", "those", "these", "its", "some", "any", "as")
_PRESENT = ("will", "'ll", "shall", "now", "can", "going to", "gonna")


def roles_of(phrases: Sequence[Phrase]) -> dict[Phrase, Role] | None:
    """None if the mail has what only the first reading follows: a condition, alternative, retraction or synonym."""
    roles: dict[Phrase, Role] = {}
    for _, found in groupby(phrases, lambda phrase: phrase.sentence):
        sentence = list(found)
        about_game = any(word.thing or word.verb for phrase in sentence for word in phrase.words)
        for at, phrase in enumerate(sentence):
            branches = phrase.joint in ("if", "unless", "else") or phrase.marked("or")
            if phrase.marked("retract") or phrase.has(SYNONYM) or (branches and about_game):
                return None
            roles[phrase] = _role(phrase, sentence[:at], sentence)
    return roles


def _role(phrase: Phrase, before: Sequence[Phrase], sentence: Sequence[Phrase]) -> Role:
    if phrase.mood == "order":
        denies = phrase.marked("not") and any(word.denied for word in phrase.words)
        return "scene" if denies and not any(_tells(word) and not word.denied for word in phrase.words) else "order"
    if phrase.end == "?" or any(each.marked("time", "wish", "asks") for each in sentence):
        return "talk"
    mood = own_mood(phrase)
    if mood == "talk" or (phrase.words and phrase.words[0].marked("you") and phrase.words[0].text != "he"):
        return "scene" if phrase.marked("feeling") else "talk"
    if mood == "description":  # "B gets stuck into what's left of A with the Fire 3"
        return "order" if phrase.mood == mood and _spends_a_card(phrase) else "scene"
    if mood != "order":
        return "scene"
    told = all(own_mood(each) != "talk" and not each.marked("not") for each in before)
    present = phrase.says(*_PRESENT) or any(word.form == "s" for word in phrase.words)
    return "order" if before and (phrase.joint == "but" or (told and present)) else "talk"


def _tells(word: Mention) -> bool:
    return word.verb or word.kind == "card"


def _spends_a_card(phrase: Phrase) -> bool:
    return any(
        word.fits and not word.denied and (word.after == "with" or last.text == ":")
        for last, word in zip(phrase.words, phrase.words[1:], strict=False)
    )


def is_spare(word: Mention, phrase: Phrase) -> bool:
    """Whether an order may be played although it does not explain this word."""
    if word.kind == "number":
        chatter = (
            phrase.unknown
            and not phrase.has("play")
            and all(each.kind == "number" for each in phrase.words if each.thing)
        )
        return (
            (word.text.isalpha() or bool(chatter and word.after != "with"))
            and word.label != "chit"
            and word.after != "to"
        )
    if word.kind == "card":
        return not word.number and word.figure is None and not word.fits and _is_scenery(word)
    if word.kind != "word" or not word.verb:
        return False
    if word.text == "moving" or (word.form in ("ed", "ing") and _is_noun(word, phrase)):  # "the entrenched men"
        return True
    if _is_noun(word, phrase):
        return not word.literal or word.means("transfer")
    # A group has one action a turn, so a loose verb cannot be a second one. These need no action.
    return not word.literal and not word.means("discard", "more", "cancel", *_free_of(phrase))


def _free_of(phrase: Phrase) -> list[str]:
    """A panic needs a man, and an answer to terrain does not name the enemy."""
    aimed = any(word.whose not in ("", "my") for word in phrase.of_kind("group"))
    return ["panic"] * bool(phrase.of_kind("man") or phrase.says("him")) + ["accept", "reject"] * (not aimed)


def _is_scenery(word: Mention) -> bool:
    return word.weak or word.card == "cower" or (bool(word.after) and word.after != "with" and word.whose != "my")


def _is_noun(word: Mention, phrase: Phrase) -> bool:
    last = phrase.words[: phrase.words.index(word)][-1:]
    return any((each.text in _DETERMINERS and each.kind == "word") or each.marked("my", "their") for each in last)
