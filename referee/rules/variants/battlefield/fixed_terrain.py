"""Terrain that lies at a range chit, and needs no card."""

from dataclasses import dataclass

from referee.rules.cardplay import deck
from referee.rules.model.cards import NO_CARD
from referee.rules.model.hook_kinds import Stage
from referee.rules.model.hook_objects import GroupMoved, TakingTerrain
from referee.rules.model.hooks import Special, at, check, check_action, on
from referee.rules.model.questions import Illegal
from referee.rules.model.state import Game, Group, Laid, Side
from referee.rules.model.terrain_types import GROUND
from referee.rules.movement.moves import Move
from referee.rules.movement.ranges import CLOSEST
from referee.rules.movement.terrain_cards import cannot_enter, clear_for_terrain, enter
from referee.rules.variants.battlefield.events import FixedTerrainEvent

RULE = "2.4"


@dataclass(frozen=True)
class FixedTerrain(Special):
    name = "fixed terrain"
    holds = "either"
    about = """halts at once in {{ it.label }} whenever a group comes to range chit {{ it.chit }}, and needs no card for
        it.{% if it.enemy_too %} So does the enemy, at its own chit {{ 5 - it.chit }}.{% endif %}
        {% if it.only %}No other terrain is taken there.{% endif %}
        {% if it.cards_out %}The {{ it.label }} cards leave the deck.{% endif %}"""
    news = {FixedTerrainEvent: "@item {{ G(e.group) }} halted in the {{ e.name }} that lies there [{{ rule }}]."}
    ground: str
    chit: int
    enemy_too: bool = False  # for a side's rule: the enemy meets it at the chit that is the same place
    only: bool = False
    cards_out: bool = False

    def check_figures(self) -> None:
        kinds = [kind for kind, each in GROUND.items() if not (each.printed or each.mined)]
        if self.ground not in kinds:
            raise ValueError(f'there is no fixed terrain "{self.ground}": choose from {", ".join(kinds)}')

    @property
    def label(self) -> str:
        return GROUND[self.ground].name

    def lies_at(self, seat: int, chit: int) -> bool:
        return chit == self.chit if self.binds(seat) else self.enemy_too and chit == CLOSEST - self.chit

    def _halt(self, game: Game, group: Group) -> None:
        game.tell(FixedTerrainEvent(RULE, group=group, name=self.label))
        clear_for_terrain(game, group)
        enter(game, group, Laid(NO_CARD, self.ground), played=False)

    @at(Stage.AFTER_LINE_UPS)
    def remove_cards(self, game: Game) -> None:
        if self.cards_out:
            deck.take_out(game, *(card for card in game.deck.discard if game.cards[card].faces[0].kind == self.ground))

    @at(Stage.BEFORE_DEAL)
    def start_in_it(self, game: Game) -> None:
        for group in game.groups():
            fits = not cannot_enter(game, group, Laid(NO_CARD, self.ground))
            if self.lies_at(group.seat, group.chit) and not group.terrain and fits:
                self._halt(game, group)

    @check_action(Move)
    def refuse_the_barred(self, game: Game, side: Side, group: Group, action: Move) -> None:
        coming = action.way and self.lies_at(side.seat, group.chit + action.way)
        if coming and (refusal := cannot_enter(game, group, Laid(NO_CARD, self.ground))):
            raise Illegal(*refusal)

    @on(GroupMoved)
    def halt_on_arrival(self, game: Game, moved: GroupMoved) -> None:
        group = moved.group
        if group.moves and group.moves[-1].way and self.lies_at(group.seat, group.chit):
            self._halt(game, group)

    @check(TakingTerrain)
    def refuse_other_terrain(self, game: Game, taking: TakingTerrain) -> None:
        if self.only and self.lies_at(taking.group.seat, taking.group.chit):
            raise Illegal(RULE, f"at chit {taking.group.chit} there is no terrain but the {self.label}")

    def remarks(self, game: Game, seat: int) -> list[str]:
        chit = self.chit if self.binds(seat) else CLOSEST - self.chit
        return [f"{self.label} lies at your chit {chit}."] if game.turn and self.lies_at(seat, chit) else []
