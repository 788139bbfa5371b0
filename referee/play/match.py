"""A game with the orders that it holds for each seat: what the desk stores, and hands each mail's lines to."""

from collections.abc import Callable, Collection, Sequence
from copy import deepcopy
from dataclasses import replace
from functools import partial
from random import Random
from typing import Annotated, Any, Self

from referee.orders.errors import Unreadable
from referee.orders.names import roll
from referee.play import dry_run
from referee.play.held import MAIN, HeldOrders, SeatOrders
from referee.play.lines import Script
from referee.play.odds import option
from referee.play.outcome import Briefing, Option, Outcome, Receipt, Refusal
from referee.play.parsing.mail import MailReader
from referee.play.parsing.script import LineRefused, is_answer, verb
from referee.play.query import Query
from referee.play.refusals import nearest, order_for
from referee.play.runner import OrderRunner, held_answer
from referee.play.standing_orders import settings
from referee.play.standing_orders.model import Standing, usual
from referee.play.upgrade import from_format_1
from referee.players.memory import Memory
from referee.players.player import Decision, Player
from referee.players.player_list import PLAYERS
from referee.rules.engine import Table
from referee.rules.model.cards import DECK
from referee.rules.model.events import Event, Facts
from referee.rules.model.outcomes import Result
from referee.rules.model.questions import Decline, Order
from referee.rules.model.state import Shuffler
from referee.rules.model.terms import Terms
from referee.rules.movement.terrain_cards import Respond
from referee.rules.sequence.undo import UNDO, before_turn
from referee.rules.variants.nagel import played_by_nagel
from referee.rules.view import view
from referee.stored import StoredModel, check_format, key, opening

FORMAT = 2
MOST_ERRORS = 12  # in one refusal
_GENERAL = ("3.6", "4.1", "4.6", "7.3")  # rules that may refuse every line of a mail for one reason


class _Saved(StoredModel):
    format: Annotated[int, key("format")]
    table: Annotated[dict[str, Any], key("table")]
    held: Annotated[HeldOrders, key("sitting")]
    memories: Annotated[list[Memory], key("memories")]


