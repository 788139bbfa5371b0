"""Reading a whole mail: its exact lines as they stand, and the rest in the player's own words.

Every line ends in one of three ways. It becomes exact orders; or it is asked about, and then nothing of the mail is
played; or it is left aside, as no order.
"""

import re
from collections.abc import Iterator, Sequence
from dataclasses import replace
from functools import cached_property
from hashlib import sha256
from itertools import groupby

from referee import limits
from referee.orders.cards import cards_of
from referee.orders.writing import write
from referee.play.held import MAIN
from referee.play.lines import OrderLine, Script
from referee.play.outcome import Refusal
from referee.play.parsing.accounting import given_order, quotation, unaccounted
from referee.play.parsing.additions import gives_order, merged
from referee.play.parsing.exact import find_exact, remarks_in
from referee.play.parsing.position import Copier, Position, copy_for, is_untimely, own_words
from referee.play.parsing.script import LineRefused, is_answer, is_check, is_order, order_line, rank, verb
from referee.play.query import Query, QueryAnswer, Slot, builds_on_query, opening_answer, opens_with_yes, read_answer
from referee.play.refusals import SHOWN, nearest
from referee.play.standing_orders import settings
from referee.reader.choice import legal
from referee.reader.mentions import find_mentions
from referee.reader.model import Mention, Phrase
from referee.reader.phrases import find_phrases
from referee.reader.recent import RecentOrders
from referee.reader.scene import Scene
from referee.reader.second_reading.search import is_short, read_again
from referee.reader.segments import MailPart, find_parts, is_too_much, parts_of
from referee.reader.triage import Wanted, triage, wanted_in
from referee.rules.engine import Table
from referee.rules.model.questions import Order
from referee.rules.sequence.action import Action
from referee.rules.sequence.turn import EndTurn

_ATTACK = re.compile(r": (?:fire[^:]*? (?:at|on)|shell|radio at) (?:their |his )?(?:group )?(\w)\b")
Item = tuple[int, OrderLine | Wanted]  # with the number of its line in the mail
Given = tuple[OrderLine, Order | None, Sequence[Mention]]  # a line, its order if that is legal, and his words for it


