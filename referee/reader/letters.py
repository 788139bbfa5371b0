"""Telling a group's letter from the article "a", an initial, and the C of "C2"."""

from collections.abc import Sequence

from referee.reader.model import Mention
from referee.reader.scene import Scene
from referee.reader.tokens import ADDRESS
from referee.rules.model.state import LETTERS

_ORDINALS = ["first", "second", "third", "fourth"]
_NOTHING = Mention(".", "stop")
# Verbs that are never nouns, and words that never follow an article.
_NOT_NOUNS = ("advance", "stop", "hold", "button", "unbog", "remove", "accept", "reject", "receive", "recall", "pickup")
_NOT_AFTER_ARTICLE = {
    "will", "'ll", "shall", "should", "can", "must", "do", "does", "going to", "wants", "now", "just", "one", "again",
    "up", "back", "out", "across", "toward", "towards", "too", "dig", "retreat", "sideways", "fall back", "entrench",
    "b", "c", "d", "f", "r",
}  # fmt: skip


def settle_letters(words: list[Mention], scene: Scene | None) -> None:
    """Make each word that names a group a mention of it."""
    capitals = any(word.capital and word.text in ("b", "c", "d") for word in words)
    for at, word in enumerate(words):
        before, after = words[:at][-2:], words[at + 1 : at + 4]
        if word.text == "a" and _is_before_a_noun(word, before, after, capitals):
            continue
        letter = _spelt_out(word, before, after, scene) or _single(word, before, after, scene)
        if letter := letter or _aimed_at(word, words[:at], scene):
            word.kind, word.letter, word.card, word.figure = "group", letter, "", None
            word.marks = word.senses = frozenset()


def _is_before_a_noun(word: Mention, before: Sequence[Mention], after: Sequence[Mention], capitals: bool) -> bool:
    """As in "A gift for you", and the "a sideways move" of one who writes his groups in `capitals`."""
    noun, following = [*after, _NOTHING, _NOTHING][:2]
    if noun.kind == "stop" or noun.form or any(each.marked("group", "my", "their") for each in before[-1:]):
        return False
    if (
        capitals
        and not word.capital
        and (following.card or following.verb or noun.means("shift"))
        and not noun.marks
        and not noun.thing
    ):
        return True
    vague = not noun.card and not noun.literal and noun.means("give", "part with", "hit")
    return vague and following.text in ("of", "for")


def _aimed_at(word: Mention, before: Sequence[Mention], scene: Scene | None) -> str:
    """As in "Wire on Redcoat C": after a card that he holds, an unknown word does not make the letter an initial."""
    if not scene or not word.capital or word.text.upper() not in scene.letters or not before or not before[-1].proper:
        return ""
    held = any(each.card and scene.fitting(each.card) for each in before[-6:])
    return word.text.upper() if held and any(each.marked("on", "at", "to", "for") for each in before[-3:]) else ""


def _spelt_out(word: Mention, before: Sequence[Mention], after: Sequence[Mention], scene: Scene | None) -> str:
    """As in "the second group", "group 2" and "Bravo"."""
    last, following = before[-1] if before else _NOTHING, after[0] if after else _NOTHING
    letters = [group.letter for group in scene.side.groups] if scene else []
    if (
        word.text in _ORDINALS
        and following.marked("group")
        and not any(len(each.text) == 1 and each.text.isalpha() for each in after[1:2])
    ):
        index = _ORDINALS.index(word.text)
    elif last.marked("group") and word.kind == "number" and word.figure in (1, 2, 3, 4) and not word.signed:
        index = word.figure - 1
    else:
        titled = last.marked("group") or following.marked("group")
        if not word.letter or (word.text in ("able", "dog", "echo") and before and not (titled or word.capital)):
            return ""
        acts = following.acts or (
            following.kind == "unknown" and following.text.endswith("s") and not following.capital and last.text in ".!"
        )
        acts |= following.marked("is", "to") or following.text in ("will", "shall")
        governed = last.acts or last.marked("my", "their", "at", "on")
        word.weak = not (titled or acts or governed or (following.text in ":,-" and after[1:]))
        return word.letter
    return letters[index] if index < len(letters) else "ABCD"[index]


