"""A table with its players' chairs: what the desk stores, and hands each mail's lines to."""

from collections.abc import Callable, Collection, Sequence
from copy import deepcopy
from dataclasses import replace
from functools import partial
from random import Random
from typing import Annotated, Any, Self

from referee.orders import Unreadable
from referee.orders.names import roll
from referee.play import dry_run
from referee.play.odds import option
from referee.play.outcome import Briefing, Option, Outcome, Receipt, Refusal
from referee.play.parsing.script import AUTO, LineRefused, Script, is_answer, parse, verb
from referee.play.refusals import nearest, order_for
from referee.play.seat_runner import MAIN, OrderRunner, SeatOrders, Seats, given
from referee.play.standing_orders import parse as settings
from referee.play.standing_orders.model import Standing
from referee.players import PLAYERS
from referee.players.memory import Memory
from referee.players.player import Decision, Player
from referee.rules.engine import Table
from referee.rules.model.cards import CARDS
from referee.rules.model.events import Event, Facts
from referee.rules.model.questions import Decline, Order
from referee.rules.model.state import Result, Shuffler
from referee.rules.model.terms import Terms
from referee.rules.movement.terrain_cards import Respond
from referee.rules.variants.nagel import played_by_nagel
from referee.rules.view import view
from referee.stored import StoredModel, check_format, key, opening

FORMAT = 1


class _Saved(StoredModel):
    format: Annotated[int, key("format")]
    table: Annotated[dict[str, Any], key("table")]
    sitting: Annotated[Seats, key("sitting")]
    memories: Annotated[list[Memory], key("memories")]


