"""The mentions of a clause that a plan does not account for."""

from collections.abc import Iterator, Sequence

from referee.reader.clause import MailClause, OrderPlan
from referee.reader.model import Mention
from referee.reader.scene import surroundings


class Leftovers:
    def __init__(self, clause: MailClause) -> None:
        self.clause = clause

    def unexplained(self, found: OrderPlan, cues: Sequence[str]) -> Iterator[Mention]:
        for at, word in enumerate(self.clause.everything):
            if word.text == "or" and (word.denied or self.clause.phrase_of(word).says("no use for")):
                continue
            if word.text == "never mind" and not any(each.acts for each in self.clause.everything[:at]):
                continue
            if _unsettles(word, at) or (
                word.marked("not") and not word.senses and not self.clause.following(word) and at
            ):
                yield word
            elif word in self.clause.used:
                if self._is_aside(word):
                    yield word
            elif word.denied and word.kind == "card" and word.card in self.clause.scene.dropped:
                yield word  # "no to the Wall"
            elif word.denied:
                acts = word.kind == "group" and word.letter in (found.group, found.target and found.target.letter)
                if (
                    acts
                    or (word.kind == "man" and not word.weak)
                    or (word.verb and word.kind != "card" and word.means(*cues))
                ):
                    yield word
            elif (
                ((word.thing or word.verb) and not self._describes(word, found))
                or (word.text == "twice" and self.clause.phrase_of(word).acts)
                or (word.text == "x 2" and "entrench" in cues)
                or self._sizes_a_group(word)
                or self._copies_an_order(word)
                or self._mends_a_mail(word)
                or self._adds_more(word)
                or self._may_be_a_test(word, found)
            ):
                yield word

    def _is_aside(self, word: Mention) -> bool:
        """Whether a further card is only spoken of, as in "B fires Fire 3 at A. The Fire 1 is useless"."""
        if not word.card or not word.thing or word.denied or word.after == "with":
            return False
        phrase = self.clause.phrase_of(word)
        earlier = [
            each
            for each in self.clause.everything[: self.clause.place(phrase.words[0])]
            if each.card and each in self.clause.used
        ]
        if not earlier or any(each.fits == word.fits and len(word.fits) == 1 for each in earlier):
            return False
        if phrase.of_kind("group", "man") or any(w.verb or w.means("play") for w in phrase.of_kind("word")):
            return False
        spoken = phrase.mood == "description" or phrase.marked("we", "let", "is") or phrase.has("out")
        spoken |= phrase.words[0].label == "need" or (
            word.kind == "number" and phrase.line != self.clause.phrases[0].line
        )
        listed = phrase.joint in ("and", "+") and phrase.words[0].text == "the"  # "and the wee Fire 1"
        return spoken or (
            not listed and any(each.kind == "unknown" for each in phrase.words[: phrase.words.index(word)])
        )

    def _sizes_a_group(self, word: Mention) -> bool:
        """As in "the big group", where no one group has been found to fit."""
        following = self.clause.following(word, 3)
        named = any(each.kind in ("group", "man", "card", "weapon") for each in following)
        return word.means("best", "least") and not named and any(each.marked("group") for each in following)

    def _copies_an_order(self, word: Mention) -> bool:
        """As in "Same for B" and "B does the same with the Smoke"."""
        marks = ("with", "for") if word is self.clause.everything[0] else ("with",)
        return word.text == "same" and any(each.marked(*marks) for each in self.clause.following(word))

    def _mends_a_mail(self, word: Mention) -> bool:
        """As in "I meant the Fire 7", which does not say what is to be done with it."""
        told = any(each.kind in ("group", "man") or (each.acts and each.kind == "word") for each in self.clause.words)
        return word.text in ("i mean", "i meant") and not told

    def _adds_more(self, word: Mention) -> bool:
        """As in "and the others" and "and one more", which name something without saying what."""
        phrase = self.clause.phrase_of(word)
        vague = word.means("rest") or word.text in ("other", "another", "more")
        added = phrase.joint in ("and", "+") or (phrase.joint == "," and (phrase.has("too") or phrase.marked("group")))
        return vague and added and not any(each.thing or each.acts for each in phrase.words)

    def _may_be_a_test(self, word: Mention, found: OrderPlan) -> bool:
        """As in "a pin, and D goes in": what may become of the enemy is a condition, even without an "if"."""
        phrase = self.clause.phrase_of(word)
        if not word.means("pinned", "gone") or word.verb or phrase.mood != "order" or word.text == "broken":
            return False
        if (
            not self.clause.of_kind("group")[1:]
            and self.clause.has("rally", "panic")
            and any(w.men for w in self.clause.of_kind("man"))
        ):
            return False  # "of the two pinned men, Beck is rallied"
        if phrase is self.clause.phrases[-1] and not phrase.of_kind("number"):
            return False
        own = any(each.men or (each.kind == "group" and each.letter == found.group) for each in phrase.words)
        return not own and not phrase.has("rally", "repair", "fire") and not phrase.of_kind("card")

    def _describes(self, word: Mention, found: OrderPlan) -> bool:
        """Whether it says only what is so of the group that acts, or of its target."""
        own = self.clause.scene.side.group(found.group)
        target = self.clause.scene.group_at(found.target) if found.target else None
        if word.kind == "group":
            if word.weak and word.text == "a":  # in "then a Fire 2 at B" it is the group
                opens = (
                    self.clause.phrase_of(word) is not self.clause.phrases[0]
                    and self.clause.phrase_of(word).joint == "then"
                )
                return not opens or found.group == "A"
            phrase = self.clause.phrase_of(word)
            alone = not phrase.acts and sum(each.thing for each in phrase.words) == 1 and phrase.mood == "order"
            alone &= not self.clause._is_home(word)
            if self.clause._has_its_own_card(word) and word.letter != found.group:
                return False
            if alone and not (word.after or word.subject or word.whose) and phrase is not self.clause.phrases[0]:
                return False  # "B fires at A. Actually B."
            if word.after == "into" and not word.whose and word.letter == found.group:  # "the only one in C"
                return (
                    phrase.mood == "description"
                    or word not in self.clause.theirs
                    or word.letter == (found.target and found.target.letter)
                )
            return word.letter == (
                found.group if word not in self.clause.theirs else found.target and found.target.letter
            )
        if word.kind in ("man", "weapon"):
            ours = word not in self.clause.theirs and any(
                self.clause.scene.letter_of(number) == found.group for number in word.men
            )
            return (
                ours
                or (found.target in word.foes and word.whose != "my")
                or (word.text in ("gun", "guns") and word not in self.clause.theirs)
            )
        if word.kind == "number":
            return word.label in ("need", "range", "strength", "count", "calibre") or (
                word.label == "chit" and bool(target) and word.after != "to"
            )
        before = self.clause.everything[: self.clause.place(word)][-1:]
        if word.text == "cowering" or (
            word.form == "ing" and target and target.moves and before and before[0].text == "the"
        ):
            return True  # "the advancing Germans"
        if word.kind == "card" or word.means("open"):
            near = [own, target] if word.after not in ("at", "verb", "fires") or not target else [target]
            return self._is_a_place(word) and any((word.card or "open") in surroundings(each) for each in near if each)
        if word.text == "moving" and self.clause.everything[self.clause.place(word) - 1].text in (
            "the",
            "his",
            "their",
        ):
            return any(
                group.moves
                for group in (
                    [target]
                    if self.clause.following(word)[:1] and self.clause.following(word)[0].marked("group")
                    else [own, target]
                )
                if group
            )
        return self.clause.phrase_of(word).mood == "description" or self._is_filler(word)

    def _is_filler(self, word: Mention) -> bool:
        """A verb that orders nothing where it stands: "the tank crew", "lay down some Smoke"."""
        phrase = self.clause.phrase_of(word)
        before = phrase.words[: phrase.words.index(word)]
        if word.text in ("crew", "guards") and before and not any(each.marked("at", "on") for each in before):
            return before[-1].text in ("the", "my", "its", "gun") or before[-1].role == "vehicle"
        if word.text == "guards" and any(each.marked("into", "of") for each in self.clause.following(word)):
            return True
        light = word.means("give", "receive", "abandon") or word.text.endswith(" down")
        light |= word.text.startswith("burn") and (phrase.marked("for", "to", "on") or phrase.says("a"))
        light &= not word.means("pass", "reject", "fire", "overrun")
        return (
            light
            and any(each in self.clause.used for each in phrase.of_kind("card"))
            and not phrase.of_kind("man", "weapon")
        )

    def _is_a_place(self, word: Mention) -> bool:
        """Whether it stands as "in the Woods" does, and not as a card to be played, discarded or accepted."""
        phrase = self.clause.phrase_of(word)
        if word.means("open"):
            return word.text not in ("face down", "facedown", "as open")
        if word.fits and (word.whose == "my" or word.number or word.text.endswith(" card")):
            return False
        if word.card in self.clause.scene.dropped and phrase.has("no", "take", "accept", "reject"):
            return False
        left = any(each.means("leave") for each in phrase.words[: phrase.words.index(word)][-2:])
        if left or word.after not in ("", "with", "for", "let"):
            return True
        if word.fits:
            return phrase.mood == "description" and not word.subject and not phrase.says("gets", "get", "has", "have")
        return not (phrase.has("take", "accept") and any(group.offered for group in self.clause.scene.side.groups))


def _unsettles(word: Mention, at: int) -> bool:
    """As "or" and "no, wait" do, when something comes before them."""
    return word.marked("or", "retract") and word.text != "either" and bool(at or word.phrase)