def _single(word: Mention, before: Sequence[Mention], after: Sequence[Mention], scene: Scene | None) -> str:
    letter = word.text.upper()
    last, following = before[-1] if before else _NOTHING, after[0] if after else _NOTHING
    if len(letter) != 1 or letter not in LETTERS:
        return ""
    if last.marked("group") or (not before and following.text in ":=" and scene and scene.game.phase == "deploy"):
        return letter
    if following.kind == "number" and (following.glued or letter == "R"):
        if letter == "C" and abs(following.figure or 0) in (1, 2, 3) and following.text[0] != "+":
            word.card = "concealed"
        if word.card or not following.signed:
            return ""
    if _is_in_a_name(word, before, after) or (letter == "A" and _is_article(word, before, after)):
        return ""
    word.weak |= bool(scene and scene.letters and letter not in scene.letters)
    rare = letter not in "ABCD" and word.weak
    return "" if rare and not last.marked("to", "into", "before", "at", "on") else letter


def _is_article(word: Mention, before: Sequence[Mention], after: Sequence[Mention]) -> bool:
    last, following = before[-1] if before else _NOTHING, after[0] if after else _NOTHING
    opening = last.kind == "stop" or last.marked("and", "then", "but")
    if following.kind == "stop":
        return following.text in "-/" and following.glued and not opening and not word.capital
    if (word.capital and last.text not in ".!?:") or last.marked("my", "their"):
        return False
    if (
        following.card
        or following.number
        or following.kind in ("number", "weapon")
        or (following.text == "c" and after[1:])
    ):
        # "a fire 3" is a card alone, or a group and its card.
        unsure = not following.form and following.text != "+1"
        word.weak = unsure and (opening or last.marked("at"))
        return unsure and not word.weak
    if following.marked("group") or (
        (last.marked("past", "is") or last.text == "have") and following.marked("lettered", "wish")
    ):
        return not word.capital
    if last.text in ("make", "makes", "do", "does", "for", "in", "begin", "begins") and following.verb:
        return following.form != "s"  # "B makes a retreat"
    if following.text in _NOT_AFTER_ARTICLE or following.form == "s" or following.means(*_NOT_NOUNS):
        return False
    if following.text == "alone":
        return False
    if following.kind == "unknown":  # "A scrambles forward", "A quickly digs in"
        adjective = following.text.endswith(("ss", "us"))
        return adjective or not (opening and following.text.endswith(("s", "ly")))
    if following.marked("praise") or following.means(
        "least", "best", "all", "troops", "card", "morale", "turn", "standing"
    ):
        return True
    if following.senses and not following.marks:
        return not opening
    return not following.marks and following.kind != "man"


def _is_in_a_name(word: Mention, before: Sequence[Mention], after: Sequence[Mention]) -> bool:
    """As in "John B. Smith", "Plan B", "D-Day" and "E: ann@example.org"."""
    last, (following, second, third) = before[-1] if before else _NOTHING, [*after, *[_NOTHING] * 3][:3]
    if last.marked("lettered") or (word.glued and last.kind in ("unknown", "number")):
        return True
    if word.glued and last.text in "-.&" and last.glued and before[0].kind == "unknown":
        return True
    if last.text == "-" and not after and before[0].kind == "stop":  # "Thanks. -D"
        return True
    if following.kind != "stop":
        return False
    if last.proper and following.text != ":":
        return True
    if second.text == ADDRESS or (following.text == "-" and second.glued and second.kind == "unknown"):
        return True
    initials = (
        following.text == "." and second.capital and (second.proper or (len(second.text) == 1 and third.text == "."))
    )
    return initials and (last.kind == "unknown" or last.text == ".") and not any(each.senses for each in after)
