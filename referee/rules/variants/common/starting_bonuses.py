"""Ways in which a side starts better or worse off: a card in hand, trenches or steadier men."""

from dataclasses import dataclass

from referee.rules.cardplay import deck
from referee.rules.cardplay.hand import faces
from referee.rules.model.game_data import SHIPPED
from referee.rules.model.hook_kinds import Stage
from referee.rules.model.hooks import Special, at, check_order
from referee.rules.model.questions import Illegal
from referee.rules.model.state import Game, Side
from referee.rules.model.terrain_types import GROUND
from referee.rules.sequence.setup import Place, waiting_men
from referee.rules.variants.common.events import DugInEvent, ExtraCardEvent, SearchedEvent


@dataclass(frozen=True)
class ExtraCard(Special):
    name = "extra card"
    about = "starts with an extra {{ it.kind|title }} card in hand."
    set_up_words = "{{ whom.title() }} hand starts with an extra {{ it.kind.title() }} card."
    news = {
        ExtraCardEvent: """@item {{ who(e.seat) }} began with {{ eyes.card(e.card, e.seat) }} as an extra card
            [{{ rule }}]."""
    }
    kind: str
    value: int = 0

    def check_figures(self) -> None:
        if all((card.faces[0].kind, card.faces[0].value) != (self.kind, self.value) for card in SHIPPED.cards.values()):
            raise ValueError(f"there is no {self.kind} card of value {self.value}")

    @at(Stage.AFTER_LINE_UPS)
    def hand_out_card(self, game: Game) -> None:
        card = min(
            n
            for n in game.deck.discard
            if (game.cards[n].faces[0].kind, game.cards[n].faces[0].value) == (self.kind, self.value)
        )
        deck.hand_out(game, self.side(game), card)
        game.tell(ExtraCardEvent("2.4", seat=self.side(game).seat, card=card))


@dataclass(frozen=True)
class SureOfTerrain(Special):
    """With no terrain in its hand it draws until it has some; the other cards go back."""

    name = "sure of terrain"
    about = "draws on, if the first hand holds no terrain, until it does."
    set_up_words = "If {{ whom }} first hand holds no terrain, cards are drawn until it does."
    news = {
        SearchedEvent: """@item {{ who(e.seat) }} had no terrain, and drew {{ count(e.count, "card") }} to find one;
            any others went back [{{ rule }}]."""
    }

    @at(Stage.AFTER_DEAL)
    def draw_until_terrain(self, game: Game) -> None:
        side, spare = self.side(game), list[int]()
        while not any(face.kind in GROUND for card in side.hand for face in faces(game, side, card)):
            spare += deck.deal(game, side, 1)
        if spare:
            game.tell(SearchedEvent("2.4", seat=side.seat, count=len(spare)))
            deck.put_back(game, side, spare[:-1])
            deck.shuffle(game)


@dataclass(frozen=True)
class DugIn(Special):
    name = "dug in"
    holds = "either"
    about = """starts entrenched wherever the terrain
        allows{{ ", except at chit %d" % it.not_at if it.not_at is not none }}.
        {{- " The enemy places no terrain on these groups." if it.untouchable }}"""
    set_up_words = """{{ whom.title() or "All" }} groups start entrenched, wherever their terrain
        allows{{ ", except at chit %d" % it.not_at if it.not_at is not none }}.
        {%- if it.untouchable %} The attacker places no terrain on them.{% endif %}"""
    news = {DugInEvent: "@item {{ G(e.group) }} began entrenched [{{ rule }}]."}
    untouchable: bool  # the enemy may place no terrain on it
    not_at: int | None = None  # a range chit

    @check_order(Place)
    def refuse_enemy_terrain(self, game: Game, side: Side, order: Place) -> None:
        foreign = order.target.seat != side.seat and self.binds(order.target.seat)
        if self.untouchable and foreign:
            raise Illegal("2.4", "in this scenario you place no terrain on the defender")

    @at(Stage.BEFORE_FIRST_TURN)
    def entrench_groups(self, game: Game) -> None:
        for group in game.groups():
            if self.binds(group.seat) and group.ground.digs and group.infantry and group.chit != self.not_at:
                group.entrenched = True
                if not group.hidden:  # or the enemy would learn which group is a vehicle
                    game.tell(DugInEvent("36.3", group=group))


@dataclass(frozen=True)
class Hardened(Special):
    name = "hardened"
    about = "has no man with Morale below 2."
    set_up_words = "{{ whom.title() }} men all have Morale 2 or more."

    @at(Stage.BEFORE_SET_UP)
    def raise_morale(self, game: Game) -> None:
        for man in waiting_men(self.side(game)):
            man.morale = max(man.morale, 2)  # 39.8
