"""Hara kiri, and Rally cards played as Heroes (Iwo Jima 2, 4)."""

from collections.abc import Iterator
from dataclasses import dataclass
from typing import Annotated, Self

from referee.rules.cardplay import deck
from referee.rules.cardplay.hand import held, holding, need
from referee.rules.combat.casualties import lose
from referee.rules.combat.infiltration import pass_morale_check
from referee.rules.men.values import names
from referee.rules.model.cards import RALLY_ALL
from referee.rules.model.doctrine import Doctrine
from referee.rules.model.hooks import Special
from referee.rules.model.questions import Illegal, Procedure, member, once_each
from referee.rules.model.state import Game, Group, Side
from referee.rules.sequence.action import Action
from referee.rules.sequence.victory import check_game_end
from referee.scenarios.iwo_jima.events import HaraKiriDeclaredEvent, HaraKiriEvent
from referee.stored import key

RULE = "Iwo Jima 2"


@dataclass(frozen=True)
class TakeOwnLives(Action, key="TakeOwnLives"):
    men: Annotated[tuple[int, ...], key("men")]
    # Movement cards, which spare the first unpinned men their morale checks
    cards: Annotated[tuple[int, ...], key("cards")] = ()
    routine = True
    untimely = ("2.4", "hara kiri is open only where a scenario says so, in your own turn")

    def allowed(self, game: Game, side: Side, group: Group) -> None:
        once_each(self.men, RULE)
        men = [member(side, group, number) for number in self.men]
        if any(man.machine for man in men):
            raise Illegal(RULE, "only a man can attempt hara kiri")
        if len(self.cards) > sum(not man.pinned for man in men):
            raise Illegal(RULE, "a Movement card spares one unpinned man his morale check")
        holding(side, *self.cards)
        for card in self.cards:
            need(game, side, card, "movement")

    def act(self, game: Game, side: Side, group: Group) -> Procedure:
        men = [member(side, group, number) for number in self.men]
        cards = dict(zip([man for man in men if not man.pinned], self.cards, strict=False))
        game.tell(HaraKiriDeclaredEvent(RULE, group=group, men=names(men)))
        for man in men:
            if (yield from pass_morale_check(game, side, group, man, cards.get(man), RULE)) and not game.stopped:
                card = deck.draw(game)
                game.tell(HaraKiriEvent(RULE, group=group, man=man, drawn=card))
                if card.red:
                    yield from lose(game, group, man, "killed", None, RULE)
                    side.losses[-1].scores = False
            check_game_end(game)

    @classmethod
    def propose(cls, game: Game, side: Side, group: Group) -> Iterator[Self]:
        for man in sorted(group.infantry, key=lambda each: (not each.pinned, not each.wounded, each.morale))[:1]:
            yield cls(group.letter, (man.number,))
            yield from (cls(group.letter, (man.number,), (card,)) for card in held(game, side, "movement")[:1])


@dataclass(frozen=True)
class HaraKiri(Special):
    name = "hara kiri"
    orders = (TakeOwnLives,)
    about = """may order "A: hara kiri NAME, NAME". Each man passes a morale check, or if unpinned spends a Movement
        card, and then dies on a red draw. The enemy scores nothing for him."""
    news = {
        HaraKiriDeclaredEvent: "@item {{ e.men | join(', ') }} of {{ g(e.group) }} attempted hara kiri [{{ rule }}].",
        HaraKiriEvent: "@detail {{ e.man }}, needing red, drew {{ drawn(e.drawn) }} [{{ rule }}]",
    }


@dataclass(frozen=True)
class UncommonValour(Special):
    name = "uncommon valour"
    about = "may play Rally 6 and Rally All as Hero cards."

    def modify_doctrine(self, doctrine: Doctrine) -> Doctrine:
        return doctrine.but(heroic_rallies=(6, RALLY_ALL))
