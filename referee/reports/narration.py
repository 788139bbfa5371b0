"""Puts events into words. None of this needs a live game."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from functools import lru_cache
from types import SimpleNamespace

from jinja2 import Environment

from referee.reports.inputs import Chapter, Line
from referee.reports.outline import Block, outline
from referee.reports.text_layout import as_text
from referee.rules.cardplay.events import CardsMovedEvent, DrawEvent, ShuffleEvent
from referee.rules.cardplay.hand import card_name
from referee.rules.engine import Table
from referee.rules.event_kinds import KINDS
from referee.rules.model.events import Event
from referee.rules.model.forces import NATIONS
from referee.rules.model.game_data import SHIPPED, game_data
from referee.rules.model.hooks import Special, install
from referee.rules.model.terms import SCENARIOS, Clause, HouseRule, Scenario, Terms, agree
from referee.rules.sequence.events import OrderEvent
from referee.rules.shipped import ROSTER
from referee.rules.variants.registry import SPECIALS
from referee.rules.view import View

Setting = str | tuple[int, str]  # the name of a rule object that holds for all, or a seat and the name of its own


@dataclass(frozen=True)
class Viewer:
    """The seat that reads a text, and the names that it has for players and cards. Templates get it as `eyes`."""

    seat: int | None
    nations: Sequence[str]
    names: Sequence[str]
    troops: Sequence[str] = ()
    conditions: tuple[Setting, ...] = ()  # as `card_settings` gives them
    figures: str = SHIPPED.figures  # as in the terms

    def card(self, number: int, seat: int) -> str:
        """A card's name and number, as that seat's hand shows them."""
        return f"{self.card_name(number, seat)} #{number}"

    def card_name(self, number: int, seat: int) -> str:
        troops = self.troops[seat] if self.troops else "line"
        named = ((seat, each) if isinstance(each, str) else each for each in self.conditions)
        conditions = tuple(name for whose, name in named if whose == seat)
        return _card_names(self.figures, self.nations[seat], troops, conditions)[number]

    def machine(self, name: str, seat: int) -> bool:
        """Whether the name is a vehicle's or a gun's."""
        rosters = (*ROSTER.values(), ROSTER[self.nations[seat]])
        return any(card.machine and card.name == name for cards in rosters for card in cards.values())


def card_settings(game: Terms | View) -> tuple[Setting, ...]:
    """A game's conditions, and those of its other rules that change what its cards are called."""
    added, sides = (game.added(), game.armies) if isinstance(game, Terms) else (game.added, game.sides)
    nations = [side.nation for side in sides]
    return *game.conditions, *_terrain_settings(game.scenario, added), *_house_settings(game.house, nations)


def _terrain_settings(scenario: Scenario, added: Sequence[tuple[int | None, Clause]]) -> tuple[Setting, ...]:
    """The rules that change what terrain cards stand for."""
    own = [(seat, clause) for seat, part in enumerate(scenario.sides) for clause in part.specials]
    rules = [*((None, clause) for clause in scenario.specials), *own, *added]
    named = [(seat, clause.name) for seat, clause in rules if SPECIALS[clause.name].terrain]
    return tuple(name if seat is None else (seat, name) for seat, name in named)


def _house_settings(house: Sequence[HouseRule], nations: Sequence[str]) -> tuple[Setting, ...]:
    """The house rules of single nations, which may give them the other halves of split cards."""
    own = [(seat, rule) for rule in house for seat, nation in enumerate(nations) if nation in rule.nations]
    return tuple((seat, clause.name) for seat, rule in own for clause in rule.specials)


@lru_cache(maxsize=512)
def _card_names(figures: str, nation: str, troops: str, conditions: tuple[str, ...]) -> dict[int, str]:
    """A card's name depends on these four alone, so an empty table of any scenario can give it."""
    enemy = next(other for other in NATIONS if other != nation)
    scenario = next(each for each in SCENARIOS.values() if each.fields(0, nation) and each.fields(1, enemy))
    terms = agree(scenario, (nation, enemy), (troops,), data=game_data(figures))
    game = Table.prepare(terms, lambda _: (), recorded=False).game
    install(game, [*(SPECIALS[name](None) for name in conditions), *game.specials.of(Special)])
    return {number: card_name(game, game.sides[0], number) for number in game.cards}


def event_blocks(
    environment: Environment, events: Iterable[Event], viewer: Viewer, *, full: bool = True
) -> list[Block]:
    """Unless `full`, the blocks are for `short_story.fold`."""
    return outline(environment, "report/events.txt", events=_for_template(events, viewer.seat), eyes=viewer, full=full)


def _for_template(events: Iterable[Event], seat: int | None) -> list[tuple[str, str, SimpleNamespace]]:
    """Each event's kind, rule and facts. Among the facts, `secret` is the private part if this seat may see it,
    and `turned_up` the cards drawn since the last ruling: some rulings of the set-up do not name theirs.
    A shuffle is no ruling, since a search may put the cards back before its find is told.
    """
    found = []
    turned_up: list[int] = []
    for event in events:
        if draw := DrawEvent.from_log(event):
            turned_up = [*turned_up, draw.card]
            continue
        if event.kind in KINDS:
            facts = SimpleNamespace(**event.facts, secret=event.seen_by(seat).private, turned_up=turned_up)
            found.append((event.kind, event.rule, facts))
        if event.kind not in (OrderEvent.kind, CardsMovedEvent.kind, ShuffleEvent.kind):
            turned_up = []
    return found


def latest(blocks: list[Block], most: int) -> list[Block]:
    """No more than so many of the last lines, starting with a whole event."""
    start = max(len(blocks) - most, 0)
    while 0 < start < len(blocks) and blocks[start].tag == "detail":
        start += 1
    return blocks[start:]


def chapters(blocks: Iterable[Block]) -> list[Chapter]:
    """The blocks, split into turns."""
    turns: list[list[Block]] = []
    for block in blocks:
        if block.tag == "turn" or not turns:
            turns.append([])
        turns[-1].append(block)
    return [_chapter(turn) for turn in turns]


def _chapter(blocks: list[Block]) -> Chapter:
    lines = [Line(block.fields[0], block.tag == "detail") for block in blocks if block.tag != "turn"]
    if blocks[0].tag != "turn":
        return Chapter(None, "", lines, as_text(blocks))
    return Chapter(int(blocks[0].style), blocks[0].fields[0], lines, as_text(blocks))
