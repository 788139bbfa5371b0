"""The last check of a mail: all that it names must be accounted for by an order that is played.

It cuts the lines for itself and takes no notice of moods, so an order that the reader took for talk, or joined to its
neighbour, is still found. Only a few plain forms need no order: "B holds", "keep the Wire", "not the Hill", "C is
pinned", and a remark about the enemy that has no order in it.
"""

import re
from collections.abc import Collection, Iterator, Sequence
from dataclasses import dataclass, field
from itertools import accumulate, pairwise

from referee.reader.intents.intent import MOVEMENT
from referee.reader.model import Mention, Phrase
from referee.reader.phrases import find_phrases
from referee.reader.pieces import is_any_card, names_a_piece, names_every_group
from referee.reader.scene import Scene, ground_names, surroundings

_SENTENCE_END = re.compile(r"(?i)(?<=[.!?;])(?<!\b(?:vs|gp|no|nr|jr)\.)(?<!\b(?:grp|sgt|cpl|pvt|pfc)\.)(?<!^\w\.)\s+")
_JOINT = re.compile(
    r"(?i),\s|\s[-–—]+\s|\s(?=(?:and|but|so|then|because|since|while|before|after|although|though|which)\s)"
)
_LONGEST_SEARCHED = 800  # characters in a line from which a clause is quoted
_IDLE = ("hold", "pass", "done", "more")  # verbs that need no order
_FREE = ("entrench", "repair")  # they need no card, so such an order may name nothing that the reader knows
_ANSWERS = ("accept", "reject")


@dataclass
class GivenOrder:
    """What one order that is to be played involves."""

    own: set[str] = field(default_factory=set)  # letters of groups
    enemy: set[str] = field(default_factory=set)
    men: set[int] = field(default_factory=set)
    cards: set[int] = field(default_factory=set)
    senses: set[str] = field(default_factory=set)
    answers_terrain: bool = False


def given_order(scene: Scene, text: str, cards: Collection[int] = (), read_from: Sequence[Mention] = ()) -> GivenOrder:
    """`text` is in the notation. `cards` are those that it spends, and `read_from` his own words for it."""
    words = _words(find_phrases([(0, text)], scene))
    said = [word for word in read_from if not word.denied]
    given = GivenOrder(cards={*cards}, senses={sense for word in (*words, *said) for sense in word.senses})
    given.men = {number for word in said if word.kind == "man" for number in word.men}
    if not cards:  # in a condition, it is not yet known which card will be spent
        given.cards = {card for word in said if word.card in MOVEMENT for card in word.fits}
    given.answers_terrain = any(word.means(*_ANSWERS) for word in words)
    attacks = any(word.means("discard") for word in words)
    for word in words:
        given.cards.update(word.fits)
        if word.kind == "group":
            theirs = word.whose != "my" and (word.whose or attacks or word.after in ("at", "verb", "fires"))
            (given.enemy if theirs else given.own).add(word.letter)
            given.enemy.update([word.letter] * (not word.subject and not word.whose and not given.answers_terrain))
        elif word.kind == "man":
            given.own.update(map(scene.letter_of, word.men))
            given.enemy.update(spot.letter for spot in word.foes)
    if given.answers_terrain and not given.own:
        given.own = {group.letter for group in scene.side.groups if group.offered}
    return given


def quotation(scene: Scene, line: str, words: Sequence[Mention]) -> str:
    """The shortest run of the line's clauses that has as many of these words as any run has."""
    if len(line) > _LONGEST_SEARCHED:
        return line
    cuts = sorted({0, len(line), *(found.end() for cut in (_SENTENCE_END, _JOINT) for found in cut.finditer(line))})
    wanted = {word.text for word in words if word.kind != "stop"}
    said = [wanted & {word.text for word in _words(find_phrases([(0, line[a:b])], scene))} for a, b in pairwise(cuts)]
    everything, runs = set().union(*said), [line]
    for start in range(len(said) if everything else 0):
        seen = accumulate(said[start:], lambda so_far, more: so_far | more)
        end = next((at for at, each in enumerate(seen, start + 1) if each == everything), None)
        runs += [line[cuts[start] : cuts[end]]] if end else []
    return min(runs, key=len).strip(" ,;")