class Match:
    def __init__(self, table: Table, sitting: Seats, memories: list[Memory]) -> None:
        self.table, self.sitting, self._memories = table, sitting, memories
        self.player: Player = PLAYERS["auto"]
        self.needs_automatic = False  # play has just stopped for the automatic player; see `_run`
        self._events: list[Event] = []

    @classmethod
    def start(cls, terms: Terms, shuffler: Shuffler, automatic: Collection[int] = (), luck: bytes | None = b"") -> Self:
        seats = range(len(terms.armies))
        sitting = Seats([SeatOrders(automatic=seat in automatic) for seat in seats])
        match = cls(Table.start(terms, shuffler), sitting, [Memory(seat) for seat in seats])
        match._run(luck)
        return match

    @classmethod
    def vet(cls, terms: Terms, seat: int, lines: Sequence[str]) -> Outcome:
        """What would come of these lines as a seat's first, before there is a game."""
        return cls.start(terms, lambda number: list(CARDS)).submit(seat, lines)

    def save(self) -> dict[str, Any]:
        self._gather()
        saved = _Saved(format=FORMAT, table=self.table.save(), sitting=self.sitting, memories=self._memories)
        return saved.model_dump(mode="json", exclude_defaults=True)

    @classmethod
    def resume(cls, saved: dict[str, Any], shuffler: Shuffler) -> Self:
        check_format(saved["format"], FORMAT, "The game")
        with opening("The game"):
            stored = _Saved.model_validate(saved)
        return cls(Table.resume(stored.table, shuffler), stored.sitting, stored.memories)

    @property
    def waiting_for(self) -> int | None:
        return self.table.asked.side.seat if self.table.asked else None

    @property
    def turn(self) -> int:
        return self.table.game.turn

    @property
    def result(self) -> Result | None:
        return self.table.game.result

    def stop(self, winners: list[int], why: str) -> None:
        self.table.stop(winners, why)

    def retire(self, seat: int, luck: bytes | None = b"") -> None:
        """A seat leaves a game that others go on with. Until the action in hand is over, it is played for."""
        chair = self.sitting.chairs[seat]
        chair.automatic = chair.retiring = True
        self.table.write_off(seat)
        self._run(luck)

    def bargain(self, order: Order, note: Facts, luck: bytes | None = b"") -> None:
        """Answer a question of design-your-own (43)."""
        self.table.answer(order, note)
        self._run(luck)

    def any_bargain(self, luck: bytes) -> Order:
        """The automatic player's answer to one. Each that is listed is sound, and a sealed one must not be foreseen."""
        return Random(b"bargain" + luck).choice(list(self.table.options()))

    def take_events(self) -> list[Event]:
        self._gather()
        events, self._events = self._events, []
        return events

    def take_receipt(self, seat: int) -> Receipt:
        chair = self.sitting.chairs[seat]
        receipt, chair.receipt = chair.receipt, Receipt()
        return receipt

    def briefing(self, seat: int) -> Briefing:
        chair, table = self.sitting.chairs[seat], self.table
        options = _options(table) if self.waiting_for == seat else []
        if options and isinstance(options[0].order, Respond):
            options += _options(_after_accepting(table, seat))
        return Briefing(view(table.game, seat, table.asked), options, chair.standing, list(chair.lines))

    def submit(self, seat: int, lines: Sequence[str], mail: str = "", luck: bytes | None = b"") -> Outcome:
        """Play a mail's lines, or refuse them all. `luck` seeds the automatic player."""
        outcome, before = Outcome(), self.sitting.chairs[seat]
        try:
            script = parse(lines, roll(self.table.game.sides[seat]), self.table.game.phase)
            outcome.ignored, outcome.checked = script.ignored, script.check
            chair = self._seated(seat, script)
            if script.orders:
                self._check(seat, chair, script, outcome)
        except LineRefused as refused:
            outcome.refusal = refusal = refused.refusal
            if refusal.kind == "unreadable" and not refusal.instead and self.waiting_for == seat:
                refusal.instead = nearest(refusal.line, self.table)
            return outcome
        if script.check or not (script.orders or script.settings):
            return outcome
        outcome.ordered = bool(script.orders)
        if script.settings:
            outcome.settings = chair.standing.lines()
        chair.mails = [*before.mails, {"id": mail, "lines": [line for line in lines if line not in script.ignored]}]
        self.sitting.chairs[seat] = chair
        if script.orders:
            if self.table.asked and self.table.asked.kind in MAIN:
                replaced = replace(before, lines=[line for line in before.lines if line not in chair.lines])
                replaced.lapse(len(replaced.lines), "your later mail took its place")
            self._run(luck)
        return outcome

    def _seated(self, seat: int, script: Script) -> SeatOrders:
        """His chair as this mail would leave it."""
        before = self.sitting.chairs[seat]
        chair = replace(before, standing=self._standing(seat, script))
        if not script.orders:
            return chair
        asked, game = self.table.asked, self.table.game
        if asked and asked.kind not in MAIN and asked.side.seat == seat:
            return self._answering(replace(chair, consulted=True, more=before.more or script.more), script.orders)
        return replace(chair, lines=list(script.orders), more=script.more, acted=False, placing=game.phase == "place")

    def _answering(self, chair: SeatOrders, orders: list[str]) -> SeatOrders:
        """His answer goes ahead of the lines that the question interrupted. A bare `auto` gives only the answer."""
        if orders == [AUTO] and not self.table.game.setting_up:
            return replace(chair, auto=self.sitting.this_action(self.table))
        answers = [line for line in orders if is_answer(line) or orders == [AUTO]]
        return replace(chair, lines=answers + chair.lines + [line for line in orders if line not in answers])

    def _standing(self, seat: int, script: Script) -> Standing:
        standing = self.sitting.chairs[seat].standing
        standing = deepcopy(standing) if script.settings else standing
        for line in script.settings:
            try:
                settings.change(standing, line, roll(self.table.game.sides[seat]))
            except Unreadable as error:
                raise LineRefused(Refusal("unreadable", line, error.why, "", error.meant)) from None
        return standing

    def _check(self, seat: int, chair: SeatOrders, script: Script, outcome: Outcome) -> None:
        table, asked, first = self.table, self.table.asked, script.orders[0]
        if asked is None:
            raise LineRefused(Refusal("illegal", first, "the game is over", "4.6"))
        if table.game.setting_up and asked.kind in MAIN:
            dry_run.check_set_up(table, seat, script.orders)
            return
        if asked.side.seat != seat:
            raise LineRefused(Refusal("illegal", first, "it is not your move", "4.1"))
        if script.orders == [AUTO]:
            return
        if asked.kind not in MAIN:
            self._check_answer(seat, chair, script)
        if seat == table.game.active and not table.game.setting_up:
            self._gather()
            gone = self._memories[seat].gone if script.check else None
            outcome.odds = dry_run.rehearse(table, self.sitting, seat, chair, gone)

    def _check_answer(self, seat: int, chair: SeatOrders, script: Script) -> None:
        table, asked = self.table, self.table.asked
        assert asked
        for line in script.orders:
            if not is_answer(line) and (seat != table.game.active or table.game.setting_up):
                raise LineRefused(
                    Refusal("illegal", line, "it is not your turn: only answer", "4.1", nearest(line, table))
                )
        dry_run.check_names(table, script.orders)
        keeps_hero = asked.kind == "hero" and any(verb(line) == "hero" for line in script.orders)
        if not keeps_hero and not given(chair, table):
            line = script.orders[0]
            if verb(line) in ("choose", {"conceal": "conceal", "hero": "hero"}.get(asked.kind, "call")):
                order_for(line, table)
            raise LineRefused(Refusal("illegal", line, "first answer the question", asked.rule, nearest("", table)))

    def think(self, luck: bytes) -> list[Order]:
        """Play on until a person must answer, and return the automatic player's orders, for `play_automatic`."""
        chance, chosen = Random(luck), list[Order]()

        def choose() -> Order:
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

        OrderRunner(self.table, self.sitting, automatic).run()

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
