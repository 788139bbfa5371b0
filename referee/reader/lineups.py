"""Reading a line-up, which may take the whole mail."""

from collections.abc import Sequence
from dataclasses import dataclass, field
from itertools import groupby, pairwise

from referee.reader.model import Mention, Phrase
from referee.reader.scene import Scene
from referee.rules.model.state import Man


@dataclass
class Formed:
    line: str = ""  # in the notation; empty if he named no group
    lines: set[int] = field(default_factory=set)  # of the mail, that it was read from
    doubts: list[Mention] = field(default_factory=list)


def read_line_up(scene: Scene, phrases: Sequence[Phrase]) -> Formed:
    return _LineUp(
        scene, [phrase for phrase in phrases if phrase.mood not in ("time", "talk", "reason") or _lists(phrase)]
    ).read()


def _lists(phrase: Phrase) -> bool:
    return phrase.mood == "talk" and not phrase.marked("wish") and not phrase.unknown


class _LineUp:
    def __init__(self, scene: Scene, phrases: Sequence[Phrase]) -> None:
        self.scene, self.phrases = scene, phrases
        self.men = {man.number: man for man in scene.side.muster.men}
        self.gear = {weapon.spec.kind: weapon.spec.name for weapon in scene.side.muster.gear}
        self.groups: dict[str, list[int]] = {}
        self.rest: tuple[str, int] | None = None  # the group that takes everyone else, and where in its line
        self.formed = Formed()
        self.who: dict[Mention, int] = {}

    def read(self) -> Formed:
        words = [word for phrase in self.phrases for word in phrase.words]
        self._identify(words)
        letter = ""
        for _, sentence in groupby(self.phrases, lambda phrase: phrase.sentence):
            letter = self._place(list(sentence), letter)
        if not self.groups or not (self.rest or any(self.groups.values())):
            return Formed()
        placed = {man for men in self.groups.values() for man in men}
        if self.rest:
            self.groups[self.rest[0]][self.rest[1] : self.rest[1]] = [man for man in self.men if man not in placed]
        crews, gear = self._crews(), self._carriers()
        groups = (
            f"group {letter}: {self._spelt(men, crews, gear)}" for letter, men in sorted(self.groups.items()) if men
        )
        self.formed.line = "; ".join(groups)
        return self.formed

    def _identify(self, words: list[Mention]) -> None:
        """Names first. A rank or weapon means the one such man who is not named, unless it stands beside his name."""
        named = [word for word in words if word.kind == "man" and not word.role]
        for at, word in enumerate(words):
            counts = word.label or (
                at and words[at - 1].kind == "group" and words[at + 1 : at + 2] and words[at + 1].text in "):"
            )
            if word.kind == "number" and not counts and len(named) < 3 and abs(word.figure or 0) in self.men:
                self.who[word] = abs(word.figure or 0)
        for word in sorted(named, key=lambda word: len(word.men)):
            free = [man for man in word.men if man in self.men and (man not in self.who.values() or not word.men[1:])]
            if free and not (
                word.weak and word.capital and len(named) > 3 and word is words[-1] and free[0] in self.who.values()
            ):
                self.who[word] = free[0]
                self.formed.doubts += [word] * bool(free[1:])
        for word in words:
            free = [man for man in word.men if man in self.men and man not in self.who.values()]
            if word not in named and len(free) == 1 and self.gear.keys().isdisjoint(word.weapons):
                self.who[word] = free[0]

    def _place(self, sentence: list[Phrase], letter: str) -> str:
        """Put a sentence's men in their groups. Returns the group that a list on the next line would add to."""
        words = [word for phrase in sentence for word in phrase.words]
        labels = [
            word
            for word in words
            if word.kind == "group"
            and not (
                word.weak
                and word.text == "a"
                and any(each.kind == "group" and each.capital for each in words if each is not word)
            )
        ]
        members = [word for word in words if word in self.who or self._is_rest(word, words)]
        trailing = bool(labels and members) and words.index(members[0]) < words.index(labels[0])
        if labels and (members or not any(phrase.unknown > 1 for phrase in sentence)):
            self.formed.lines.add(sentence[0].line)
        for at, word in enumerate(words):
            if word in labels:
                letter = word.letter
                self.groups.setdefault(letter, [])
            if word not in members:
                continue
            phrase = next(each for each in sentence if word in each.words)
            ahead = [each for each in labels if words.index(each) > at]
            own = [each for each in ahead if each in phrase.words and each.after in ("into", "to", "for", "at", "join")]
            home = ahead[0].letter if ahead and (trailing or own) else letter
            if (word.denied and self.rest is None) or not home:
                self.formed.doubts += [word] * word.denied
                continue
            self._add(word, home, words[at - 2 : at] if at > 1 else [], bool(labels), phrase)
        for phrase in sentence:
            listed = [word for word in phrase.words if word.kind not in ("group", "stop") and not word.marked("group")]
            for word in listed if members and len(members) > 1 else ():
                beside = (len(listed) == 1 and phrase.joint != "(") or (
                    all(each in self.who for each in listed if each is not word) and word.capital
                )
                stranger = (word.proper or (word.kind == "unknown" and self.rest)) or (
                    word.kind in ("man", "number") and not word.role and not word.label
                )
                self.formed.doubts += [word] * bool(beside and stranger and word not in self.who)
        return letter

    def _is_rest(self, word: Mention, words: list[Mention]) -> bool:
        return word.means("rest") and not (word.text == "rest" and not any(each.kind == "group" for each in words))

    def _add(self, word: Mention, letter: str, before: list[Mention], labelled: bool, phrase: Phrase) -> None:
        men = self.groups.setdefault(letter, [])
        if word not in self.who:
            self.rest = letter, len(men)
        elif any(self.who[word] in each for each in self.groups.values()):
            elsewhere = self.who[word] not in men and labelled and len(phrase.words) == 1
            men += [self.who[word]] * elsewhere  # named twice: the rules refuse it
            return
        elif (
            self.rest
            and not labelled
            and (phrase.has("crew") or phrase.acts or any(each.weapons for each in phrase.words))
        ):
            return  # one of the rest, of whom more is said
        else:
            if (
                word.kind == "number"
                and [each.text for each in before[1:]] in (["-"], ["to"])
                and before[0] in self.who
            ):
                men += [man for man in self.men if self.who[before[0]] < man < self.who[word]]
            men.append(self.who[word])
        self.formed.lines.add(phrase.line)

    def _home(self, man: int) -> list[int]:
        return next((men for men in self.groups.values() if man in men), [])

    def _crews(self) -> dict[int, int]:
        """Each gunner's assistant."""
        crews: dict[int, int] = {}
        words = [word for phrase in self.phrases for word in phrase.words]
        people = [word for word in words if word in self.who]
        sums = sum(phrase.joint == "+" for phrase in self.phrases)
        for last, word in pairwise(people):
            pair = sorted((self.who[last], self.who[word]), key=lambda man: not _is_gunner(self.men[man]))
            phrase = self._phrase(word)
            joined = phrase.joint in ("+", "/") and phrase.words[0] is word and (sums < len(self.men) / 2)
            joined |= (word.after == "with" and last.phrase == word.phrase) or (word.signed and word.text[0] == "+")
            if joined and _is_gunner(self.men[pair[0]]) and not _is_gunner(self.men[pair[1]]):
                crews[pair[0]] = pair[1]
        for cue in (word for word in words if word.means("crew") and not word.denied):
            near = [word for word in people if self._phrase(word).sentence == self._phrase(cue).sentence]
            after = cue.form == "ed" or (
                self._phrase(cue).joint != "("
                and not any(word.phrase == cue.phrase for word in near if words.index(word) < words.index(cue))
            )
            near.sort(
                key=lambda word: (
                    word.phrase != cue.phrase,
                    abs(words.index(word) - words.index(cue) - (0.6 if after else -0.6)),
                )
            )
            helper = next((self.who[word] for word in near if not _is_gunner(self.men[self.who[word]])), None)
            gunners = [self.who[word] for word in near] + (self._home(helper) if helper else [])
            gunner = next((man for man in gunners if _is_gunner(self.men[man]) and helper in self._home(man)), None)
            if helper and gunner:
                crews.setdefault(gunner, helper)
                self.formed.lines.add(self._phrase(cue).line)
            elif near:
                self.formed.doubts.append(cue)
        return crews

    def _carriers(self) -> dict[int, str]:
        carriers: dict[int, str] = {}
        words = [word for phrase in self.phrases for word in phrase.words]
        for item in words:
            kinds = [
                kind for kind in self.gear if kind in item.weapons or (item.text == "charge" and kind == "demo charge")
            ]
            near = [
                word
                for word in words
                if word in self.who and self._phrase(word).sentence == self._phrase(item).sentence
            ]
            given = [
                w
                for w in near
                if w.phrase == item.phrase
                and w.after in ("to", "for", "with", "on")
                and words.index(w) > words.index(item)
            ]
            before = [word for word in near if words.index(word) < words.index(item)]
            here = [word for word in near if word.phrase == item.phrase]
            owners = given[:1] or [word for word in before if word in here][-1:] or here[:1] or before[-1:]
            if kinds and owners:
                count = sum(weapon.spec.kind == kinds[0] for weapon in self.scene.side.muster.gear)
                if count > 1 and (self._phrase(item).has("each") or item.text.endswith("s")):
                    owners = near[near.index(owners[0]) :][:count] if given else before[-count:]
                carriers |= {self.who[word]: self.gear[kinds[0]] for word in owners}
                self.formed.lines.add(self._phrase(item).line)
        return carriers

    def _phrase(self, word: Mention) -> Phrase:
        return next(phrase for phrase in self.phrases if word in phrase.words)

    def _spelt(self, men: list[int], crews: dict[int, int], gear: dict[int, str]) -> str:
        men = list(men)
        for gunner, helper in crews.items():
            if gunner in men and helper in men and abs(men.index(gunner) - men.index(helper)) > 1:
                men.remove(helper)  # a crew stands side by side
                men.insert(men.index(gunner) + 1, helper)
        text = ""
        for at, man in enumerate(men):
            crewed = at and (crews.get(man) == men[at - 1] or crews.get(men[at - 1]) == man)
            text += (
                (" + " if crewed else ", " if at else "")
                + self.men[man].name
                + (f" with {gear[man]}" if man in gear else "")
            )
        return text


def _is_gunner(man: Man) -> bool:
    return bool(man.weapon and man.weapon.spec.bracketed)