class MailReader:
    def __init__(
        self,
        table: Table,
        seat: int,
        lines: Sequence[str],
        held: Sequence[OrderLine] = (),
        query: Query | None = None,
        copy: Copier = copy_for,
        players: Sequence[str] = (),
        recent: RecentOrders | None = None,
    ) -> None:
        """`held` are his lines that still wait to be played, and `query` what he was last asked."""
        self.table, self.seat, self.held, self.query = table, seat, held, query
        self.lines = [line for line in lines if line.strip()]
        self.copy, self.side, self.players, self.recent = copy, table.game.sides[seat], players, recent

    def as_exact(self) -> Script | None:
        """The mail, if all its orders are in the exact notation. It needs no copy of the table. Raises LineRefused."""
        self._check_size()
        if self._answer or self._wanted or self._builds_on_query:
            return None
        if any(self._left_over([], [(line, None, []) for _, line in self._exact_items()])):
            return None
        return self._script([line for _, line in self._exact_items()])

    def read(self) -> tuple[Script, Query | None]:
        """The mail as it is understood, and what must be asked before that is played. Raises LineRefused."""
        self._check_size()
        slots = self._slots()
        if self._answer and self.query:
            slots = self._answered(self.query, *self._answer, slots)
        elif self.query and self._builds_on_query:
            slots = self._added_to(self.query, slots)
        query = Query(self._position_mark, slots)
        script = self._script(query.lines())
        doubted = [
            line for line in script.ignored if any(line in slot.typed or slot.typed in line for slot in query.doubts)
        ]
        script.ignored = [line for line in script.ignored if line not in doubted]
        return script, query if query.doubts else None

    def _check_size(self) -> None:
        """Too many phrases about the game would take long to read. Exact lines and footers do not count."""
        if len(self.lines) > limits.MAX_OWN_LINES or sum(map(len, self.lines)) > limits.MAX_OWN_TEXT:
            raise LineRefused(Refusal("too long", "", ""))
        if self._says_too_much:
            raise LineRefused(Refusal("too long", "", ""))

    @cached_property
    def _says_too_much(self) -> bool:
        if sum(map(len, self._in_notation.values())) > limits.MAX_ORDERS:
            return True
        return is_too_much(self._loose_phrases, self.table.game.setting_up)

    @cached_property
    def _loose_lines(self) -> list[tuple[int, str]]:
        return [(at, line) for at, line in enumerate(self.lines) if at not in self._in_notation]

    @cached_property
    def _loose_phrases(self) -> list[Phrase]:
        return find_phrases(self._loose_lines, self._plain_scene)

    def _script(self, lines: Sequence[OrderLine]) -> Script:
        if len(lines) > limits.MAX_ORDERS:
            raise LineRefused(Refusal("too long", "", ""))
        script = Script(more=any(line.role == "more" for line in lines), check=any(map(is_check, lines)))
        script.settings = [line for line in lines if line.role == "standing"]
        script.orders = sorted(filter(is_order, lines), key=rank)
        used = {typed for line in lines for typed in line.typed}
        script.lines = [line for line in self.lines if line in used]
        script.ignored = [line for line in self.lines if line not in used]
        return script

    # ---- Which lines are exact ----

    @cached_property
    def _in_notation(self) -> dict[int, list[OrderLine]]:
        return find_exact(self.lines, self._plain_scene)

    @cached_property
    def _exact(self) -> dict[int, list[OrderLine]]:
        """By the number of the line."""
        found = {at: lines for at, lines in self._in_notation.items() if not self._hides_more(self.lines[at])}
        return found | ({self._answer[0]: []} if self._answer else {})

    def _hides_more(self, typed: str) -> bool:
        """Whether a remark in brackets plainly adds to the order, as "(and discard the Smoke)" does."""
        if self.table.game.setting_up or not self._is_asked:
            return False
        phrases = find_phrases([(0, remark) for remark in remarks_in(typed)], self._plain_scene)
        if not any(word.fits or word.men for phrase in phrases for word in phrase.of_kind("card", "man", "weapon")):
            return False
        wanted = self._read_alone(typed)
        return bool(wanted) and not any(each.doubt for each in wanted)

    def _exact_items(self) -> Iterator[tuple[int, OrderLine]]:
        """The groups of a line-up, which may come on a line each, are one order."""
        items = [(number, line) for number, lines in self._exact.items() for line in lines]
        groups = [line for _, line in items if verb(line) == "group"]
        if groups:
            yield 0, order_line("; ".join(line.words for line in groups), [line.typed[0] for line in groups])
        yield from (item for item in items if item[1] not in groups)

    # ---- His own words ----

    @property
    def _is_asked(self) -> bool:
        asked = self.table.asked
        return bool(asked and (asked.side is self.side or (self.table.game.setting_up and asked.kind in MAIN)))

    @cached_property
    def _plain_scene(self) -> Scene:
        return Scene(self.table, self.seat, None, self.players, self.recent)

    @cached_property
    def _scene(self) -> Scene:
        """As he sees it. While terrain waits for his answer, the orders of the turn are those that would follow."""
        asked = self.table.asked
        if not self._is_asked or (asked and asked.side is self.side and asked.kind != "terrain"):
            return self._plain_scene
        copy = self.copy(self.table, self.seat)
        if asked and asked.kind == "terrain":
            while copy.asked and copy.asked.kind != "turn":
                copy.answer(next(copy.options()))
            return Scene(self.table, self.seat, copy, self.players, self.recent)
        return Scene(copy, self.seat, players=self.players)

    @cached_property
    def _loose(self) -> list[int]:
        """The numbers of the lines that are in his own words."""
        return [at for at in range(len(self.lines)) if at not in self._exact and not self._is_signature(at)]

    @cached_property
    def _wanted(self) -> list[Wanted]:
        numbers = self._loose
        if not numbers or not self.table.asked:
            return []
        # A clause may run on over lines, but not past an exact one. A line-up takes the whole mail.
        whole = self.table.game.phase == "deploy"
        runs = groupby(numbers, lambda at: whole or sum(number < at for number in self._exact))
        lines = [[(at, self.lines[at]) for at in run] for _, run in runs]
        parts = [part for run in lines for part in self._parts(run)]
        orders = [line.words for _, line in self._exact_items() if is_order(line)]
        wanted = triage(parts, self._scene, orders + ["yes"] * bool(self._answer))
        if self._is_asked:
            return wanted
        # Out of turn nothing can be lost, so only standing orders are asked about.
        plain = [each for each in wanted if each.texts and not each.if_legal]
        return [each for each in plain if not each.doubt or settings.is_setting(each.texts[0])]

    def _parts(self, run: list[tuple[int, str]]) -> list[MailPart]:
        """Where the check of the mail's size read just these lines in the same way, they are not read again."""
        attacked = self._attacked(run[0][0])
        if run == self._loose_lines and self._scene is self._plain_scene and not attacked:
            return parts_of(self._loose_phrases, self._scene, attacked)
        return find_parts(run, self._scene, attacked)

    def _is_signature(self, number: int) -> bool:
        """A name or an initial alone on a line, unless a list of men may run on to it."""
        line = self.lines[number].strip(" .-~")
        if not line.isalpha() or not number or self.table.game.phase == "deploy":
            return False
        above, words = (find_mentions(text, self._plain_scene) for text in (self.lines[number - 1], line))
        listed = any(word.text == ":" or word.kind == "man" for word in above[-1:])
        return not listed and any(word.kind in ("man", "group") and not word.role for word in words)

    def _attacked(self, before: int) -> str:
        """The group that his last exact line above this one fires at."""
        above = " ".join(line.exact for number, line in self._exact_items() if number < before)
        return "".join(_ATTACK.findall(above)[-1:]).upper()

    def _read_alone(self, text: str) -> list[Wanted]:
        return triage(find_parts([(0, text)], self._scene), self._scene, [])

    def _slots(self) -> list[Slot]:
        slots, given = self._settled(self._wanted)
        slots += [*self._contradictions(slots), *self._left_over(slots, given)]
        if _all_legal(slots, given) or any(slot.why == "retracted" for slot in slots) or not self._is_asked:
            return slots
        if not is_short(self._loose_phrases):
            return slots
        phrases = find_phrases([(at, self.lines[at]) for at in self._loose], self._scene)
        if wanted := [each for part in read_again(phrases, self._scene) for each in wanted_in(part)]:
            second, again = self._settled(wanted)
            found = {line.exact for line, _, _ in again}
            settled = [slot.choices[0] for slot in slots if any(choice.exact in found for choice in slot.choices)]
            rest = [each for each in given if each[0] not in settled]
            if _all_legal(second, again) and _loses_nothing(rest, again) and not any(self._left_over([], again, True)):
                return second
        return slots

    def _settled(self, wanted: Sequence[Wanted]) -> tuple[list[Slot], list[Given]]:
        """The exact lines and these orders in the order of play, each read in the position that it will meet."""
        items: list[Item] = [*self._exact_items(), *((each.lines[0], each) for each in wanted)]
        items.sort(key=lambda item: (_rank(item[1]), item[0]))
        position, slots = Position(self.table, self.seat, self.held, self.copy), list[Slot]()
        given: list[Given] = []
        played: list[Wanted] = []
        for _, item in items:
            position.last, count = None, len(slots)
            if isinstance(item, Wanted) and _says_again(item, played) and not position.readings(item):
                continue
            if isinstance(item, Wanted):
                found = position.settle(item, [self.lines[number] for number in item.lines])
                if found and found.why:
                    found.typed = quotation(self._scene, found.typed, item.words)
                repeats = found and item.if_legal and any(self._repeats(item, slot) for slot in slots)
                slots += [found] if found and not repeats and not (found.why and found in slots) else []
            elif position.follow(item) or item.role not in ("order", "answer") or not position.is_his:
                slots.append(Slot(" ".join(item.typed), [item]))
            else:
                slots += self._second_look(item, position)
            words = item.words if isinstance(item, Wanted) else []
            played += [item] if isinstance(item, Wanted) and position.last and not item.doubt else []
            given += [(line, position.last, words) for slot in slots[count:] for line in slot.choices[:1]]
        return slots, given

    def _left_over(self, slots: Sequence[Slot], given: Sequence[Given], lenient: bool = False) -> Iterator[Slot]:
        """A question for each clause that names something of which the orders, each with its words, say nothing."""
        asked = self.table.asked
        if not (asked and self._is_asked and asked.kind in ("turn", "terrain")):
            return
        doubted = {number for each in self._wanted if each.doubt and not each.if_legal for number in each.lines}
        lines = [self.lines[number] for number in self._loose if lenient or number not in doubted]
        if not lines or not any(is_order(line) for line, _, _ in given):
            return
        orders = [
            given_order(self._scene, each.words, cards_of(order) if order else (), words)
            for line, order, words in given
            for each in (line, *line.then, *line.otherwise)
        ]
        ordering = {typed for line, _, _ in given for typed in line.typed}
        left = (text for line in lines for text in unaccounted(self._scene, line, orders, line in ordering, lenient))
        for text in dict.fromkeys(left):
            if not any(slot.why and text in slot.typed for slot in slots):
                yield self._asking(text)

    def _asking(self, text: str) -> Slot:
        """What the clause would mean by itself is offered by number."""
        position = Position(self.table, self.seat, self.held, self.copy)
        wanted = self._read_alone(re.sub(r"(?i)^(?:so that|because|since|which|before|after) ", "", text))
        orders = position.readings(wanted[0]) if len(wanted) == 1 else []
        choices = [own_words(write(order, position.table), [text]) for order in orders[:SHOWN]]
        return Slot(
            text, choices, "talk" if choices else "unclear", False, [], [] if choices else nearest(text, position.table)
        )

    def _repeats(self, wanted: Wanted, slot: Slot) -> bool:
        return any(choice.exact in map(str.lower, wanted.texts) for choice in slot.choices)

    def _contradictions(self, slots: Sequence[Slot]) -> Iterator[Slot]:
        """Two answers to one question, as in "Sure" above "No, keep it", of which the second could not be played."""
        answers = [each for each in self._wanted if each.if_legal and not each.doubt and each.texts]
        if self.table.asked and self.table.asked.kind != "turn" and len({tuple(each.texts) for each in answers}) > 1:
            typed = " ".join(self.lines[number] for number in answers[-1].lines)
            if not any(slot.typed in typed for slot in slots):
                yield Slot(typed, [], "unclear", False)

    def _second_look(self, line: OrderLine, position: Position) -> list[Slot]:
        """An exact line that is not one legal order here. If the rules forbid what it says, it stays to be refused."""
        kept, asked = [Slot(" ".join(line.typed), [line])], position.table.asked
        assert asked and self.table.asked
        ahead = is_answer(line) and (
            asked.kind != self.table.asked.kind or asked.kind == "turn" or len(self._exact) > 1
        )
        if not legal([line.exact], position.table) and (ahead or not is_untimely(line, position.table)):
            return kept
        wanted = self._read_alone(line.words)
        if len(wanted) != 1 or wanted[0].doubt or not position.readings(wanted[0]):
            return kept
        if asked.choices and not all(text.endswith(line.exact.split()[-1]) for text in map(str.lower, wanted[0].texts)):
            return kept  # it answers some other question
        slot = position.settle(wanted[0], line.typed)
        return [slot] if slot else kept

    # ---- His answer to a query ----

    @cached_property
    def _answer(self) -> tuple[int, QueryAnswer] | None:
        found = ((number, self._answer_in(line)) for number, line in enumerate(self.lines if self.query else ()))
        answers = [(number, answer) for number, answer in found if answer]
        return max(answers, key=lambda each: (bool(each[1].picks), each[1].kind != "yes"), default=None)

    def _answer_in(self, line: str) -> QueryAnswer | None:
        """A yes may have a remark after it, if the remark neither orders, names nor holds back anything."""
        first, *remark = re.split(r"[,.!;] | - ", line, maxsplit=1)
        if (whole := read_answer(line)) or not remark or not (answer := read_answer(first)) or answer.kind != "yes":
            return whole
        words = find_mentions(remark[0], self._plain_scene)
        if answer.picks and [word.kind for word in words if word.thing] == ["group"] and words[0].marked("their"):
            words = [word for word in words if word.kind != "group" and not word.marked("not")]  # his reason
        hedged = any(
            word.marked("not", "but", "if", "unless", "or", "retract", "keep")
            or word.means("wait", "no")
            or word.text in ("?", "instead", "actually", "other")
            for word in words
        )
        aimed = "".join(_ATTACK.findall(" ".join(line.exact for line in self.query.lines()))) if self.query else ""
        strangers = (spot for word in words for spot in word.foes if answer.picks or spot.letter not in aimed.upper())
        named = any(word.verb or (word.thing and word.kind != "man") for word in words) or any(strangers)
        named |= any(number in self._plain_scene.men for word in words for number in word.men)
        return None if hedged or named else answer

    @cached_property
    def _position_mark(self) -> str:
        """The same for as long as he would see the same position. The others' set-up does not change it."""
        game, asked = self.table.game, self.table.asked
        own = [game.turn, game.phase, sorted(self.side.hand), len(self.side.groups), self.side.actions]
        question = asked and not (game.setting_up and asked.kind in MAIN) and [asked.side.seat, asked.kind, asked.facts]
        return sha256(repr([own, question]).encode()).hexdigest()[:16]

    @property
    def _builds_on_query(self) -> bool:
        if not self.query or self.query.position != self._position_mark:
            return False
        return any(builds_on_query(self.lines[number]) for number in self._loose)

    def _added_to(self, query: Query, new: list[Slot]) -> list[Slot]:
        """Playing only the new orders would end the turn without the earlier ones, so he is asked about them all."""
        meant = {line.exact for line in query.lines()}
        said_again = all(any(choice.exact in meant for choice in slot.choices) for slot in new)
        if new and said_again and any(opens_with_yes(self.lines[number]) for number in self._loose):  # "Yes, forward!"
            typed = tuple(self.lines[number] for number in self._loose if opens_with_yes(self.lines[number]))
            lines = [replace(line, typed=typed, loose=True) for line in query.lines() if not is_check(line)]
            return [Slot(new[0].typed, [line]) for line in lines]
        repeated = {choice.exact for slot in new for choice in slot.choices[:1]}
        answers = [opening_answer(self.lines[number]) for number in self._loose]
        picks = [pick for each in answers if each for pick in each.picks if 0 < pick <= len(query.numbered)]
        earlier = [line for line in query.lines(picks) if line.exact not in repeated and not is_check(line)]
        if not earlier or not any(map(gives_order, new)):
            return new
        agreed = any(opens_with_yes(self.lines[number]) for number in self._loose)
        return merged([Slot(" ".join(line.typed), [line]) for line in earlier], new, agreed)

    def _answered(self, query: Query, number: int, answer: QueryAnswer, others: list[Slot]) -> list[Slot]:
        """The turn that he was asked about, as his answer leaves it. New orders may come with it."""
        typed = self.lines[number]
        if answer.kind == "no":
            return others
        if query.position != self._position_mark:
            raise LineRefused(Refusal("too late", typed, ""))
        picked = [id(query.numbered[pick - 1][0]) for pick in answer.picks if 0 < pick <= len(query.numbered)]
        if len(set(picked)) != len(answer.picks):
            return query.slots
        lines = [replace(line, typed=(typed,), loose=True) for line in query.lines(answer.picks, answer.kind == "skip")]
        slots = [Slot(typed, [line]) for line in lines if not is_check(line)]
        meant = {line.exact for line in lines}
        new = [slot for slot in others if not (slot.choices and slot.choices[0].exact in meant)]
        return merged(slots, new, agreed=True)


