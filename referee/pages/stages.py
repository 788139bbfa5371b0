"""What a seat may tap now, as data, so that the page needs no rules.

A stage is one question with its legal orders, called choices. Most questions take one. In a turn the page puts several
into one mail, so each choice is tried on the dry run's blind copy, to see which others it bars and which it opens, and
whether the turn may then end. The two limits that no pair of orders shows, on actions and on discards, are given as
numbers. Accepting or rejecting terrain changes all that follows, so each answer leads to a stage of its own.
"""

from collections.abc import Sequence
from copy import copy
from dataclasses import dataclass, field

from referee.orders.grammar.writer import NAMED, Writer
from referee.orders.names import Names
from referee.pages.attack_notes import attack_note
from referee.pages.line_up import line_up_editor
from referee.pages.packing import sparse
from referee.pages.ways import Way, other_ways, written
from referee.play.dry_run import blinded
from referee.play.held import MAIN
from referee.play.odds import option
from referee.play.parsing.script import order_line, rank
from referee.play.runner import PERSONAL
from referee.play.standing_orders.answer import answer
from referee.play.standing_orders.model import NEVER, Standing
from referee.reports.order_menu import ROUTINE, USEFUL
from referee.rules.cardplay.discards import Discard, allowance, goes_free
from referee.rules.engine import Table
from referee.rules.model.events import Facts
from referee.rules.model.questions import Decline, Order
from referee.rules.model.state import Side, Spot
from referee.rules.movement.terrain_cards import Respond, TakeTerrain
from referee.rules.sequence.action import Action
from referee.rules.sequence.turn import EndTurn

MOST_TRIES = 200  # in one stage; after a choice that was not tried, the mail ends with "more"
MOST_STAGES = 8
_NO_CARDS = Standing(conceal={"": NEVER}, hero="nobody", conceal_in_combat=False)
Path = tuple[Order, ...]


@dataclass
class _Choice:
    ways: list[Way]
    facts: Facts  # as the page gets them
    after: Path = ()  # the order that opens it, if it is not legal at once
    opened_by: list[int] = field(default_factory=list)


def stages(table: Table, unseen: Sequence[int]) -> list[Facts]:
    """For the seat that the table waits for. The first is the present question."""
    builder = _StageBuilder(table, unseen)
    builder.add(builder.play(()) or table, ())
    return builder.stages


class _StageBuilder:
    def __init__(self, table: Table, unseen: Sequence[int]) -> None:
        assert table.asked
        self._saved, self._shuffler = table.save(), table.game.shuffler
        self._seat, self._turn, self._unseen = table.asked.side.seat, table.game.turn, unseen
        self.stages: list[Facts] = []

    def add(self, table: Table, path: Path) -> int:
        assert table.asked
        number, stage, kind = len(self.stages), Facts(), table.asked.kind
        self.stages.append(stage)
        orders = sorted(table.options(), key=_usefulness)
        if kind == "turn":
            stage |= self._whole_turn(table, path, [order for order in orders if order != EndTurn()])
        elif kind == "terrain":
            stage |= {"takes": "one", "choices": self._terrain(table, path, orders)}
        elif kind == "deploy":
            stage |= {"takes": "line-up", "choices": [], "editor": line_up_editor(table)}
        elif kind == "place":
            choices = self._choices(table, [order for order in orders if order != Decline()])
            stage |= {"takes": "list", "choices": [each.facts for each in choices], "idle": "no terrain"}
        else:
            stage |= {"takes": "one", "choices": [each.facts for each in self._choices(table, orders)]}
        return number

    def _terrain(self, table: Table, path: Path, orders: Sequence[Order]) -> list[Facts]:
        """One group is answered at a time, so that there are few stages."""
        first = next(order.group for order in orders if isinstance(order, Respond))
        choices = self._choices(
            table, [each for each in orders if not isinstance(each, Respond) or each.group == first]
        )
        for choice in choices:
            longer = (*path, choice.ways[0].order)
            if len(self.stages) < MOST_STAGES and (after := self.play(longer)):
                choice.facts["next"] = self.add(after, longer)
        return [choice.facts for choice in choices]

    def play(self, path: Path) -> Table | None:
        """A blind copy after these orders, if the same turn then goes on."""
        blind = blinded(Table.resume(self._saved, self._shuffler), self._seat)
        blind.can_undo = False
        for order in path:
            if not blind.allows(order):
                return None
            blind.answer(order)
            while blind.asked and blind.asked.kind not in (*MAIN, *PERSONAL):
                blind.answer(answer(_NO_CARDS, blind))
        asked = blind.asked
        goes_on = asked and asked.kind in ("terrain", "turn") and asked.side.seat == self._seat
        return blind if goes_on and blind.game.turn == self._turn else None

    def _choices(self, table: Table, orders: Sequence[Order]) -> list[_Choice]:
        listed, choices = set(orders), []
        for order in dict.fromkeys(orders):
            ways = [written(order, table)]
            for way in other_ways(ways[0], table):
                if way.order not in listed:
                    listed.add(way.order)
                    ways.append(way)
            choices.append(_Choice(ways, self._facts(table, ways)))
        return choices

    def _facts(self, table: Table, ways: list[Way]) -> Facts:
        first = ways[0]
        order = first.order
        return sparse(
            ways=[[way.text, " ".join(sorted(way.spends)), *[1] * way.other_man] for way in ways],
            groups=[_tap(spot) for spot in first.groups],
            attacks=isinstance(order, Action) and [_tap(spot) for spot in order.targets()],
            note=attack_note(table, order, self._unseen),
            minor=_is_minor(order),
        )

    def _whole_turn(self, table: Table, path: Path, orders: Sequence[Order]) -> Facts:
        side, choices = table.game.sides[self._seat], self._choices(table, orders)
        tried = [self.play((*path, each.ways[0].order)) for each in choices[:MOST_TRIES]]
        opened = self._opened(table, choices, tried)
        tried += [self.play((*path, *each.after, each.ways[0].order)) for each in opened[: MOST_TRIES - len(tried)]]
        choices += opened
        for choice, after in zip(choices, [*tried, *[None] * len(choices)], strict=False):
            before = tried[choice.opened_by[0]] if choice.opened_by else table
            assert before
            choice.facts |= _place_in_turn(choice, before) | sparse(after=choice.opened_by)
            choice.facts |= _consequences(choice, choices, before, after) if after else {"last": True}
        stage = sparse(
            ends=table.allows(EndTurn()), idle=written(EndTurn(), table).text, called=_called(table, choices)
        )
        return {
            "takes": "turn",
            "choices": [each.facts for each in choices],
            "discards": _discards(table, side),
            **stage,
        }

    def _opened(self, table: Table, choices: Sequence[_Choice], tried: Sequence[Table | None]) -> list[_Choice]:
        """The choices that are legal only after one of those tried."""
        opened, known = list[_Choice](), dict[Order, _Choice]()
        legal = {EndTurn(), *(way.order for choice in choices for way in choice.ways)}
        for number, after in enumerate(tried):
            if not after:
                continue
            orders = [each for each in after.options() if each not in legal and not table.allows(each)]
            for choice in self._choices(after, sorted((each for each in orders if each not in known), key=_usefulness)):
                if isinstance(choice.ways[0].order, EndTurn):  # its words must hold whatever opens it
                    choice.facts = self._facts(table, [written(choice.ways[0].order, table)])
                choice.after = (choices[number].ways[0].order,)
                known |= {way.order: choice for way in choice.ways}
                opened.append(choice)
            for choice in (known[order] for order in orders):
                if number not in choice.opened_by:
                    choice.opened_by.append(number)
        return opened


