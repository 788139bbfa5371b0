"""Plays a case that is set in a game."""

import re
from collections.abc import Sequence
from copy import deepcopy

from referee.judge import position, position_turn
from referee.judge.case_file import BadCase, Case
from referee.judge.denials import Vocabulary, check_question
from referee.judge.expectations import ExpectationFailed, expect
from referee.judge.position_settings import arrange, reading_note, side_of, toml_value, with_rule
from referee.judge.stack_deck import find
from referee.judge.verdict import REFUSAL, CaseRunner, NotSure
from referee.orders.buying import read_design
from referee.orders.errors import Ambiguous, Unreadable
from referee.orders.names import roll
from referee.orders.reading import read
from referee.orders.terms import read_terms
from referee.orders.words import fold
from referee.play.dry_run import blinded
from referee.play.lines import OrderLine, Script
from referee.play.parsing import conditionals
from referee.play.parsing.mail import MailReader
from referee.play.parsing.script import LineRefused, is_answer, is_idle
from referee.play.query import Query
from referee.play.standing_orders import answer, settings
from referee.play.standing_orders.model import Standing
from referee.reader.choice import legal
from referee.reader.scene import Scene
from referee.rules.cardplay import deck
from referee.rules.cardplay.card_count import all_there
from referee.rules.cardplay.events import DealEvent, DrawEvent
from referee.rules.engine import Table
from referee.rules.men.leaders import enlist
from referee.rules.model.events import Event
from referee.rules.model.forces import ALL_NATIONS, EARLY_LEADERS
from referee.rules.model.questions import Decline, Illegal, Order, Question
from referee.rules.model.state import Game, Group, Side
from referee.rules.model.terms import Force, Scenario, Terms, find_scenario
from referee.rules.shipped import CARDS, ROSTER

MAIN = ("design", "deploy", "place", "terrain", "turn")  # never answered by default
SQUAD = 20  # cards, unless the case says otherwise: enough that a few losses break nobody


def _scenario(name: str) -> Scenario:
    if name != "none":
        return find_scenario(name)
    forces = dict.fromkeys(ALL_NATIONS, Force(men=(1, 2)))  # `_with_everyone` adds the rest
    return Scenario(id="none", name="An open table", decks=3, first="attacker", at_time="points", forces=forces)


def _with_everyone(terms: Terms, named: str) -> Terms:
    """Any man of a nation may stand in a position; but the early Marine leaders change a force by being in it."""
    armies = []
    for army in terms.armies:
        men = {
            n: man
            for n, man in (ROSTER[army.nation] | army.men).items()
            if n not in EARLY_LEADERS or man.machine or fold(man.name) in named
        }
        later = {n for draft in army.force.later for n in draft.men}
        force = Force(men=tuple(n for n in men if n not in later), later=army.force.later)
        armies.append(army.model_copy(update={"men": men, "force": force}))
    return terms.model_copy(update={"armies": tuple(armies)})


def _is_about(asked: Question, text: str) -> bool:
    """Whether a refused order was meant for this question, and not for a later one."""
    words = fold(text).split()
    choices = [fold(choice).split() for choice in asked.choices]
    same_verb = {choice[0] for choice in choices} == {words[0]}
    return words[0] == asked.kind or same_verb or any(choice[1:] == words[1:] != [] for choice in choices)


def _copy_for_reading(table: Table, seat: int) -> Table:
    """A case stacks its cards as it goes, so its table cannot be saved, and is copied only where a step begins."""
    if not table.asked or table.asked.kind not in ("turn", "terrain"):
        return table
    game = table.game
    shared = (game.terms, game.specials, game.shuffler, *(side.doctrine for side in game.sides))
    copy = Table(deepcopy(game, {id(each): each for each in shared}), game.shuffler, recorded=False)
    copy.go_on()
    return blinded(copy, seat)