def unaccounted(scene: Scene, line: str, orders: Sequence[GivenOrder], ordering: bool, lenient: bool) -> Iterator[str]:
    """The clauses of a line, as he wrote them, that name or order something that none of the orders does.

    With `ordering`, an order was read from this line, so "the woods" in it is a card, and a lone "B" no initial.
    `lenient` is for the second reading, which has accounted for the pieces itself. It looks only for lost actions.
    """
    for sentence in _SENTENCE_END.split(line.strip()):
        clauses = [_CheckedClause(scene, text.strip(), orders, ordering) for text in _JOINT.split(sentence)]
        about_game = any(clause.pieces or clause.hints_at_own for clause in clauses)
        for at, clause in enumerate(clauses):
            excepted = clause.text.startswith("but ") and any(word.means("all") for word in clauses[at - 1].words)
            if clause.is_bare and (excepted or not ordering):
                continue
            if clause.is_bare and clauses[at + 1 :] and clauses[at + 1].is_idle:  # "B and C hold"
                continue
            if clause.is_bare and at and clauses[at - 1].is_idle and clause.text.startswith("and "):
                continue
            addressed = at > 0 and any(word.men for word in clauses[at - 1].words[-1:])  # "Sergeant, your A digs in"
            answers = ordering and scene.asked.kind == "terrain" and any(word.means(*_ANSWERS) for word in clause.verbs)
            listed = any(each.text.startswith("and ") and each.pieces for each in clauses[at + 1 : at + 2])
            if (listed and clause.leaves_subject()) or clause.leaves_action(addressed):
                yield sentence
            elif not lenient and (clause.leaves_piece() or ((about_game or answers) and clause.leaves_verb(addressed))):
                yield clause.text if clause.pieces and not clause.is_bare else sentence


def _words(phrases: Sequence[Phrase]) -> list[Mention]:
    return [word for phrase in phrases for word in phrase.words]