def _called(table: Table, choices: Sequence[_Choice]) -> dict[str, str]:
    """Each group that can be attacked, as a condition names it."""
    assert table.asked
    writer, orders = Writer(Names(table.game, table.asked), NAMED), (each.ways[0].order for each in choices)
    return {_tap(spot): writer.spot(spot) for order in orders if isinstance(order, Action) for spot in order.targets()}


def _tap(spot: Spot) -> str:
    return f"g{spot.seat}{spot.letter}"


def _usefulness(order: Order) -> tuple[bool, int]:
    return _is_minor(order), (*USEFUL, order.key).index(order.key)


def _is_minor(order: Order) -> bool:
    return order.key in ROUTINE or order.routine or (isinstance(order, TakeTerrain) and order.face_down)


def _place_in_turn(choice: _Choice, table: Table) -> Facts:
    """Where its line goes in the mail, and how it counts against the turn's limits."""
    assert table.asked
    order, side = choice.ways[0].order, table.asked.side
    facts = sparse(late=rank(order_line(choice.ways[0].text)) - 1)
    if isinstance(order, Action) and (room := option(order, table).room) < len(side.groups) - 1:
        facts["room"] = room
    if isinstance(order, Discard):
        facts["discard"] = int(not goes_free(table.game, side, order.card))
    return facts


def _consequences(choice: _Choice, choices: Sequence[_Choice], before: Table, after: Table) -> Facts:
    assert before.asked and after.asked
    was, now = before.asked.side, after.asked.side
    bars = sum(1 << number for number, other in enumerate(choices) if _bars(choice, other, after))
    actions = now.actions - was.actions
    counts = [actions, actions - (now.free_actions - was.free_actions), now.digs - was.digs]
    return sparse(bars=f"{bars:x}", counts=any(counts) and counts, ends=after.allows(EndTurn()))


def _bars(choice: _Choice, other: _Choice, after: Table) -> bool:
    """Whether the other cannot follow, for any reason but that both spend the same card or man."""
    if other.after and not choice.after:
        return False  # the other's own try tells that
    spent = choice.ways[0].spends
    if free := next((way for way in other.ways if spent.isdisjoint(way.spends)), None):
        return not after.allows(free.order)
    return len(choice.ways) > 1  # another way of it might leave the card, but that was not tried


def _discards(table: Table, side: Side) -> list[list[int]]:
    """How many more cards may be discarded, by the number of further actions that count and of tries to entrench."""
    gone = sum(not goes_free(table.game, side, each.card) for each in side.discarding)

    def left(actions: int, digs: int) -> int:
        later = copy(side)
        later.actions, later.digs, later.hand = side.actions + actions, side.digs + digs, []
        return allowance(later) - gone

    counts = range(len(side.groups) + 2)
    return [[left(actions, digs) for digs in counts] for actions in counts]
