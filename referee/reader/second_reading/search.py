"""Finding the one division of a mail into legal orders that leaves least over."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace
from functools import cache

from referee.orders.cards import cards_of
from referee.reader.choice import distinct, legal
from referee.reader.clause import OrderPlan
from referee.reader.intents import every_plan
from referee.reader.intents.intent import MOVEMENT
from referee.reader.model import Mention, Phrase
from referee.reader.pieces import is_anchored, is_any_card
from referee.reader.scene import Scene, surroundings
from referee.reader.second_reading.roles import Role, is_spare, roles_of
from referee.reader.segments import MailPart, cuts_a_sentence
from referee.rules.model.questions import Order
from referee.rules.sequence.action import Action

_MOST_WORDS = 300
_MOST_PHRASES = 12  # that name something or hold a verb
_LONGEST = 6  # of those, in one order
# A word that is left over costs more than an order, so whatever can be read as an order is.
_ORDER, _LEFT_OVER, _UNCERTAIN, _SMALL = 1.0, 1.1, 1.5, 0.2
_PRONOUNS = ("he", "him", "they", "them", "it", "that", "these", "those", "both")


@dataclass(frozen=True)
class _Reading:
    """One run of phrases as an order, or as no order."""

    phrases: tuple[Phrase, ...]
    cost: float
    plans: tuple[OrderPlan, ...] = ()
    orders: tuple[Order, ...] = ()
    certain: bool = True
    left_over: tuple[Mention, ...] = ()

    @property
    def actor(self) -> str:
        """The group whose one action of the turn it is."""
        return next((order.group for order in self.orders if isinstance(order, Action) and self.certain), "")


def is_short(phrases: Sequence[Phrase]) -> bool:
    """A longer mail would take too long to search, and is asked about."""
    return sum(map(_tells, phrases)) <= _MOST_PHRASES and sum(len(phrase.words) for phrase in phrases) <= _MOST_WORDS


def read_again(phrases: Sequence[Phrase], scene: Scene) -> list[MailPart]:
    """The mail's orders, or none if it is still in doubt."""
    roles = roles_of(phrases)
    if roles is None or scene.asked.kind not in ("turn", "terrain", "place"):
        return []
    search = _Divisions(scene, phrases, roles)
    ways = sorted(search.ways(), key=_cost)
    best = [reading for way in ways[:1] for reading in way if reading.plans]
    rivals = [way for way in ways if _cost(way) < _cost(ways[0]) + _SMALL]
    if not best or not all(reading.certain for reading in best) or len({_orders(way) for way in rivals}) > 1:
        return []
    if not all(search.is_harmless(phrase, best) for phrase in filter(_tells, phrases)):
        return []
    return [MailPart(reading.phrases, "order", list(reading.plans)) for reading in best]


def _cost(way: Sequence[_Reading]) -> float:
    return sum(reading.cost for reading in way)


def _orders(way: Sequence[_Reading]) -> tuple[Order, ...]:
    return tuple(order for reading in way for order in reading.orders)