class CaseRun(CaseRunner):
    def __init__(self, case: Case) -> None:
        super().__init__(case)
        self.events: list[Event] = []  # since the last order of a turn
        self.stacked: list[int] = []  # the top card first
        self.standing: dict[int, Standing] = {}  # of the seats that have given standing orders
        self.table: Table
        self.game: Game

    def run(self) -> None:
        self.lay_out()
        while self.steps:
            self._step(self._next())
        self._unexpected_refusal()
        self._answer_side_questions()
        if self.stacked:
            raise ExpectationFailed(f"{len(self.stacked)} of the stacked cards were never drawn")
        if self.table.asked and not all_there(self.game):
            raise ExpectationFailed("the 162 cards are not all accounted for")

    def _shuffle(self, number: int) -> list[int]:
        drawn = {draw.card for draw in DrawEvent.all_in(self.game.events)}
        top = [card for card in self.stacked if card not in drawn]
        return [*top, *(card for card in CARDS if card not in top)]

    def lay_out(self) -> None:
        first = self._next()
        afresh = first.endswith("from the start")
        terms = (
            read_terms(first.removesuffix("from the start").removesuffix(", "), _scenario)
            if first.startswith("scenario ")
            else read_terms(f"scenario none {first}", _scenario)
        )
        terms = self._with_rules(terms)
        named = fold(" ".join(line for _, line in self.steps))
        self.table = Table.prepare(terms if afresh else _with_everyone(terms, named), self._shuffle, recorded=False)
        self.game = self.table.game
        if not afresh:
            self._position()
            self.table.next_version = self.game.version  # a case may name an older one
            self.game.terms = terms  # a scenario that sets up again does so with its own men
        while self.steps and self.steps[0][1].startswith("draws:"):
            self._step(self._next())
        self.table.go_on()
        self._collect_events()

    def _with_rules(self, terms: Terms) -> Terms:
        """Take out the lines that add a rule object."""
        for step in list(self.steps):
            if match := re.fullmatch(r"(?:([\w-]+) )?with (\{.*)", step[1]):
                self.verdict.line = step[0]
                self.steps.remove(step)
                terms = with_rule(terms, match[1], match[2])
        return terms

    def _position(self) -> None:
        game, lines = self.game, []
        game.deck.pile, game.deck.discard, game.deck.shuffles = list(CARDS)[::-1], [], 1
        while self.steps and not re.match(r"\w+>|expect|draws:", self.steps[0][1]):
            lines.append(self.steps.pop(0))
        groups: list[tuple[int, Group, str, str]] = []
        for self.verdict.line, line in lines:
            if match := re.fullmatch(r"([\w-]+) ([A-EP-SZ]): ([^|]*)\|?(.*)", line):
                group = position.place_group(game, side_of(self.game, match[1]), match[2], match[3])
                groups.append((self.verdict.line, group, match[3], match[4]))
        for side in game.sides:
            enlist(side, [man for _, man in side.men()])
            side.strength = SQUAD
            side.command = side.command or [0]  # with no leader shown, he is taken to be elsewhere
        so_far: list[tuple[Group, str]] = []
        for self.verdict.line, group, men, traits in sorted(
            groups, key=lambda each: "banzai" in each[3] or "charge" in each[3]
        ):
            position.apply_men_traits(game, group, men)
            for trait in position.split_commas(fold(traits)):
                if position_turn.GROUP_TRAIT.fullmatch(trait):
                    so_far.append((group, trait))
                else:
                    position.apply_group_trait(game, group, trait)
            position.complete_group(game, group)
        game.phase, game.active = "open", 0
        for self.verdict.line, line in lines:
            if match := re.fullmatch(r"note (.+?) = (.+)", line):
                with reading_note(match[1]):
                    game.notes.put(match[1], toml_value(match[2]))
            elif not re.match(r"[\w-]+ [A-EP-SZ]:", line) and line != position_turn.BREEZE:
                arrange(game, fold(line))
        for side in game.sides:
            if not side.groups and not side.out:
                raise BadCase(f"the {side.nation} side has no group")
            side.muster.men = []  # those not shown are free to come as random reinforcements
        breeze = any(line == position_turn.BREEZE for _, line in lines)
        if so_far or breeze:
            position_turn.set_turn_so_far(game, so_far, breeze)

    def _step(self, line: str) -> None:
        if match := REFUSAL.fullmatch(line):
            if match[1]:
                self._expect_no_refusal(match[2], Vocabulary.of_game(self.game.terms))
            else:
                self._expect_refusal(match[2])
            return
        self._unexpected_refusal()
        if match := re.fullmatch(r"([\w-]+)> (.+)", line):
            self._seat_line(side_of(self.game, match[1]), match[2])
        elif match := re.fullmatch(r"expect ([\w-]+) (not )?asked: (.+)", line):
            if self._reach(side_of(self.game, match[1]), match[3]) == bool(match[2]):
                raise ExpectationFailed("that question was asked" if match[2] else "that question was not asked")
            if match[2]:
                check_question(match[3])
        elif line.startswith("expect "):
            self._answer_side_questions()
            expect(self.game, self.events, line.removeprefix("expect "))
        elif line.startswith("draws:"):
            for description in position.split_commas(line.removeprefix("draws:")):
                self._stack(description)
        else:
            raise BadCase('after the position come only "draws:", orders and "expect"')

    def _stack(self, description: str) -> None:
        """Bring a card to the top, below those already stacked. The pile keeps its size."""
        pile, discard = self.game.deck.pile, self.game.deck.discard
        free = [card for card in (*pile, *discard) if card not in self.stacked]
        card = find(description, free, lambda each: deck.removal(self.game, each))
        self.stacked.append(card)
        if len(self.stacked) <= len(pile):  # any more wait for the next shuffle
            holder = pile if card in pile else discard
            at = holder.index(card)
            holder[at], pile[-len(self.stacked)] = pile[-len(self.stacked)], card

    def _seat_line(self, side: Side, text: str) -> None:
        if self.game.phase == "design":
            self._order(side, text)
            return
        while True:  # it is read at the first question that it answers, or else as an order of his turn
            asked = self.table.asked
            script, query = self._read_mail(side, text)
            lines = [*script.orders, *(choice for slot in (query.doubts if query else ()) for choice in slot.choices)]
            if (
                not asked
                or asked.kind in MAIN
                or (asked.side is side and (_is_about(asked, text) or self._answers(lines)))
            ):
                break
            self._answer_as_usual()
        if query:
            self.refusal = NotSure(query.doubts[0])
        elif not (script.orders or script.settings or script.more or is_idle(text)):
            raise ExpectationFailed("the line was passed over, as no order")
        elif not script.check:
            for setting in script.settings:
                settings.change(self.standing.setdefault(side.seat, Standing()), setting.exact, roll(side))
            self._play_lines(side, script.orders)

    def _read_mail(self, side: Side, text: str) -> tuple[Script, Query | None]:
        """As `Match.submit` reads it: an exact line is read again only if it is not legal as it stands."""
        reader = MailReader(self.table, side.seat, [text], copy=_copy_for_reading)
        try:
            script = reader.as_exact()
            if script and all(len(legal([line.exact], self.table)) == 1 for line in script.orders):
                return script, None
            return reader.read()
        except LineRefused:
            raise BadCase("it is too long") from None

    def _answers(self, lines: list[OrderLine]) -> bool:
        return any(is_answer(line) and legal([line.exact], self.table) for line in lines)

    def _play_lines(self, side: Side, lines: Sequence[OrderLine]) -> None:
        for line in lines:
            self._unexpected_refusal()
            if line.role == "if":
                self._answer_side_questions()
                true = self.table.asked and conditionals.holds(line.exact, Scene(self.table, side.seat).names)
                self._play_lines(side, line.then if true else line.otherwise)
            elif line.role == "auto":
                raise BadCase("a case has no automatic player")
            elif line.role != "more":
                self._order(side, line.exact)

    def _order(self, side: Side, text: str) -> None:
        """Questions that come before the one that this order answers get their usual answers."""
        while True:
            asked = self.table.asked
            try:
                if asked and asked.side is not side:
                    raise Illegal("4.1", f"it is the {asked.side.nation} side's move")
                order = self._read(text)
                break
            except (Illegal, Unreadable, Ambiguous) as refusal:
                answers = asked and asked.side is side and _is_about(asked, text)
                if not asked or asked.kind in MAIN or answers:
                    self.refusal = refusal
                    return
                self._answer_as_usual()
        if asked and asked.kind in MAIN:
            self.events = []
        self.table.answer(order)
        self._collect_events()

    def _read(self, text: str) -> Order:
        asked = self.table.asked
        if not asked or asked.kind != "design":
            return read(text, self.table)
        self.table.check(order := read_design([text], asked))
        return order

    def _answer_as_usual(self) -> None:
        table = self.table
        if table.asked and table.asked.side.seat in self.standing:
            table.answer(answer.answer(self.standing[table.asked.side.seat], table))
        else:
            table.answer(Decline() if table.allows(Decline()) else next(table.options()))
        self._collect_events()

    def _reach(self, side: Side, kind: str) -> bool:
        while (asked := self.table.asked) and not (asked.side is side and asked.kind == kind):
            if asked.kind in MAIN:
                return False
            self._answer_as_usual()
        return asked is not None

    def _answer_side_questions(self) -> None:
        while self.table.asked and self.table.asked.kind not in MAIN:
            self._answer_as_usual()

    def _collect_events(self) -> None:
        for event in self.table.take_events():
            self.events.append(event)
            self.verdict.rules |= event.rules()
            if draw := DrawEvent.from_log(event):
                if draw.card not in self.stacked[:1]:
                    raise ExpectationFailed("a card was drawn that the case did not stack")
                del self.stacked[0]
            elif deal := DealEvent.from_log(event):
                del self.stacked[: deal.count]