class _CheckedClause:
    def __init__(self, scene: Scene, text: str, orders: Sequence[GivenOrder], ordering: bool) -> None:
        self.scene, self.text, self.orders, self.ordering = scene, text, orders, ordering
        phrases = find_phrases([(0, text)], scene)
        self.words = _words(phrases)
        self.pieces = [word for phrase in phrases for word in phrase.words if self._is_piece(word, phrase)]
        self.verbs = [word for word in self.words if self._is_order_verb(word)]
        self.hints_at_own = any(word.men and word.weak and word.whose in ("", "my") for word in self.words)
        self.hints_at_own &= not any(phrase.marked("time", "past") or phrase.unknown > 2 for phrase in phrases)
        self.hints_at_own |= names_every_group(self.words)
        self.is_bare = all(
            word.thing or word.kind == "stop" or word.marked("group", "my") or word.text == "the" for word in self.words
        )
        planned = ordering and any(word.marked("time") and word.text.startswith("next") for word in self.words)
        self.verbs = [] if planned else self.verbs
        self.told = [word for each in phrases if each.mood == "order" and each.end != "!" for word in each.words]
        self.is_idle = planned or (not self.verbs and self._says_to_leave())

    def _is_piece(self, word: Mention, phrase: Phrase) -> bool:
        if word.kind == "card":
            if not self.ordering and (not word.count or is_any_card(word, phrase)):  # no card in particular
                return False
            others = [each for each in phrase.words if each is word or not each.thing]
            plain = not word.weak and not word.verb and self.ordering and word.whose in ("", "my")
            return bool(word.fits) and (plain or names_a_piece(Phrase(0, 0, "", "", others)))
        if word.kind == "man":
            return not word.weak and bool(word.foes or any(map(self.scene.letter_of, word.men)))
        return word.kind == "group" and not word.weak

    def _is_order_verb(self, word: Mention) -> bool:
        if not word.verb or word.kind == "card" or word.weak or word.means(*_IDLE):
            return False
        before = self.words[: self.words.index(word)]
        telling = [each for each in before if each.marks or each.senses or each.thing or each.kind == "unknown"]
        telling = [each for each in telling if each.text != "getting"]
        denied = bool(telling) and telling[-1].marked("not")
        return not denied and word.form != "ed" and word.text != "moving"

    def _says_to_leave(self) -> bool:
        """As in "B holds", "keep the Wire", "not the Hill" and "C is pinned"."""
        words = [word for word in self.words if word.kind != "stop"]
        if any(word.kind == "group" and word.after == "at" for word in words) and any(w.card == "fire" for w in words):
            return any(word.marked("not") for word in words)
        if any(word.means(*_IDLE, "wait") or word.marked("keep") for word in words):
            return not any(word.means("play", "take", "hit", "go") and not word.denied for word in words)
        if any(word.kind == "unknown" or (word.acts and not word.denied and not word.form) for word in words):
            return False
        states = any(word.marked("is") and not word.text.startswith("get") for word in words)
        return states or any(word.marked("not") for word in words)

    def _involving(self, word: Mention) -> list[GivenOrder]:
        if word.kind == "card":
            return [order for order in self.orders if not order.cards.isdisjoint(word.fits)]
        own = {word.letter} if word.kind == "group" else set(map(self.scene.letter_of, word.men))
        enemy = {word.letter} if word.kind == "group" else {spot.letter for spot in word.foes}
        if word.whose == "my" or (word.kind == "group" and not word.whose and word.subject and not word.after):
            enemy = set()
        if (
            not word.whose
            and not word.after
            and any(each.means("go") for each in self.words[: self.words.index(word)][-2:])
        ):
            enemy = set()  # "send B across"
        answers = any(each.means(*_ANSWERS, "no") or self._is_offered(each) for each in self.words) or not (
            any(each.verb or each.kind == "card" for each in self.words)
        )
        return [
            order
            for order in self.orders
            if (order.own & own and not self._is_enemy(word) and (answers or not order.answers_terrain))
            or order.enemy & enemy
            or not order.men.isdisjoint(word.men)
        ]

    def _is_enemy(self, word: Mention) -> bool:
        if word.kind == "man":
            return not word.men
        return word.kind == "group" and (word.whose not in ("", "my") or word.after in ("toward", "from"))

    def _is_offered(self, word: Mention) -> bool:
        return any(word.card in ground_names(group.offered.kind) for group in self.scene.side.groups if group.offered)

    def _is_place(self, word: Mention) -> bool:
        """As in "from the woods", where a group is in Woods."""
        groups = (*self.scene.side.groups, *self.scene.enemies)
        there = any(word.card in surroundings(group) for group in groups)
        leaves = any(each.means("remove", "out", "cross", "ford") for each in self.words)
        return there and word.whose != "my" and (bool(word.after) or leaves or self._is_offered(word))

    def leaves_piece(self) -> bool:
        if self.is_idle:
            return False
        left = [word for word in self.pieces if not self._involving(word) and not self._is_place(word)]
        left = [word for word in left if not (word.kind == "card" and word.denied and self._keeps(word))]
        # An enemy group alone is a remark, or a direction, unless something is done to it.
        aimed = any(word.means("hit", "fire", "shell") and not word.form for word in self.words)
        return any(not self._is_enemy(word) or (aimed and word.after) for word in left)

    def leaves_action(self, addressed: bool) -> bool:
        """As "the scouts dig in" does if nobody digs, and "both groups advance" if only one has an order."""
        verbs = [word for word in self.verbs if word in self.told and word.literal and self.ordering]
        ordered = {letter for order in self.orders for letter in order.own}
        both = names_every_group(self.words) and not any(word.denied or word.after for word in self.pieces)
        if both and len(ordered) == 1 < len(self.scene.side.groups) and any(not word.means("fire") for word in verbs):
            return True
        hinted = [word for word in self.told if word.kind == "weapon" and word.men and not word.whose]
        if self.ordering and any(word.means("again", "repeat") for word in self.told) and not self.verbs:
            return any(not self._involving(word) for word in hinted)  # "try the rifle again"
        free = [word for word in verbs if word.means(*_FREE) and not self.pieces]
        return any(not any(word.means(*order.senses) for order in self.orders) for word in free) and self.leaves_verb(
            addressed
        )

    def leaves_subject(self) -> bool:
        """As "the MG lot" of "the MG lot and A dig in", where that group has no order."""
        hinted = [word for word in self.words if word.men and word.weak and word.whose in ("", "my") and not word.after]
        plain = not any(word.acts or word.marked("is", "not") for word in self.words)
        return self.ordering and plain and any(not self._involving(word) for word in hinted)

    def _keeps(self, card: Mention) -> bool:
        before = self.words[: self.words.index(card)]
        return any(word.marked("keep") for word in before) or any(word.marked("not") for word in before[-3:])

    def leaves_verb(self, addressed: bool) -> bool:
        own = [word for word in self.pieces if not self._is_enemy(word)]
        opening = self.words[:2]
        if (
            not own
            and not addressed
            and any(word.marked("you", "their", "time") for word in (*opening, *self.words[-1:]))
        ):
            return False  # "before you can shoot", "to dig in next turn"
        orders = [order for word in own for order in self._involving(word)] or self.orders
        verbs = [verb for verb in self.verbs if own or not verb.denied]
        verbs = [verb for verb in verbs if not (verb.card in MOVEMENT and self._is_spent(verb))]
        return any(not any(verb.means(*order.senses) for order in orders) for verb in verbs)

    def _is_spent(self, verb: Mention) -> bool:
        """As in "Ford + Move", where the verbs are the cards that pay for an order."""
        listed = all(word.card or word.kind == "stop" for word in self.words)
        return (listed or verb.after == "with") and any(not order.cards.isdisjoint(verb.fits) for order in self.orders)