def _says_again(wanted: Wanted, played: Sequence[Wanted]) -> bool:
    """As the second half of "Some Wire for his B: Wire on B" does."""
    single = len(wanted.texts) == 1 and all(word.count == 1 and not word.means("too") for word in wanted.words)
    return single and not wanted.doubt and any(each.texts == wanted.texts for each in played)


def _all_legal(slots: Sequence[Slot], given: Sequence[Given]) -> bool:
    """Whether nothing is in doubt, and no order in his own words is forbidden."""
    forbidden = any(line.loose and line.role == "order" and not order for line, order, _ in given)
    return not forbidden and not any(slot.why for slot in slots)


def _loses_nothing(first: Sequence[Given], second: Sequence[Given]) -> bool:
    """Whether each legal order of the first reading has its group, or one of its cards, in an order of the second.

    The second reading finds nothing but orders, so it cannot stand in for `check`, a condition or a standing order.
    """
    if any(line.role != "order" or is_check(line) for line, order, _ in first if not order):
        return False
    before, after = ([order for _, order, _ in given if order] for given in (first, second))
    cards = {card for order in after for card in cards_of(order)}
    groups = {order.group for order in after if isinstance(order, Action)}
    return all(
        order in after
        or isinstance(order, EndTurn)
        or cards & {*cards_of(order)}
        or (isinstance(order, Action) and order.group in groups)
        for order in before
    )


def _rank(item: OrderLine | Wanted) -> int:
    if isinstance(item, OrderLine):
        return rank(item)
    return rank(own_words(item.texts[0], ())) if item.texts else 1