class _Divisions:
    def __init__(self, scene: Scene, phrases: Sequence[Phrase], roles: dict[Phrase, Role]) -> None:
        self.scene, self.phrases, self.roles = scene, list(phrases), roles
        self.ordering = [phrase for phrase in phrases if roles[phrase] == "order"]
        # A unit is a phrase that tells something, with those of its sentence that do not.
        self.units: list[list[Phrase]] = []
        for phrase in self.ordering:
            last = self.units[-1] if self.units else []
            if last and last[0].sentence == phrase.sentence and not (_tells(phrase) and any(map(_tells, last))):
                last.append(phrase)
            else:
                self.units.append([phrase])
        self.units = [unit for unit in self.units if any(map(_tells, unit)) or any(each.acts for each in unit)]
        self.readings = cache(self._readings)

    def ways(self, start: int = 0, acted: frozenset[str] = frozenset()) -> Iterator[list[_Reading]]:
        if start == len(self.units):
            yield []
        for end in range(start + 1, min(start + _LONGEST, len(self.units), _MOST_PHRASES) + 1):
            for reading in self.readings(start, end):
                if reading.actor not in acted:
                    yield from ([reading, *rest] for rest in self.ways(end, acted | {reading.actor} - {""}))

    def _readings(self, start: int, end: int) -> list[_Reading]:
        if cuts_a_sentence(self.units, start, end):
            return []
        run = [phrase for unit in self.units[start:end] for phrase in unit]
        found = [self._as_order(run), self._as_order(run, self._antecedents(run)) if self._antecedents(run) else None]
        best = [min(filter(None, found), key=lambda reading: reading.cost)] if any(found) else []
        words = [(word, phrase) for phrase in run for word in phrase.words if not word.denied]
        verbs = [(word, phrase) for word, phrase in words if word.verb and word.kind != "card"]
        spare = (
            end == start + 1
            and (_may_be_a_remark(run) or (_announces_a_card(run) and bool(self.units[end:])))
            and all(is_spare(*each) for each in verbs)
        )
        if spare and not (best and best[0].certain and not verbs):
            named = sum(word.thing and not word.weak for word, _ in words)
            best.append(_Reading(tuple(run), _LEFT_OVER * (len(verbs) + named) + _UNCERTAIN * bool(best)))
        return best

    def _antecedents(self, run: Sequence[Phrase]) -> list[Phrase]:
        """What "he", "they" or "it" may stand for: what was named just before, of a kind that the run lacks."""
        words = [word for phrase in run for word in phrase.words]
        has_card = any(word.fits and word.kind == "card" for word in words)
        has_actor = any(_is_own(word) for word in words)
        pronoun = any(word.text in _PRONOUNS for word in words)
        found: list[Phrase] = []
        for phrase in reversed(self.phrases[: self.phrases.index(run[0])]):
            same = phrase.sentence == run[0].sentence
            looks_back = same and phrase.marked("past")  # "B did not dig last turn, so they do now"
            if phrase.sentence < run[0].sentence - pronoun or (self.roles[phrase] == "talk" and not looks_back):
                break
            if self.roles[phrase] == "order" and any(word.verb for word in phrase.words):
                break
            things = [
                replace(word, denied=False, after="", subject=False)
                for word in phrase.words
                if (not has_actor and (same or pronoun) and _is_own(word))
                or (not has_card and pronoun and word.kind == "card" and word.fits and not word.whose)
                or (pronoun and word.kind == "weapon" and word.men)
            ]
            found[:0] = [replace(phrase, words=things)] if things else []
        return found

    def _as_order(self, run: Sequence[Phrase], antecedents: Sequence[Phrase] = ()) -> _Reading | None:
        clause = [replace(phrase, mood="order") for phrase in (*antecedents, *run)]
        by_card = self._is_plain_by_its_card(run)
        if not (by_card or is_anchored(clause)):
            return None
        where = {word: phrase for phrase in clause for word in phrase.words}
        # That only one group could do it does not show that he meant that group.
        named = {
            "",
            *(
                letter
                for word in where
                if word.whose == "my" or not (word.whose or _is_aimed_at(word))
                for letter in self._homes(word)
            ),
        }
        by_cost: dict[int, list[tuple[OrderPlan, list[list[Order]]]]] = {}
        for plan in every_plan(self.scene, clause):
            if (
                plan.plain
                and (by_card or plan.group in named)
                and all(is_spare(word, where[word]) for word in plan.unexplained)
            ):
                steps = [self._legal(step, plan.best_first) for step in plan.steps]
                if all(steps):
                    by_cost.setdefault(len(plan.unexplained), []).append((plan, steps))
        if not by_cost:
            return None
        found = by_cost[min(by_cost)]
        orders = list(dict.fromkeys(order for _, steps in found for step in steps for order in step))
        certain = len({len(steps) for _, steps in found}) == 1 and len(distinct(orders, self.scene)) <= len(found[0][1])
        cost = _ORDER + _LEFT_OVER * min(by_cost) + _UNCERTAIN * (not certain)
        cost += _SMALL * (run[-1].sentence - run[0].sentence + bool(antecedents))
        plans = tuple(replace(plan, sure=True, unexplained=()) for plan, _ in found)
        return _Reading(tuple(run), cost, plans, tuple(distinct(orders, self.scene)), certain, found[0][0].unexplained)

    def _is_plain_by_its_card(self, run: Sequence[Phrase]) -> bool:
        """As in "Into the Gully with them", if only one group can take it and no other is spoken of."""
        sentence = [phrase for phrase in self.phrases if phrase.sentence == run[0].sentence]
        others = any(phrase.of_kind("group", "man", "weapon") or phrase.marked("their") for phrase in sentence)
        entered = any(word.fits and word.after == "into" for word in run[0].of_kind("card"))
        return entered and not others and not any(map(_tells, run[1:])) and run[0].unknown < 2 and run[0].end != "!"

    def _legal(self, lines: Sequence[str], first: bool) -> list[Order]:
        """Now, or once the terrain that waits has been answered."""
        scene = self.scene
        return legal(lines, scene.table, first) or (
            legal(lines, scene.now, first) if scene.now is not scene.table else []
        )

    def is_harmless(self, phrase: Phrase, readings: Sequence[_Reading]) -> bool:
        """Whether a phrase is part of an order, or else names and orders nothing that the orders leave out."""
        plans = [plan for reading in readings for plan in reading.plans]
        if own := next((reading for reading in readings if phrase in reading.phrases), None):
            idle_verb = any(word.verb and word in own.left_over for word in phrase.words)
            return not (idle_verb and self._orders_another_group(phrase, plans))
        spent = {card for order in _orders(readings) for card in cards_of(order)}
        said = {sense for each in readings for part in each.phrases for word in part.words for sense in word.senses}
        if not phrase.marked("past") and any(
            word.denied and (word.men or spent & {*word.fits} or word.means(*said)) and _counts(word)
            for word in phrase.words
        ):
            return phrase.says("need") and not any(word.denied and word.acts for word in phrase.words)
        if self.roles[phrase] == "order" and self._orders_another_group(phrase, plans):
            return False
        told = any(word.acts and word.kind == "word" and not (word.form or word.denied) for word in phrase.words)
        idle = {word.letter for word in phrase.of_kind("group") if _is_own(word)} - {plan.group for plan in plans}
        reasoned = phrase.mood == "reason" and told  # "since I'll advance A"
        if reasoned and (idle or self._orders_another_group(replace(phrase, mood="order"), plans)):
            return False
        if self.roles[phrase] == "talk" and not phrase.marked("time") and self._as_order([phrase]):
            return False
        if phrase.mood == "reason" and not phrase.marked("time", "past") and (meant := self._as_order([phrase])):
            acted = {plan.group for plan in plans if plan.group}
            done = (
                each.group in acted if isinstance(each, Action) else spent & {*cards_of(each)} for each in meant.orders
            )
            if not any(done):
                return False  # "I hope the sergeant's group pushes on"
        if any(word.means("discard") and not word.denied and not word.form for word in phrase.words) and not spent:
            return False
        return all(self._has_a_part(word, phrase, plans, spent) for word in phrase.words if word.thing)

    def _orders_another_group(self, phrase: Phrase, plans: Sequence[OrderPlan]) -> bool:
        """As "Shovels out, lads" may, although it names nobody."""
        actors, given = {plan.group for plan in plans}, {(("pass",),), *(plan.steps for plan in plans)}
        return any(
            plan.steps
            and plan.steps not in given
            and (not plan.group or plan.group not in actors)
            and self._legal(plan.steps[0], True)
            for plan in (
                every_plan(self.scene, [phrase]) if any(word.acts or word.fits for word in phrase.words) else ()
            )
        )

    def _has_a_part(self, word: Mention, phrase: Phrase, plans: Sequence[OrderPlan], spent: set[int]) -> bool:
        actors = {plan.group for plan in plans if plan.steps}
        targets = {plan.target.letter for plan in plans if plan.target}
        if word.kind == "number":
            return self.roles[phrase] != "order" or is_spare(word, phrase) or bool(word.label)
        if word.kind == "card":
            groups = (*self.scene.side.groups, *self.scene.enemies)
            lies = word.after and word.whose != "my" and any(word.card in surroundings(group) for group in groups)
            moves = word.card == "movement" and any(spent & {*self.scene.fitting(kind)} for kind in MOVEMENT)
            kept = word.denied and phrase.marked("keep")
            absent = not word.fits and (self.roles[phrase] != "order" or is_spare(word, phrase))
            return bool(spent & {*word.fits} or lies or moves or kept or absent or is_any_card(word, phrase))
        if word.weak and (word.kind != "group" or word.text == "a"):
            return self.roles[phrase] != "order" or not phrase.acts or not actors.isdisjoint(self._homes(word))
        if not _is_own(word):
            return self.roles[phrase] != "order" or not phrase.acts or word.letter in targets
        return not actors.isdisjoint(self._homes(word)) or (
            not word.whose and not word.subject and word.letter in targets
        )

    def _homes(self, word: Mention) -> set[str]:
        return {word.letter} if word.kind == "group" else set(map(self.scene.letter_of, word.men))


