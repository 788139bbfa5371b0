"""Reading a line-up, which may take the whole mail: who is in which group, the crews, and who carries what."""

from collections.abc import Sequence
from dataclasses import dataclass, field
from itertools import groupby, pairwise, takewhile

from referee.reader.model import Mention, Phrase
from referee.reader.scene import Scene


@dataclass
class Formed:
    line: str = ""  # in the notation; empty if he named no group
    lines: set[int] = field(default_factory=set)  # of the mail, that it was read from
    doubts: list[Mention] = field(default_factory=list)


def read_line_up(scene: Scene, phrases: Sequence[Phrase]) -> Formed:
    sentences = [list(each) for _, each in groupby(phrases, lambda phrase: phrase.sentence)]
    meant = [each for each in sentences if each[0].end != "?" and not each[0].marked("wish", "time")]
    if (formed := _LineUp(scene, meant).read()).line or sum(len(each.of_kind("man")) for each in phrases) < 4:
        return formed
    formed = _LineUp(scene, sentences).read()  # "Could I have ... as group A?" is asked about
    formed.doubts += [word for each in sentences if each not in meant for word in each[0].words[:1]]
    return formed


class _LineUp:
    def __init__(self, scene: Scene, sentences: Sequence[Sequence[Phrase]]) -> None:
        self.sentences = sentences
        self.phrase = {word: phrase for each in sentences for phrase in each for word in phrase.words}
        self.words = list(self.phrase)
        self.place = {word: at for at, word in enumerate(self.words)}
        self.men = {man.number: man for man in scene.side.muster.men}
        self.gear = [weapon.spec for weapon in scene.side.muster.gear]
        self.who: dict[Mention, int] = {}  # the man that each mention means
        self.groups: dict[str, list[int]] = {}
        self.rest: tuple[str, int] | None = None  # the group that takes everyone else, and where in its line
        self.formed = Formed()

    def read(self) -> Formed:
        self._identify()
        letter = ""
        for sentence in self.sentences:
            letter = self._sort(sentence, letter)
        if not (self.rest or any(self.groups.values())):
            return Formed()
        if self.rest:
            letter, at = self.rest
            self.groups[letter][at:at] = [man for man in self.men if not self._group_of(man)]
        joined, named = self._joined_crews(), self._named_crews()
        if any(joined.get(gunner, helper) != helper for gunner, helper in named.items()):
            self.formed.doubts += [word for word in self.words if word.means("crew")]
        crews, gear = joined | named, self._carriers()
        self.formed.doubts += self._unread_relations(crews)
        lines = {letter: self._spelt(men, crews, gear) for letter, men in sorted(self.groups.items()) if men}
        self.formed.line = "; ".join(f"group {letter}: {line}" for letter, line in lines.items())
        return self.formed

    # ---- Who is meant ----

    def _identify(self) -> None:
        """Names first. A rank or a weapon means the one such man who is not named."""
        named = [word for word in self.words if word.kind == "man" and not word.role]
        if len(named) < 3:
            numbers = [word for word in self.words if word.kind == "number" and not word.label]
            self.who = {word: abs(word.figure or 0) for word in numbers if abs(word.figure or 0) in self.men}
        for word in sorted(named, key=lambda word: len(word.men)):
            if free := self._unnamed(word) if word.men[1:] else [man for man in word.men if man in self.men]:
                self.who[word] = free[0]
                self.formed.doubts += [word] if free[1:] else []
        for word in self.words:
            is_gear = any(spec.kind in word.weapons for spec in self.gear)
            if word not in named and not is_gear and len(free := self._unnamed(word)) == 1:
                self.who[word] = free[0]

    def _unnamed(self, word: Mention) -> list[int]:
        return [man for man in word.men if man in self.men and man not in self.who.values()]

    def _is_stranger(self, word: Mention) -> bool:
        """Whether it stands in a list as a man would, and is none of his."""
        phrase = self.phrase[word]
        others = [each for each in phrase.words if each.kind not in ("group", "stop") and not each.marked("group")]
        alone = others == [word] and phrase.joint != "("
        among_men = word.capital and all(each in self.who or each is word for each in others)
        numbered = word.kind in ("man", "number") and not (word.role or word.label)
        named = word.proper or (word.kind == "unknown" and bool(self.rest))
        return word not in self.who and (alone or among_men) and (numbered or named)

    # ---- The groups ----

    def _sort(self, sentence: Sequence[Phrase], letter: str) -> str:
        """Put a sentence's men in their groups. Returns the group that a list on the next line would add to."""
        words = [word for phrase in sentence for word in phrase.words]
        labels = [word for word in words if word.kind == "group"]
        labels = [word for word in labels if word.capital or not (word.weak and any(each.capital for each in labels))]
        members = [word for word in words if word in self.who or (word.means("rest") and labels)]
        trailing = bool(labels and members) and self.place[members[0]] < self.place[labels[0]]
        if labels and (members or not any(phrase.unknown > 1 for phrase in sentence)):
            self.formed.lines.add(sentence[0].line)
        for word in words:
            letter = word.letter if word in labels else letter
            if word in members:
                ahead = next((each for each in labels if self.place[each] > self.place[word]), None)
                if word.after == "with" and any(each.phrase == word.phrase for each in labels if each is not ahead):
                    ahead = None  # "Coleman is in C with Bell"
                sent = ahead and ahead.phrase == word.phrase and ahead.after in ("into", "to", "for", "at", "join")
                self._add(word, ahead.letter if ahead and (trailing or sent) else letter, bool(labels))
        self.formed.doubts += [word for word in words if members[1:] and self._is_stranger(word)]
        return letter

    def _add(self, word: Mention, letter: str, labelled: bool) -> None:
        phrase = self.phrase[word]
        if word.denied or not letter:
            self.formed.doubts += [word] if word.denied and not self._group_of(self.who.get(word, 0)) else []
            return
        men = self.groups.setdefault(letter, [])
        if word not in self.who:
            self.rest = letter, len(men)
        elif self._group_of(self.who[word]):
            twice = self.who[word] not in men and labelled and len(phrase.words) == 1  # which the rules refuse
            men += [self.who[word]] if twice else []
            return
        elif self.rest and not labelled and len(phrase.words) > 1:
            return  # one of the rest, of whom more is said
        else:
            men += [*self._span_before(word), self.who[word]]
        self.formed.lines.add(phrase.line)

    def _span_before(self, word: Mention) -> list[int]:
        """The men between the ends of "1-5"."""
        before = self.words[: self.place[word]][-2:]
        if word.kind != "number" or len(before) < 2 or before[1].text not in ("-", "to") or before[0] not in self.who:
            return []
        return [man for man in self.men if self.who[before[0]] < man < self.who[word]]

    def _group_of(self, man: int) -> list[int]:
        return next((men for men in self.groups.values() if man in men), [])

    # ---- Crews and gear ----

    def _is_gunner(self, man: int) -> bool:
        weapon = self.men[man].weapon
        return bool(weapon and weapon.spec.bracketed)

    def _joined_crews(self) -> dict[int, int]:
        """Each gunner's assistant, from "Schüssel + Beck" and "Schüssel with Beck"."""
        crews = {}
        lists_with_plus = 2 * sum(each.joint == "+" for each in {*self.phrase.values()}) >= len(self.men)
        for last, word in pairwise(word for word in self.words if word in self.who):
            phrase = self.phrase[word]
            signed = phrase.joint in ("+", "/") and phrase.words[0] is word and not lists_with_plus
            together = word.after == "with" and self.phrase[last].sentence == phrase.sentence
            gunner, helper = sorted((self.who[last], self.who[word]), key=self._is_gunner, reverse=True)
            if (signed or together or word.text[0] == "+") and self._is_gunner(gunner) and not self._is_gunner(helper):
                crews[gunner] = helper
        return crews

    def _named_crews(self) -> dict[int, int]:
        """From "assisted by Beck", "Beck (loader)", "Beck assists Schüssel" and then "Wolff for Hessel"."""
        crews = {}
        for cue in self._crew_cues():
            near = [self.who[word] for word in self._nearest_men(cue)]
            helper = next((man for man in near if not self._is_gunner(man)), 0)
            group = self._group_of(helper)
            here = [self.who[word] for word in self.phrase[cue].words if word in self.who]
            armed = [man for word in self.phrase[cue].of_kind("weapon") for man in word.men if man in self.men]
            if gunner := next((man for man in here + armed + near + group if man in group and self._is_gunner(man)), 0):
                crews[gunner] = helper
                self.formed.lines.add(self.phrase[cue].line)
            elif near:
                self.formed.doubts.append(cue)
        return crews

    def _crew_cues(self) -> list[Mention]:
        """The words that make a crew. After one, "Wolff for Hessel" and "Wolff the mortar" do so without a verb."""
        cues: list[Mention] = []
        for phrase in (phrase for sentence in self.sentences for phrase in sentence):
            men = [word for word in phrase.words if word in self.who or (word.kind == "weapon" and word.men)]
            gunners = [word for word in men if any(map(self._is_gunner, self._meant(word)))]
            pairs = bool(gunners) and len(gunners) < len(men)
            him = phrase.says("him", "he") and len(men) <= 1 and phrase.joint in ("and", ",", "(")
            said = [word for word in phrase.words if word.means("crew") or (word.means("help") and (pairs or him))]
            goes_on = cues and self.phrase[cues[-1]].sentence == phrase.sentence and phrase.joint in (",", "and")
            if not said and goes_on and pairs and not phrase.of_kind("group") and len(men) < 4:
                said = phrase.words[1:2]
            cues += [word for word in said if not word.denied]
        return cues

    def _meant(self, word: Mention) -> list[int]:
        return [self.who[word]] if word in self.who else [man for man in word.men if man in self.men]

    def _unread_relations(self, crews: dict[int, int]) -> list[Mention]:
        """Words that tie a man to a gunner who has no crew, as in "Beck backing Schüssel"."""
        found = [word for word in self.words if not crews and word.means("help") and self._follows_a_man(word)]
        named = [word for word in self.words if word in self.who or (word.weapons and word.men)]
        for last, word in pairwise(named):
            men = {*self._meant(last), *self._meant(word)}
            gunners = {man for man in men if self._is_gunner(man)}
            between = self.words[self.place[last] + 1 : self.place[word]]
            again = last in self.who and any(
                self.who.get(each) == self.who[last] for each in named[: named.index(last)]
            )
            if last.phrase == word.phrase and gunners and men - gunners and gunners.isdisjoint(crews):
                found += [
                    each
                    for each in between
                    if (again or each.kind == "unknown" or each.means("help")) and each not in found
                ]
        return found

    def _follows_a_man(self, word: Mention) -> bool:
        return bool(self._men_around(word)[0])

    def _men_around(self, word: Mention) -> tuple[list[Mention], list[Mention]]:
        """Those before it in its sentence, and those after it."""
        men = [
            each for each in self.words if each in self.who and self.phrase[each].sentence == self.phrase[word].sentence
        ]
        before = [each for each in men if self.place[each] < self.place[word]]
        return before, men[len(before) :]

    def _nearest_men(self, cue: Mention) -> list[Mention]:
        """Those of its own phrase first. "Crewed by" and "his loader," look forward, and "(loader)" looks back."""
        before, after = self._men_around(cue)
        opens = self.phrase[cue].joint not in ("(", "because", "purpose") and not any(
            word.phrase == cue.phrase for word in before
        )
        ranked = (
            after + before[::-1]
            if cue.form == "ed" or (opens and self.phrase[cue].joint != ",")
            else before[::-1] + after
        )
        return sorted(ranked, key=lambda word: word.phrase != cue.phrase)

    def _carriers(self) -> dict[int, str]:
        carriers: dict[int, str] = {}
        for item in self.words:
            kinds = item.weapons | ({"demo charge"} if item.text in ("charge", "charges") else set())
            issued = [spec.name for spec in self.gear if spec.kind in kinds]
            before, after = self._men_around(item)
            here = [word for word in before[::-1] + after if word.phrase == item.phrase]
            given = [word for word in after if word in here and word.after in ("to", "for", "with", "on")]
            owners = (given or here or before[::-1])[:1]
            if issued[1:] and owners and (self.phrase[item].has("each") or item.text.endswith("s")):
                owners = after[: len(issued)] if owners[0] in after else before[-len(issued) :]
            elif issued[1:] and given:  # "panzerfausts to Wolff and Volke"
                listed = takewhile(self._is_added, after[after.index(given[0]) + 1 :])
                owners += [*listed][: len(issued) - 1]
            if issued and owners:
                carriers |= {self.who[word]: issued[0] for word in owners}
                self.formed.lines.add(self.phrase[item].line)
        return carriers

    def _is_added(self, man: Mention) -> bool:
        """Whether he follows an "and" with nothing said of him."""
        phrase = self.phrase[man]
        return phrase.joint == "and" and all(word is man or word.marked("and") for word in phrase.words)

    def _spelt(self, men: list[int], crews: dict[int, int], gear: dict[int, str]) -> str:
        men = list(men)
        for gunner, helper in crews.items():
            if gunner in men and helper in men and abs(men.index(gunner) - men.index(helper)) > 1:
                men.remove(helper)  # a crew stands side by side
                men.insert(men.index(gunner) + 1, helper)
        joints = [" + " if crews.get(one) == other or crews.get(other) == one else ", " for one, other in pairwise(men)]
        names = [self.men[man].name + (f" with {gear[man]}" if man in gear else "") for man in men]
        return "".join(joint + name for joint, name in zip(["", *joints], names, strict=True))
