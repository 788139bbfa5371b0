"""Finding whom "them", "the same target" and "your group" stand for."""

from collections.abc import Sequence
from itertools import pairwise

from referee.reader.details.descriptions import HARMFUL
from referee.reader.model import Mention, Phrase
from referee.reader.scene import Scene

_AIMED = ("at", "fires", "verb")


def settle_your(sentence: Sequence[Phrase], scene: Scene) -> None:
    """In "Sergeant, your group A digs in" he speaks to his own man, so the group is his own."""
    called = [word for word in sentence[0].words if word.kind != "unknown"] if sentence else []
    if len(called) != 1 or called[0].kind != "man":
        return
    homes = {scene.letter_of(number) for number in called[0].men}
    for phrase in sentence[1:]:
        for word in phrase.of_kind("group") if phrase.says("your") else ():
            if word.whose == "their" and word.letter in homes and word.subject and not word.after:
                word.whose = "my"


def settle_homes(phrase: Phrase, scene: Scene) -> None:
    """In "Beck in group A fires", A is the man's own group and not his target."""
    for group, verb in pairwise(phrase.words):  # "D is getting too close", where he has no D
        if group.kind == "group" and verb.marked("is") and not group.whose and not scene.side.group(group.letter):
            group.whose = "their" if group.letter in scene.letters and not scene.game.setting_up else ""
    for man, group in pairwise(word for word in phrase.words if word.thing):
        between = phrase.words[phrase.words.index(man) + 1 : phrase.words.index(group)]
        home = man.kind == "man" and not man.foes and group.letter in map(scene.letter_of, man.men)
        placed = any(word.text in ("in", "of") for word in between) and not any(
            word.acts or word.kind == "unknown" for word in between
        )
        if home and placed and group.kind == "group" and not group.whose:
            group.whose = "my"


def settle_repeats(sentence: Sequence[Phrase]) -> None:
    """Where nothing else says what is done, "try again" and "same as last turn" are verbs, to be accounted for."""
    for at, phrase in enumerate(sentence):
        later = [word for each in sentence[at + 1 : at + 2] if each.joint not in ("and", "then") for word in each.words]
        earlier = [word for each in sentence[:at][-1:] if not phrase.of_kind("group", "man") for word in each.words]
        if not any((word.verb and not word.means("discard", "drop")) for word in (*earlier, *later)):
            for word in phrase.words if not any(word.verb or word.card for word in phrase.words) else ():
                word.verb = word.means("repeat")


def settle_targets(phrases: Sequence[Phrase], attacked: str, scene: Scene | None) -> None:
    """Make "the same target" a mention of the last one, and "at them" too if only one enemy group has come up."""
    only = [group.letter for group in scene.enemies] if scene and len(scene.enemies) == 1 else []
    enemies = [attacked] if attacked else only
    target, fired, firing = attacked, False, False
    for phrase in phrases:
        fired |= firing and (phrase.joint == "." or bool(phrase.of_kind("group", "man")))
        firing |= phrase.mood == "order" and phrase.has("fire", "shell", "hit")
        named = [word for word in phrase.of_kind("group") if _is_enemy(word, phrase)]
        lands = any(word.card in HARMFUL for word in phrase.words)
        sentence = [word for each in phrases if each.sentence == phrase.sentence for word in each.words]
        ours = any(word.men or (word.kind == "group" and word.whose in ("", "my")) for word in sentence)
        lands |= bool(phrase.of_kind("card")) and not ours
        for last, word in pairwise([Mention("", "stop"), *phrase.words]) if not named else ():
            them = (
                word.text in ("them", "it")
                and not phrase.has("open")  # "the Fire 6 face down on them"
                and last.marked("at", *["on"] * (lands or phrase.has("fire")))
                and len({*enemies}) == 1
            )
            same = word.means("same target") and target
            if fired and not same:
                word.senses -= {"same target"}  # it may be that of the attack above, and not of his last turn
            unsure = word.text == "same group" and not lands and not any(each.marked("at") for each in phrase.words)
            if (them or same) and not unsure and not any(each.foes and each.after for each in phrase.words):
                word.kind, word.letter, word.whose, word.after = "group", target if same else enemies[0], "their", "at"
                word.senses, word.weak = frozenset(), True
                for later in phrase.words[phrase.words.index(word) + 1 :]:
                    later.after = "" if later.after == "at" and later.kind == "card" else later.after
        enemies += [word.letter for word in named]
        aimed = [word for word in phrase.words if word.after in _AIMED and word.kind in ("group", "man", "weapon")]
        aimed += [word for word in named if word.after == "on" and phrase.has("fire")]
        if aimed and phrase.mood == "order":
            target = aimed[-1].letter if aimed[-1].whose != "my" else ""
            enemies += [""] * (not target)


def _is_enemy(word: Mention, phrase: Phrase) -> bool:
    return word.whose not in ("", "my") or (not word.whose and word.after in _AIMED and phrase.mood == "order")