def _tells(phrase: Phrase) -> bool:
    return any(map(_counts, phrase.words))


def _counts(word: Mention) -> bool:
    return word.thing or word.verb


def _is_aimed_at(word: Mention) -> bool:
    return word.kind == "group" and word.after in ("at", "fires", "toward")


def _may_be_a_remark(run: Sequence[Phrase]) -> bool:
    """Not a bare "and B", a test such as "two pinned", or "the one that needs 1", which all belong to some order."""
    words = [word for phrase in run for word in phrase.words]
    if any(word.means("pinned", "gone") or word.label == "need" for word in words):
        return False
    return any(word.kind == "unknown" or word.acts for word in words)


def _announces_a_card(run: Sequence[Phrase]) -> bool:
    """As in "More Brush." and "Two Fire 5s", before the order that spends one."""
    words = [word for phrase in run for word in phrase.words]
    counted = any(word.count != 1 or word.text in ("more", "a", "another", "cowers") for word in words)
    return counted and all(word.kind == "card" or word.weak for word in words if word.thing) and run[0].joint != "and"


def _is_own(word: Mention) -> bool:
    if word.kind == "group":
        return word.whose in ("", "my") and not (word.weak and word.text == "a") and not _is_aimed_at(word)
    return word.kind == "man" and bool(word.men) and word.whose in ("", "my")
