"""A game in play: it holds the question that is waiting, takes answers, and can be saved and resumed.

A generator cannot be stored. So what is stored is the state before the step in hand and the few answers given
since, and resuming a game replays those, under the game's own version of the rules. It moves to a newer version only
between two steps.
"""

import json
from collections.abc import Iterator
from dataclasses import replace
from functools import cache
from hashlib import sha256
from typing import Annotated, Any, Self

from pydantic import Field, TypeAdapter

from referee.rules.cardplay.events import CardsMovedEvent, DealEvent, DrawEvent
from referee.rules.corrections import newest_version, version_event
from referee.rules.model import questions
from referee.rules.model.events import Event, Facts
from referee.rules.model.hook_kinds import Stage
from referee.rules.model.hooks import install
from referee.rules.model.questions import Illegal, Order, Procedure, Question
from referee.rules.model.state import Game, Shuffler
from referee.rules.model.terms import Terms
from referee.rules.order_kinds import ORDERS
from referee.rules.sequence.events import OrderEvent
from referee.rules.sequence.setup import new_game
from referee.rules.sequence.steps import step
from referee.rules.sequence.undo import UNDO, TurnStart, UndoEvent, return_cards, seats_playing
from referee.rules.sequence.victory import Interrupted, finish
from referee.rules.variants.registry import NOTE_OWNERS, specials_for
from referee.stored import CannotOpen, StoredModel, check_format, key, opening

FORMAT = 1
_CARD_MOVES = (DrawEvent.kind, DealEvent.kind, CardsMovedEvent.kind)  # they hold no wording
_STATE = TypeAdapter(Game)
_DIFFERS = "The game cannot be opened: this release does not play its action in hand as it was logged."


class _SavedTable(StoredModel):
    format: Annotated[int, key("format")]
    before: Annotated[str, key("before")]  # the state before the step in hand, as JSON
    answers: Annotated[list[Facts], key("answers")]
    digest: Annotated[str, key("digest")]
    starts: Annotated[list[TurnStart], key("starts")] = Field(default_factory=list)


@cache
def _adapter(name: str) -> TypeAdapter[Order]:
    return TypeAdapter(ORDERS[name])


def order_to_json(order: Order) -> Facts:
    return {"is": order.key, **_adapter(order.key).dump_python(order, mode="json", exclude_defaults=True)}


def order_from_json(facts: Facts) -> Order:
    if facts["is"] not in ORDERS:
        raise CannotOpen("An order cannot be opened: it is of an unknown kind. A later release may know it.")
    with opening("An order"):
        return _adapter(facts["is"]).validate_python({key: value for key, value in facts.items() if key != "is"})


def _ready(game: Game, shuffler: Shuffler) -> Game:
    game.shuffler = shuffler
    game.notes.open(NOTE_OWNERS)
    install(game, specials_for(game))
    return game


