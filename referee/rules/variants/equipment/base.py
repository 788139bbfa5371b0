"""What these rules share: how a side comes by one, and a few ways of harming and equipping men."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace
from typing import ClassVar

from referee.rules.cardplay import deck
from referee.rules.combat.casualties import pin, replaced, resolve_panic, rout
from referee.rules.combat.events import MoraleCheckEvent
from referee.rules.men import values
from referee.rules.model.game_data import model_of
from referee.rules.model.hook_kinds import Value
from referee.rules.model.hook_objects import Harm
from referee.rules.model.hooks import Special
from referee.rules.model.questions import Asking, Procedure, choose
from referee.rules.model.state import Game, Group, Man, Side
from referee.rules.variants.equipment.events import RoutCheckEvent
from referee.rules.variants.nations.force_changes import man_named
from referee.rules.vehicles.damage import suppress_crew


@dataclass(frozen=True)
class Equipment(Special):
    """The base of these rules. However a game names one, each side that has it gets one object of its own."""

    name = "equipment"
    holds = ""
    needs: ClassVar[tuple[type["Equipment"], ...]] = ()  # rules that come with it
    for_sale: bool = False  # a force that is bought has it only if it pays for it


def for_each_side(game: Game, specials: Sequence[Special]) -> list[Special]:
    """These rule objects, with the equipment last and given out side by side."""
    issued: dict[tuple[str, int], Special] = {}
    for each in specials:
        for seat, army in enumerate(game.terms.armies):
            if isinstance(each, Equipment) and each.binds(seat) and not (each.for_sale and army.force.bought):
                issued |= {(kind.name, seat): kind(seat) for kind in each.needs}
                issued[each.name, seat] = replace(each, seat=seat)
    return [*(each for each in specials if not isinstance(each, Equipment)), *issued.values()]


def has(game: Game, seat: int, kind: type[Equipment]) -> bool:
    return any(each.seat == seat for each in game.specials.of(kind))


def model_in_play(game: Game, seat: int, man: Man) -> str:
    """What equipment.toml calls a card on the table, where a man may have changed his weapon."""
    if not man.machine:
        return man.weapon.type if man.weapon else ""
    army = game.terms.armies[seat]
    card = army.men.get(man.number) or game.data.roster[army.nation].get(man.number)
    return model_of(card) if card and card.machine else ""


def appoint(side: Side, post: str, rule: str) -> Asking[Man | None]:
    """Let a side pick a private who has a hand free, for the post of medic or sweeper."""
    men = sorted(_free_privates(side), key=lambda man: (man.serves is not None, -man.morale))
    men.sort(key=lambda man: bool(man.weapon and man.weapon.spec.automatic))
    if not men:
        return None
    return (yield from choose(post, rule, side, {man_named(post, man): man for man in men}))


def _free_privates(side: Side) -> Iterator[Man]:
    for group, man in side.men():
        laden = man.secondary or man.wounded or (man.weapon and not man.weapon.spec.light)  # 21.1, 33.6
        if not (man.leads or man.machine or laden or group.ground.fort):  # 23.3
            yield man


def check_morale(
    game: Game, group: Group, man: Man, rule: str, bonus: int = 0, red_six_pins: bool = False
) -> Procedure:
    """An unpinned man or an exposed crew checks morale, whatever the colour. A Banzai group is never pinned (45.45)."""
    if man.crew_exposed and (not group.charge or group.charge.steady):
        card, limit = deck.draw(game), values.morale(group, man) + bonus
        if red_six_pins and card.signed == -6:
            limit = min(limit, 6)
        passed = card.rnc < limit
        game.tell(MoraleCheckEvent(rule, group=group, man=man, drawn=card, morale=limit, passed=passed, under=rule))
        if not passed and not (yield from replaced(game, Harm("pin", group, man, card, None))):
            yield from suppress_crew(game, group, man, False, None) if man.machine else pin(game, group, man)


def check_rout(game: Game, group: Group, man: Man, rule: str, deadly: bool) -> Procedure:
    """A pinned man draws against his Panic, whatever the colour, and may panic (6.53) or, if not deadly, only rout."""
    card, limit = deck.draw(game), values.panic(group, man)
    game.tell(RoutCheckEvent(rule, group=group, man=man, drawn=card, panic=limit, passed=card.rnc < limit))
    if card.rnc >= limit:
        yield from resolve_panic(game, group, man, card, None) if deadly else rout(game, group, man, None, rule)


@dataclass(frozen=True)
class SeveralMachineGuns(Equipment):
    name = "several machine guns"
    holds = "either"
    about = "may have any number of machine guns and BARs in one group."
    sets = {Value.GUNS_APART: 0}
