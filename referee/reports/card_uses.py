"""What each card in hand can do now, from the legal orders and the seat's own view."""

from collections.abc import Iterable
from dataclasses import dataclass, field
from typing import NamedTuple

from referee.orders.cards import cards_of
from referee.play.outcome import Briefing
from referee.rules.cardplay.discards import Discard
from referee.rules.cardplay.events import DealEvent
from referee.rules.combat.explosives import CallArtillery
from referee.rules.combat.fire import Fire
from referee.rules.combat.ordnance import Shell
from referee.rules.model.events import Event
from referee.rules.model.state import Spot
from referee.rules.movement.man_transfer import Transfer
from referee.rules.movement.terrain_cards import TakeTerrain
from referee.rules.view import CardView, View


class BestFirer(NamedTuple):
    """The group that comes closest to the firepower that a Fire card needs."""

    letter: str
    needs: int
    firepower: int
    target: Spot


@dataclass
class CardUse:
    groups: set[str] = field(default_factory=set)  # that can play it
    gunners: set[str] = field(default_factory=set)  # groups whose ordnance can use it
    callers: set[str] = field(default_factory=set)  # groups that can call artillery with it
    on_enemy: bool = False  # it can be discarded on an enemy group
    firer: BestFirer | None = None
    nearer: BestFirer | None = None  # if each group were one range nearer


def firers(view: View) -> dict[int, CardUse]:
    """By card number, what the view alone tells. Cards that do the same share one entry."""
    alike = {
        _face(card): CardUse(firer=_best_firer(view, card), nearer=_best_firer(view, card, nearer=True))
        for card in view.hand
    }
    return {card.number: alike[_face(card)] for card in view.hand}


def card_uses(briefing: Briefing) -> dict[int, CardUse]:
    """By card number. Of cards that do the same, the legal orders may name only one."""
    uses = firers(briefing.view)
    for option in briefing.options:
        order = option.order
        if isinstance(order, Discard):
            if order.target and order.card in uses:
                uses[order.card].on_enemy = True
        elif (letter := getattr(order, "group", "")) and not isinstance(order, Transfer):  # that moves no group
            called_off = isinstance(order, Fire) and (option.strength, option.boxed) == (None, None)
            if not called_off and not (isinstance(order, TakeTerrain) and order.face_down):
                for use in (uses[card] for card in cards_of(order) if card in uses):
                    if isinstance(order, CallArtillery):
                        use.callers.add(letter)
                    else:
                        (use.gunners if isinstance(order, Shell) else use.groups).add(letter)
    return uses


def newly_drawn(events: Iterable[Event], view: View) -> set[int]:
    """The cards that he has just drawn; none if that is his whole hand."""
    deals = filter(None, map(DealEvent.from_log, events))
    drawn = {card for deal in deals if deal.to == f"hand:{view.seat}" for card in deal.cards or ()}
    return drawn if any(card.number not in drawn for card in view.hand) else set()


def _face(card: CardView) -> object:
    return card.name, *card.faces


def _best_firer(view: View, card: CardView, *, nearer: bool = False) -> BestFirer | None:
    """Ties go to the other firepower, so that both answers name one group and one target where they can."""
    firers = [
        (
            BestFirer(group.spot.letter, max(face.needs + group.marksmanship, 1), figures[nearer], aim.target),
            figures[not nearer],
        )
        for face in card.faces
        if face.kind == "fire"
        for group in view.own.groups
        for aim in group.aims
        if not aim.blocked
        for figures in [(aim.firepower, aim.nearer or 0)]
    ]
    return max(firers, key=lambda each: (each[0].firepower - each[0].needs, each[1]))[0] if firers else None