class Match:
    def __init__(self, table: Table, held: HeldOrders, memories: list[Memory]) -> None:
        self.table, self.held, self._memories = table, held, memories
        self.player: Player = PLAYERS["auto"]
        self.names: Sequence[str] = ()  # of the players, by which a mail may name their groups
        self.needs_automatic = False  # play has just stopped for the automatic player; see `_run`
        self._events: list[Event] = []

    @classmethod
    def start(
        cls,
        terms: Terms,
        shuffler: Shuffler,
        automatic: Collection[int] = (),
        luck: bytes | None = b"",
        version: int = 0,
    ) -> Self:
        """`version` is that of the rules in the invitation, if there was one."""
        seats = range(len(terms.armies))
        held = HeldOrders([SeatOrders(automatic=seat in automatic, standing=usual()) for seat in seats])
        match = cls(Table.start(terms, shuffler, version=version), held, [Memory(seat) for seat in seats])
        match._run(luck)
        return match

    @classmethod
    def vet(cls, terms: Terms, seat: int, lines: Sequence[str]) -> Outcome:
        """What would come of these lines as a seat's first, before there is a game."""
        return cls.start(terms, lambda number: list(DECK)).submit(seat, lines)

    def save(self) -> dict[str, Any]:
        self._gather()
        saved = _Saved(format=FORMAT, table=self.table.save(), held=self.held, memories=self._memories)
        return saved.model_dump(mode="json", exclude_defaults=True)

    @classmethod
    def resume(cls, saved: dict[str, Any], shuffler: Shuffler) -> Self:
        check_format(saved["format"], FORMAT, "The game")
        with opening("The game"):
            stored = _Saved.model_validate(from_format_1(saved) if saved["format"] == 1 else saved)
        return cls(Table.resume(stored.table, shuffler), stored.held, stored.memories)

    @property
    def waiting_for(self) -> int | None:
        return self.table.asked.side.seat if self.table.asked else None

    @property
    def turn(self) -> int:
        return self.table.game.turn_number

    @property
    def result(self) -> Result | None:
        return self.table.game.result

    def stop(self, winners: list[int], why: str) -> None:
        self.table.stop(winners, why)

    def retire(self, seat: int, luck: bytes | None = b"") -> None:
        """A seat leaves a game that others go on with. Until the action in hand is over, it is played for."""
        orders = self.held.seats[seat]
        orders.automatic = orders.retiring = True
        self.table.write_off(seat)
        self._run(luck)

    def undo(self, seat: int, log: Sequence[Event], luck: bytes | None = None) -> list[Event]:
        """Take back the seat's last turn, and return the undo's own events. Those of the new turn are left to be taken.

        Every event so far must have been taken, and be in `log`. Standing orders stay as they are now.
        """
        start = self.table.last_turn(seat)
        assert start
        self.table.undo(seat)
        events = self.table.take_events()
        own = [event for event in events if event.rule == UNDO]
        self._events += events[len(own) :]
        self._memories = [Memory(each.seat) for each in self._memories]
        for memory in self._memories:
            memory.watch([*before_turn(log, start.number), *self._events])
        self.held.seats = [SeatOrders(o.automatic, o.retiring, o.standing, mails=o.mails) for o in self.held.seats]
        self._run(luck)
        return own

    def bargain(self, order: Order, note: Facts, luck: bytes | None = b"") -> None:
        """Answer a question of design-your-own (43)."""
        self.table.answer(order, note)
        self._run(luck)

    def any_bargain(self, luck: bytes) -> Order:
        """The automatic player's answer to one: any of those listed, so that a sealed bid cannot be foreseen."""
        return Random(b"bargain" + luck).choice(list(self.table.options()))

    def take_events(self) -> list[Event]:
        self._gather()
        events, self._events = self._events, []
        return events

    def take_receipt(self, seat: int) -> Receipt:
        orders = self.held.seats[seat]
        receipt, orders.receipt = orders.receipt, Receipt()
        return receipt

    def seen_by(self, seat: int) -> list[int]:
        """The cards that a seat knows to be out of the draw pile, its own hand aside."""
        self._gather()
        return self._memories[seat].gone

    def briefing(self, seat: int) -> Briefing:
        orders, table = self.held.seats[seat], self.table
        options = _options(table) if self.waiting_for == seat else []
        if options and isinstance(options[0].order, Respond):
            options += _options(_after_accepting(table, seat))
        return Briefing(
            view(table.game, seat, table.asked), options, orders.standing, [line.words for line in orders.lines]
        )

    def submit(
        self, seat: int, lines: Sequence[str], mail: str = "", luck: bytes | None = b"", query: Query | None = None
    ) -> Outcome:
        """Read a mail's lines and play them, or play none and say why.

        `luck` seeds the automatic player. `query` is what the answer to his last mail asked, which this may answer.
        """
        reader = self._reader(seat, lines, query)
        try:
            if script := reader.as_exact():
                outcome = self.play(seat, script, mail, luck)
                if not outcome.refusal:
                    return outcome
            script, query = reader.read()
        except LineRefused as refused:
            return Outcome(refused.refusal)
        if not query and not (outcome := self.play(seat, script, mail, luck)).refusal:
            return outcome
        errors = self._errors(seat, script, query)
        unsure = Refusal("unsure", "", "")
        first, *further = errors or [unsure]
        return Outcome(first, ignored=script.ignored, script=script, further=further, query=query)

    def reads_as_orders(self, seat: int, lines: Sequence[str], query: Query | None = None) -> bool:
        """Whether these lines would be played, refused or asked about, and not all left aside."""
        reader = self._reader(seat, lines, query)
        try:
            exact = reader.as_exact()  # which copies no table
            script, asked = (exact, None) if exact and not exact.orders else reader.read()
        except LineRefused:
            return True
        return bool(script.orders or script.settings or (asked and any(slot.choices for slot in asked.doubts)))

    def _reader(self, seat: int, lines: Sequence[str], query: Query | None) -> MailReader:
        orders = self.held.seats[seat]
        return MailReader(self.table, seat, lines, orders.lines, query, players=self.names, recent=orders.recent)

    def _errors(self, seat: int, script: Script, query: Query | None) -> list[Refusal]:
        """Every line that is refused. Each is taken out in turn, so that those after it are checked without it."""
        errors: list[Refusal] = []
        doubted = {choice for slot in query.doubts for choice in slot.choices} if query else set()
        while script.orders or script.settings:
            try:
                after = self._with_mail(seat, script)
                if script.orders:
                    self._check(seat, after, replace(script, check=False), Outcome())
                break
            except LineRefused as refused:
                refusal = refused.refusal
            lines = script.orders + script.settings
            line = next((each for each in reversed(lines) if each.quotes(refusal.line)), None)
            if line and line.loose:
                refusal = replace(refusal, line=" ".join(line.typed), read_as=refusal.line)
            if line not in doubted and not any(each.why == refusal.why for each in errors if each.rule in _GENERAL):
                errors.append(refusal)
            if not line or len(errors) == MOST_ERRORS:
                break
            at = max(at for at, each in enumerate(lines) if each is line)
            rest = lines[:at] + lines[at + 1 :]
            orders = [each for each in rest if each.role != "standing"]
            script = replace(script, orders=orders, settings=[each for each in rest if each.role == "standing"])
        if query:  # the answer that the rest waits for may be the very line that is asked about
            errors = [each for each in errors if not (each.why.startswith("first ") and query.unanswered)]
        return errors

    def play(self, seat: int, script: Script, mail: str = "", luck: bytes | None = b"") -> Outcome:
        """Play a mail that has been read, or refuse all of it."""
        outcome = Outcome(checked=script.check, ignored=script.ignored, script=script)
        before = self.held.seats[seat]
        try:
            after = self._with_mail(seat, script)
            if script.orders:
                self._check(seat, after, script, outcome)
        except LineRefused as refused:
            outcome.refusal = refused.refusal
            return outcome
        if script.check or not (script.orders or script.settings):
            return outcome
        outcome.ordered = bool(script.orders)
        if script.settings:
            outcome.settings = after.standing.lines()
        after.mails = [*before.mails, after.record(mail, script)]
        after.receipt.readings += script.readings
        self.held.seats[seat] = after
        if script.orders:
            if self.table.asked and self.table.asked.kind in MAIN:
                kept = {line.words for line in after.lines}
                replaced = replace(before, lines=[line for line in before.lines if line.words not in kept])
                replaced.lapse(len(replaced.lines), "your later mail took its place")
            self._run(luck)
        return outcome

    def _with_mail(self, seat: int, script: Script) -> SeatOrders:
        """The seat's orders as this mail would leave them."""
        before = self.held.seats[seat]
        after = replace(before, standing=self._standing(seat, script))
        if not script.orders:
            return after
        asked, game = self.table.asked, self.table.game
        if asked and asked.kind not in MAIN and asked.side.seat == seat:
            return self._answering(replace(after, consulted=True, more=before.more or script.more), script)
        placing = game.phase == "place"
        return replace(after, lines=list(script.orders), more=script.more, acted=False, placing=placing, branches=[])

    def _answering(self, orders: SeatOrders, script: Script) -> SeatOrders:
        """His answer goes ahead of the lines that the question interrupted. A bare `auto` gives only the answer."""
        if script.only_auto and not self.table.game.setting_up:
            return replace(orders, auto=self.held.this_action(self.table.game))
        answers = [line for line in script.orders if is_answer(line) or script.only_auto]
        return replace(orders, lines=answers + orders.lines + [line for line in script.orders if line not in answers])

    def _standing(self, seat: int, script: Script) -> Standing:
        standing = self.held.seats[seat].standing
        standing = deepcopy(standing) if script.settings else standing
        for line in script.settings:
            try:
                settings.change(standing, line.exact, roll(self.table.game.sides[seat]))
            except Unreadable as error:
                raise LineRefused(Refusal("unreadable", line.words, error.why, "", error.meant)) from None
        return standing

    def _check(self, seat: int, orders: SeatOrders, script: Script, outcome: Outcome) -> None:
        table, asked, first = self.table, self.table.asked, script.orders[0].words
        if asked is None:
            raise LineRefused(Refusal("illegal", first, "the game is over", "4.6"))
        if table.game.setting_up and asked.kind in MAIN:
            dry_run.check_set_up(table, seat, script.orders)
            return
        if asked.side.seat != seat:
            raise LineRefused(Refusal("illegal", first, "it is not your move", "4.1"))
        if script.only_auto:
            return
        if asked.kind not in MAIN:
            self._check_answer(seat, orders, script)
        if seat == table.game.active and not table.game.setting_up:
            self._gather()
            gone = self._memories[seat].gone if script.check else None
            outcome.odds = dry_run.rehearse(table, self.held, seat, orders, gone)

    def _check_answer(self, seat: int, orders: SeatOrders, script: Script) -> None:
        table, asked = self.table, self.table.asked
        assert asked
        for line in script.orders:
            if not is_answer(line) and (seat != table.game.active or table.game.setting_up):
                why = "it is not your turn: only answer"
                raise LineRefused(Refusal("illegal", line.words, why, "4.1", nearest(line.words, table)))
        dry_run.check_names(table, script.orders)
        keeps_hero = asked.kind == "hero" and any(verb(line) == "hero" for line in script.orders)
        if not keeps_hero and not held_answer(orders, table):
            line = script.orders[0]
            if verb(line) in ("choose", {"conceal": "conceal", "hero": "hero"}.get(asked.kind, "call")):
                order_for(line.exact, table, line.words)
            why = "first answer the question"
            raise LineRefused(Refusal("illegal", line.words, why, asked.rule, nearest("", table)))

    def think(self, luck: bytes, pause: Callable[[], None] = lambda: None) -> list[Order]:
        """Play on until a person must answer, and return the automatic player's orders, for `play_automatic`.

        `pause` is called before each decision.
        """
        chance, chosen = Random(luck), list[Order]()

        def choose() -> Order:
            pause()
            chosen.append(self._choose(chance))
            return chosen[-1]

        self._run_with(choose)
        return chosen

    def play_automatic(self, orders: Sequence[Order]) -> None:
        """Play on with the orders that `think` gave for a copy of this match."""
        self._run_with(partial(next, iter(orders)))

    def _run(self, luck: bytes | None) -> None:
        """Play on until a person must answer. With no `luck`, stop too where the automatic player must decide."""
        if luck is None:
            self._run_with(lambda: None)
        else:
            self.think(luck)

    def _run_with(self, choose: Callable[[], Order | None]) -> None:
        def automatic() -> Order | None:
            assert self.table.asked
            order = Decline() if played_by_nagel(self.table.game.terms, self.table.asked.side.seat) else choose()
            self.needs_automatic = order is None
            return order

        OrderRunner(self.table, self.held, automatic).run()

    def _choose(self, chance: Random) -> Order:
        assert self.table.asked
        if self.table.asked.kind == "design":
            return self.any_bargain(chance.randbytes(16))
        self._gather()
        return self.player(Decision(self.table, self._memories[self.table.asked.side.seat].gone), chance)

    def _gather(self) -> None:
        events = self.table.take_events()
        for memory in self._memories:
            memory.watch(events)
        self._events += events


def _options(table: Table) -> list[Option]:
    return [option(order, table) for order in table.options()]


def _after_accepting(table: Table, seat: int) -> Table:
    """His turn as it would open, so that one mail can answer the terrain and play on."""
    copy = dry_run.blind_copy(table, seat)
    while copy.asked and copy.asked.kind != "turn":
        copy.answer(next(copy.options()))
    return copy