class Table:
    """With `recorded` off it runs faster, but logs no orders and cannot be saved."""

    def __init__(self, game: Game, shuffler: Shuffler, recorded: bool = True) -> None:
        self.game = _ready(game, shuffler)
        self.can_undo = recorded  # whether the start of each turn is kept
        self._starts: list[TurnStart] = []  # of each seat's last turn, and of the present one
        self.asked: Question | None = None
        self.next_version = game.version  # of the rules, from the next step on
        self._recorded = recorded
        self._step: Procedure | None = None
        self._before = b""
        self._answers: list[Facts] = []
        self._told: list[Event] = []  # since the step began
        self._heard = 0  # how many of the game's events are in there

    @classmethod
    def prepare(cls, terms: Terms, shuffler: Shuffler, recorded: bool = True, version: int = 0) -> Self:
        """A table with its forces mustered, on which nothing has been asked yet."""
        table = cls(new_game(terms, version), shuffler, recorded)
        table.game.reach(Stage.BEFORE_SET_UP)
        return table

    @classmethod
    def start(cls, terms: Terms, shuffler: Shuffler, recorded: bool = True, version: int = 0) -> Self:
        table = cls.prepare(terms, shuffler, recorded, version)
        table.next_version = newest_version()
        table.go_on()
        return table

    def check(self, order: Order) -> None:
        if self.asked is None:
            raise Illegal("4.6", "the game is over")
        questions.check(self.game, self.asked, order)

    def allows(self, order: Order) -> bool:
        return self.asked is not None and questions.allows(self.game, self.asked, order)

    def options(self, *kinds: type[Order]) -> Iterator[Order]:
        """The legal orders, or those of some kinds."""
        return questions.options(self.game, self.asked, kinds or self.asked.accepts) if self.asked else iter(())

    def answer(self, order: Order, note: Facts | None = None) -> None:
        """Play an order, and run on to the next question. The note is logged with it, privately."""
        self.check(order)
        self.play(order, note)

    def play(self, order: Order, note: Facts | None = None) -> None:
        """As `answer`, for an order that has just passed `check`."""
        assert self.asked
        if self._starts and self.asked.kind in ("terrain", "turn"):
            *earlier, present = self._starts
            acting = self.asked.side.seat  # if it acts within an ally's turn, it has none of its own to take back
            self._starts = [*(each for each in earlier if each.seat != acting), replace(present, played=True)]
        if self._recorded:
            seat, written = self.asked.side.seat, order_to_json(order)
            self._answers.append(written)
            event = OrderEvent("", seat=seat, question=self.asked.kind).to_log(seat)
            self.game.events.append(replace(event, private={"order": written, **(note or {})}))
        self.go_on(order)

    def go_on(self, order: Order | None = None) -> None:
        while not self.game.result:
            if self._step is None:
                if self.next_version > self.game.version:
                    self._take_next_version()
                self._step, order = step(self.game), None
                self._mark()
                if self.can_undo or self._starts:
                    self._keep_start()
            try:
                self.asked = self._step.send(order)
                return
            except (StopIteration, Interrupted):
                self._step = None
        self.asked = None
        self._mark()

    def _take_next_version(self) -> None:
        self.game.events.append(version_event(self.game.version, self.next_version))
        self.game.version = self.next_version

    def _keep_start(self) -> None:
        game = self.game
        if game.setting_up:  # a scenario's second round
            self._starts = []
        elif game.phase == "open" and self.can_undo:
            position = _STATE.dump_json(game, exclude={"terms"}, exclude_defaults=True).decode()
            start = TurnStart(game.turn_number + 1, game.active, seats_playing(game), position)
            self._starts = [*(each for each in self._starts if each.played and each.number < start.number), start]

    def last_turn(self, seat: int) -> TurnStart | None:
        """The last turn in which a seat gave an order, if that can be taken back."""
        playing = seats_playing(self.game) if self.asked else 0
        return next((s for s in self._starts if s.seat == seat and s.played and s.playing == playing), None)

    def undo(self, seat: int) -> None:
        """Go back to the start of the seat's last turn, which opens again under a new number."""
        now, start = self.game, self.last_turn(seat)
        assert start
        terms = json.loads(_STATE.dump_json(now, include={"terms"}, exclude_defaults=True))
        with opening("The game"):
            then = _STATE.validate_json(json.dumps(json.loads(start.position) | terms))
        then.version, then.undone = now.version, now.turn_number - then.turn
        then.events = [*now.events, UndoEvent(UNDO, seat=seat, turn=start.number).to_log(), *return_cards(now, then)]
        self.game, self._step, self._starts = _ready(then, now.shuffler), None, []
        self.go_on()

    def stop(self, winners: list[int], why: str) -> None:
        """End the game off the table: by resignation, agreement or a ruling."""
        try:
            finish(self.game, winners, why, "")
        except Interrupted:
            self._step = None
            self.go_on()

    def write_off(self, seat: int) -> None:
        """A seat has resigned. It leaves the table after the action in hand, and can no longer win."""
        self.game.sides[seat].resigned = True
        self._answers.append({"resigned": seat})

    def take_events(self) -> list[Event]:
        """What has happened since they were last taken."""
        events, self.game.events = self.game.events, []
        if self._recorded:
            self._told += events[self._heard :]
            self._heard = 0
        return events

    def _mark(self) -> None:
        if self._recorded:
            self._before, self._answers = _STATE.dump_json(self.game, exclude_defaults=True), []
            self._told, self._heard = [], len(self.game.events)

    def _digest(self) -> str:
        """Of the cards moved in this step. How a ruling is worded may change between releases; these may not."""
        events = [*self._told, *self.game.events[self._heard :]]
        moved = [[e.facts, e.private] for e in events if e.kind in _CARD_MOVES]
        asked = self.asked and [self.asked.side.seat, self.asked.kind]
        return sha256(json.dumps([moved, asked], sort_keys=True).encode()).hexdigest()

    def save(self) -> dict[str, Any]:
        before, digest = self._before.decode(), self._digest()
        saved = _SavedTable(format=FORMAT, before=before, answers=self._answers, digest=digest, starts=self._starts)
        return saved.model_dump()

    @classmethod
    def resume(cls, saved: dict[str, Any], shuffler: Shuffler) -> Self:
        check_format(saved["format"], FORMAT, "The game")
        with opening("The game"):
            stored = _SavedTable.model_validate(saved)
            table = cls(_STATE.validate_json(stored.before), shuffler)
        check_format(table.game.version, newest_version(), "The game")
        table._starts = stored.starts
        table.go_on()
        try:
            for answer in stored.answers:
                if "is" in answer:
                    table.answer(order_from_json(answer))
                else:
                    table.write_off(answer["resigned"])
        except Illegal:
            raise CannotOpen(_DIFFERS) from None
        if table._digest() != stored.digest:
            raise CannotOpen(_DIFFERS)
        table.take_events()
        table.next_version = newest_version()
        return table
