"""Groups that are named by their size or their terrain, and exclamations that order nothing."""

from collections.abc import Sequence

from referee.reader.model import Mention, Phrase
from referee.reader.scene import Scene, surroundings
from referee.rules.model.state import Group

_POINTING = ("the", "that", "those", "these", "their", "your", "his")
_BIG = ("big", "bigger", "biggest", "large", "larger", "largest", "main")
_SMALL = ("small", "smaller", "smallest", "little")
_COUNTED = {"lone": 1, "pair": 2, "duo": 2, "trio": 3}


def settle_sizes(words: list[Mention], scene: Scene) -> list[Mention]:
    """Make "the big American group" or "those two men" a mention of the one enemy group that it fits."""
    for at in reversed(range(len(words) - 1)):
        if words[at].text not in _POINTING:
            continue
        start = at + 1 + (words[at + 1].text == "same" and bool(words[at + 2 :]))
        start += words[start].text in (*_BIG, *_SMALL) and any(each.kind == "number" for each in words[start + 1 :][:1])
        end = start + 1 + any(each.text == "-" and each.glued for each in words[start + 1 :][:1])  # "ten-man group"
        while end < min(len(words), start + 4) and _is_body(words[end], words[end - 1]):
            end += 1
        size, body = words[start], words[start + 1 : end]
        lettered = any(word.kind in ("group", "card", "man") for word in words[end : end + 1])
        his = any(word.text in ("of his", "of yours", "of theirs") for word in words[end : end + 1])
        fitting = _of_size(size, [group for group in scene.enemies if _is_of_nation(group, body, scene)])
        if (
            len(fitting) == 1
            and (body or size.text in _COUNTED)
            and not lettered
            and (his or words[at].marked("their") or _is_enemy(words[:at], body))
        ):
            nation = scene.game.sides[fitting[0].seat].nation
            words[at:end] = [
                Mention("their", "word", marks=frozenset(["their"]), whose=nation),
                Mention(fitting[0].letter.lower(), "group", letter=fitting[0].letter),
            ]
    return words


def settle_places(words: list[Mention], scene: Scene) -> None:
    """Make "the men in the woods" a mention of his one group that is there, unless the enemy may be meant."""
    for at, word in enumerate(words[:-2]):
        place = next((each for each in words[at + 2 : at + 4] if each.card), None)
        body = word.kind == "word" and (word.means("troops") or word.marked("group"))
        if (
            not body
            or not place
            or not words[at + 1].marked("into", "on")
            or not at
            or words[at - 1].text not in ("the", "my")
        ):
            continue
        start = max((index for index, each in enumerate(words[:at]) if each.text in ".!?;"), default=-1) + 1
        aimed = any(
            each.marked("at", "on") or each.means("fire", "hit", "shell") or each.card for each in words[start:at]
        )
        there = [group for group in scene.side.groups if place.card in surroundings(group)]
        if len(there) == 1 and (words[at - 1].text == "my" or not aimed):
            word.kind, word.letter, word.senses, word.marks = "group", there[0].letter, frozenset(), frozenset()


def _is_body(word: Mention, last: Mention) -> bool:
    nation = word.marked("their") and word.text not in (*_POINTING, "her")
    return nation or word.marked("group") or word.means("troops") or (word.text == "one" and last.kind != "number")


def _is_of_nation(group: Group, body: Sequence[Mention], scene: Scene) -> bool:
    return all(word.whose in ("", scene.game.sides[group.seat].nation) for word in body)


def _is_enemy(before: Sequence[Mention], body: Sequence[Mention]) -> bool:
    fired_on = before[1:] and before[-1].marked("on") and before[-2].means("fire")
    return bool(fired_on or (before and before[-1].marked("at")) or any(word.marked("their") for word in body))


def _of_size(size: Mention, groups: Sequence[Group]) -> list[Group]:
    counts = [len(group.men) for group in groups] or [0]
    count = size.figure if size.kind == "number" and not size.signed else _COUNTED.get(size.text)
    count = max(counts) if size.text in _BIG else min(counts) if size.text in _SMALL else count
    return [group for group in groups if len(group.men) == count]


def without_exclamations(sentence: list[Phrase], scene: Scene) -> list[Phrase]:
    """Without "Poor Beck" or a word about a man who is lost, and with "Blast that sniper!" as no attack."""
    for phrase in sentence:
        if phrase.end == "!" and [word.text for word in phrase.words] == ["blast", "that", "sniper"]:
            del phrase.words[0]
    if len(sentence) > 1:
        return sentence[1:] if _is_sympathy(sentence[0], scene) and sentence[0].says("poor") else sentence
    return [phrase for phrase in sentence if not _is_sympathy(phrase, scene)]


def _is_sympathy(phrase: Phrase, scene: Scene) -> bool:
    things = [word for word in phrase.words if word.thing]
    if not things or phrase.acts or things == phrase.words or any(word.kind != "man" for word in things):
        return False
    lost = all(word.men and not word.foes and scene.men.keys().isdisjoint(word.men) for word in things)
    return lost or all(word.text in ("poor", "old") for word in phrase.words if word not in things)
