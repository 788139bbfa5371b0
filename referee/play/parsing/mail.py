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

from referee.orders import Ambiguous, Unreadable, read
from referee.orders.names import roll
from referee.play.held import MAIN
from referee.play.lines import OrderLine, Script
from referee.play.outcome import Refusal
from referee.play.parsing import conditionals
from referee.play.parsing.position import Copier, Position, copy_for, is_untimely, own_words
from referee.play.parsing.script import MOST, LineRefused, exact_lines, is_answer, is_check, order_line, rank, verb
from referee.play.query import Query, QueryAnswer, Slot, read_answer
from referee.play.standing_orders import settings
from referee.play.standing_orders.model import Standing
from referee.reader.choice import legal
from referee.reader.phrases import find_phrases
from referee.reader.scene import Scene
from referee.reader.segments import TooMuch, find_parts
from referee.reader.triage import Wanted, triage
from referee.rules.engine import Table
from referee.rules.model.questions import Illegal

MOST_LINES, MOST_CHARACTERS = 200, 20_000  # in a mail, without what it quotes
Item = tuple[int, OrderLine | Wanted]  # with the number of its line in the mail


class MailReader:
    def __init__(
        self,
        table: Table,
        seat: int,
        lines: Sequence[str],
        held: Sequence[OrderLine] = (),
        query: Query | None = None,
        copy: Copier = copy_for,
    ) -> None:
        """`held` are his lines that still wait to be played, and `query` what he was last asked."""
        self.table, self.seat, self.held, self.query = table, seat, held, query
        self.lines = [line for line in lines if line.strip()]
        self.copy, self.side = copy, table.game.sides[seat]

    def as_exact(self) -> Script | None:
        """The mail, if all its orders are in the exact notation. It needs no copy of the table. Raises LineRefused."""
        self._check_size()
        if self._answer or self._wanted:
            return None
        return self._script([line for _, line in self._exact_items()])

    def read(self) -> tuple[Script, Query | None]:
        """The mail as it is understood, and what must be asked before that is played. Raises LineRefused."""
        self._check_size()
        slots = self._slots()
        if self._answer and self.query:
            slots = self._answered(self.query, *self._answer, slots)
        query = Query(self._position_mark, slots)
        script = self._script(query.lines())
        doubted = [line for line in script.ignored if any(line in slot.typed for slot in query.doubts)]
        script.ignored = [line for line in script.ignored if line not in doubted]
        return script, query if query.doubts else None

    def _check_size(self) -> None:
        if len(self.lines) > MOST_LINES or sum(map(len, self.lines)) > MOST_CHARACTERS:
            raise LineRefused(Refusal("too long", "", ""))

    def _script(self, lines: Sequence[OrderLine]) -> Script:
        if len(lines) > MOST:
            raise LineRefused(Refusal("too long", "", ""))
        script = Script(more=any(line.role == "more" for line in lines), check=any(map(is_check, lines)))
        script.settings = [line for line in lines if line.role == "standing"]
        script.orders = sorted(
            (line for line in lines if line.role not in ("standing", "more") and not is_check(line)), key=rank
        )
        used = {typed for line in lines for typed in line.typed}
        script.lines = [line for line in self.lines if line in used]
        script.ignored = [line for line in self.lines if line not in used]
        return script

    # ---- Which lines are exact ----

    @cached_property
    def _exact(self) -> dict[int, list[OrderLine]]:
        found: dict[int, list[OrderLine]] = {}
        for number, typed in enumerate(self.lines):
            lines = exact_lines(typed, self.table.game.phase)
            acted = any(line.role == "order" for each in found.values() for line in each) or len(found) < number
            if self._answer and number == self._answer[0]:
                found[number] = []
            elif (
                lines is not None
                and all(self._stands(line, acted or line is not lines[0]) for line in lines)
                and not self._hides_more(typed)
            ):
                found[number] = lines
        groups = [number for number, lines in found.items() if lines and verb(lines[0]) == "group"]
        rest = [(number, line) for number, line in enumerate(self.lines) if number not in found]
        if groups and any(
            word.thing or word.means("rest", "crew")
            for phrase in find_phrases(rest, self._plain_scene)
            for word in phrase.words
        ):
            return {number: lines for number, lines in found.items() if number not in groups}
        return found

    def _stands(self, line: OrderLine, after_order: bool) -> bool:
        """Whether its words are all known. Forms that take names take any words at all, as in "lead the way"."""
        asked = self.table.asked
        if verb(line) == "group" and self.table.game.phase != "deploy":
            return False
        if verb(line) == "call" and not (asked and asked.choices and asked.side is self.side):
            return after_order and self._is_answer_ahead(line)
        try:
            if line.role == "standing":
                settings.change(Standing(), line.exact, roll(self.side))
            elif line.role == "if":
                conditionals.holds(line.exact, self._plain_scene.names)
                return all(self._stands(each, True) for each in line.then + line.otherwise)
            elif verb(line) == "group":
                for men in re.split(r"group \w(?::| =)", line.exact)[1:]:
                    self._plain_scene.names.men(
                        re.sub(r" with (?:the )?(?:demo\w*(?: charge)?|dc|radio|panzerfaust|pf|atmm)|;", " ", men)
                    )
            elif asked and asked.side is self.side and verb(line) not in ("", "pass"):
                read(line.exact, self.table)
        except Unreadable:
            return False
        except (Illegal, Ambiguous):
            pass
        return True

    def _is_answer_ahead(self, line: OrderLine) -> bool:
        first, _, rest = line.exact.partition(" ")
        if first not in ("lead", "guard", "bring", "leave", "wound", "sentry", "pick") or rest in ("it", "terrain"):
            return True
        try:
            return not rest.startswith("up") if first == "pick" else len(self._plain_scene.names.men(rest)) == 1
        except (Unreadable, Illegal):
            return False

    def _hides_more(self, typed: str) -> bool:
        """Whether a remark in brackets, which the notation passes over, plainly adds to the order."""
        remarks = re.findall(r"\(([^()]*)\)", typed)
        if not remarks or not self._is_asked:
            return False
        phrases = find_phrases([(0, remark) for remark in remarks], self._plain_scene)
        if not any(
            (word.fits and word.kind == "card") or word.men or word.means("crew")
            for phrase in phrases
            for word in phrase.words
        ):
            return False
        if self.table.game.phase == "deploy":
            return any(phrase.has("crew") or any(word.weapons for word in phrase.words) for phrase in phrases)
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
        return Scene(self.table, self.seat)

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
            return Scene(self.table, self.seat, copy)
        return Scene(copy, self.seat)

    @cached_property
    def _wanted(self) -> list[Wanted]:
        loose = [(number, line) for number, line in enumerate(self.lines) if number not in self._exact]
        loose = [(number, line) for number, line in loose if not self._is_signature(number)]
        if not loose or not self.table.asked:
            return []
        orders = [
            line.words
            for _, line in self._exact_items()
            if line.role not in ("standing", "more") and not is_check(line)
        ]
        runs = (
            [loose]
            if self.table.game.phase == "deploy"
            else [[each for _, each in run] for _, run in groupby(enumerate(loose), lambda pair: pair[1][0] - pair[0])]
        )
        try:
            parts = [part for run in runs for part in find_parts(run, self._scene, self._attacked(run[0][0]))]
        except TooMuch:
            raise LineRefused(Refusal("too long", "", "")) from None
        wanted = triage(parts, self._scene, orders + ["yes"] * bool(self._answer))
        if self._is_asked:
            return wanted
        return [
            each
            for each in wanted
            if each.texts and not each.if_legal and (not each.doubt or settings.is_setting(each.texts[0]))
        ]

    def _is_signature(self, number: int) -> bool:
        """A name or an initial alone on a line, unless a list of men may run on to it."""
        line = self.lines[number].strip(" .-~")
        if not re.fullmatch(r"[^\W\d]+", line) or not number or self.table.game.phase == "deploy":
            return False
        found = [
            [word for phrase in find_phrases([(0, text)], self._plain_scene) for word in phrase.words]
            for text in (self.lines[number - 1], line)
        ]
        listed = self.lines[number - 1].endswith(":") or any(word.kind == "man" for word in found[0][-1:])
        return not listed and any(word.kind in ("man", "group") and not word.role for word in found[1])

    def _attacked(self, before: int) -> str:
        """The group that his last exact line above this one fires at."""
        lines = [line for number, line in self._exact_items() if number < before]
        found = [
            at
            for line in lines
            for at in re.findall(r": (?:fire.* (?:at|on)|shell|radio at) (?:their |his )?(?:group )?(\w)\b", line.exact)
        ]
        return found[-1].upper() if found else ""

    def _read_alone(self, text: str) -> list[Wanted]:
        return triage(find_parts([(0, text)], self._scene), self._scene, [])

    def _slots(self) -> list[Slot]:
        items: list[Item] = [*self._exact_items(), *((each.lines[0], each) for each in self._wanted)]
        items.sort(key=lambda item: (_rank(item[1]), item[0]))
        position, slots = Position(self.table, self.seat, self.held, self.copy), list[Slot]()
        for _, item in items:
            if isinstance(item, Wanted):
                found = position.settle(item, [self.lines[number] for number in item.lines])
                repeats = found and item.if_legal and any(self._repeats(item, slot) for slot in slots)
                slots += [found] if found and not repeats and not (found.why and found in slots) else []
            elif position.follow(item) or item.role not in ("order", "answer") or not position.is_his:
                slots.append(Slot(" ".join(item.typed), [item]))
            else:
                slots += self._second_look(item, position)
        return slots + list(self._contradictions(slots))

    def _repeats(self, wanted: Wanted, slot: Slot) -> bool:
        return any(choice.exact in map(str.lower, wanted.texts) for choice in slot.choices)

    def _contradictions(self, slots: Sequence[Slot]) -> Iterator[Slot]:
        """Two answers to one question, as in "Sure" above "No, keep it", of which the second could not be played."""
        answers = [each for each in self._wanted if each.if_legal and not each.doubt and each.texts]
        if self.table.asked and self.table.asked.kind != "turn" and len({tuple(each.texts) for each in answers}) > 1:
            typed = " ".join(self.lines[number] for number in answers[-1].lines)
            if not any(slot.typed == typed for slot in slots):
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
        found = ((number, read_answer(line)) for number, line in enumerate(self.lines if self.query else ()))
        answers = [(number, answer) for number, answer in found if answer]
        return max(answers, key=lambda each: (bool(each[1].picks), each[1].kind != "yes"), default=None)

    @cached_property
    def _position_mark(self) -> str:
        """The same for as long as he would see the same position. The others' set-up does not change it."""
        game, asked = self.table.game, self.table.asked
        own = [game.turn, game.phase, sorted(self.side.hand), len(self.side.groups), self.side.actions]
        question = asked and not (game.setting_up and asked.kind in MAIN) and [asked.side.seat, asked.kind, asked.facts]
        return sha256(repr([own, question]).encode()).hexdigest()[:16]

    def _answered(self, query: Query, number: int, answer: QueryAnswer, others: list[Slot]) -> list[Slot]:
        """The turn that he was asked about, as his answer leaves it. With new orders besides, he is asked again."""
        typed = self.lines[number]
        ordered = [
            slot
            for slot in others
            if slot.why or any(line.role in ("order", "answer", "if") and not is_check(line) for line in slot.choices)
        ]
        if answer.kind == "no":
            return others
        if query.position != self._position_mark:
            raise LineRefused(Refusal("too late", typed, ""))
        picked = [id(query.numbered[pick - 1][0]) for pick in answer.picks if 0 < pick <= len(query.numbered)]
        if len(set(picked)) != len(answer.picks):
            return query.slots
        lines = [replace(line, typed=(typed,), loose=True) for line in query.lines(answer.picks, answer.kind == "skip")]
        slots = [Slot(typed, [line]) for line in lines if not is_check(line)]
        again = [
            slot for slot in ordered if slot.choices and any(slot.choices[0].exact == line.exact for line in lines)
        ]
        added = [
            replace(slot, why=slot.why or "added") if slot in ordered else slot for slot in others if slot not in again
        ]
        return sorted(slots + added, key=lambda slot: rank(slot.choices[0]) if slot.choices else 1)


def _rank(item: OrderLine | Wanted) -> int:
    if isinstance(item, OrderLine):
        return rank(item)
    return rank(own_words(item.texts[0], ())) if item.texts else 1
